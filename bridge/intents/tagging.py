"""Step 2: each word is looked up, and a name, a piece of gear or a set phrase becomes one word."""

from itertools import pairwise
from operator import itemgetter

from msgspec.structs import replace

from bridge.intents import dictionary
from bridge.intents.gear import gear_of
from bridge.intents.names import Names, names_of
from bridge.intents.tokens import QUOTE, Token
from bridge.intents.view import View
from bridge.intents.vocabulary.things import MISSILES
from bridge.intents.words import NOTHING, Description, Word, any_is, word_at

_AFTER_IS = (
    "-ing", "PREPOSITION", "DETERMINER", "NOT", "dead", "gone", "been", "got", "gonna", "still",
    "already", "just", "too", "really", "nearest", "closest", "next", "farthest", "furthest",
)  # fmt: skip
_RECENT, _SHORT = 14, 8
_STOP = Word(QUOTE, frozenset({"LINK", "STOP"}))
_INSTANT = Word("the_moment", frozenset({"the_moment", *dictionary.CLASSES_OF["the_moment"]}))
_NAMED, _A_NAMED_PERSON = frozenset({"NAMED"}), frozenset({"NAMED", "PERSON"})
_LENGTH_AND_RANK = itemgetter(0, 1)
_MOMENTS = ("second", "minute")
_CHANGING = ("'s", "near")
# By a phrase's first two words, the longest first.
_PHRASE_LENGTHS: dict[tuple[str, ...], list[int]] = {("the", each): [] for each in _MOMENTS}
for _phrase in sorted(dictionary.PHRASES, key=len, reverse=True):
    _PHRASE_LENGTHS.setdefault(_phrase[:2], []).append(len(_phrase))


def tagged(tokens: list[Token], view: View) -> list[Word]:
    names, gear = names_of(view.seen), gear_of(view.actor, view.items, view.rules)
    own_words = dictionary.together(names.words, gear.words)
    words = [dictionary.word_for(token, own_words) for token in tokens]
    result: list[Word] = []
    past = 0
    for at, (word, following) in enumerate(pairwise([*words, NOTHING])):
        if at < past:
            continue
        # Most words begin nothing longer.
        thing = gear.at(words, at) if gear.may_begin(word, following) else None
        who = names.at(words, at) if names.may_begin(word, following) else None
        if not who and (word.number is not None or "NUMBERED" in word.tags):
            who = _bare_number(words, at, names, result)
        lengths = _PHRASE_LENGTHS.get((word.text, following.text))
        if thing or who or lengths is not None or word.text in _CHANGING:
            past, word = _longest(words, at, thing, who, lengths)
            if word.text == "'s" and word_at(words, past).is_(*_AFTER_IS):
                word = dictionary.word_for(Token("is"), own_words)
            the_near = word.text == "near" and any_is(result[-1:], "the")
            if the_near and _is_a_creature(words, past, names):
                word = dictionary.word_for(Token("nearest"), own_words)
            if word.gear:
                word.tags |= _ownership(word, view)
        result.append(_with_side(word, view) if word.who else word)
    return result


def without_speech(words: list[Word]) -> list[Word]:
    """What the character says aloud is no order. Quotes round a mere name are not speech."""
    if not any_is(words, QUOTE):
        return words
    kept: list[Word] = []
    called: list[Word] = []
    quoted: list[Word] | None = None
    for word in words:
        if word.text != QUOTE:
            (kept if quoted is None else quoted).append(word)
        elif quoted is None:
            quoted = []
        else:
            only_names = all(each.who or each.gear or each.is_("THE") for each in quoted)
            kept += quoted if only_names else [_STOP]
            called += [each for each in quoted if each.is_("NAMED") and not only_names]
            quoted = None
    kept += quoted or []
    # "Hold on, Odo!" may be all that says whom a spell is for.
    sides = ["FOE"] if called and any_is(kept, "OWN_SPELL", "RANGED", "shoot") else []
    for side in sides + ["ALLY"] * (bool(sides) and any_is(kept, "OWN_SPELL")):
        unnamed = side == "ALLY" or not any(each.tags >= {side, "NAMED"} for each in kept)
        for word in [each for each in called if each.is_(side) and unnamed][-1:]:
            kept += [_STOP, replace(word, tags=word.tags | {"STATIVE"})]
    return kept


def _is_a_creature(words: list[Word], at: int, names: Names) -> bool:
    return at < len(words) and bool(words[at].is_("ONE") or names.at(words, at))


def _longest(
    words: list[Word],
    at: int,
    thing: tuple[int, Word] | None,
    creature: tuple[int, Description] | None,
    lengths: list[int] | None,
) -> tuple[int, Word]:
    """The longest thing that begins here, and the index past it."""
    found: list[tuple[int, int, Word]] = [(at + 1, 0, words[at])]
    if (
        lengths
        and (length := _phrase_length(words, at, lengths))
        and not _is_an_infinitive(words, at)
    ):
        phrase = "_".join(word.text for word in words[at : at + length])
        tags = frozenset({phrase, *dictionary.CLASSES_OF[phrase]})
        found.append((at + length, 1, Word(phrase, tags)))
    if lengths is not None and _is_an_instant(words, at):
        found.append((at + 2, 5, _INSTANT))
    if thing and not _is_the_verb_fire(words, at):
        end, word = thing
        if word.is_(*MISSILES):
            word.tags |= {"MISSILE"}
        found.append((end, 3 if any(word.gear.values()) else 1, word))
    if creature:
        end, who = creature
        tags = _A_NAMED_PERSON if "PERSON" in words[at].tags else _NAMED
        found.append((end, 4 if who.exact else 2, Word(words[at].text, tags, who=who)))
    end, _, word = max(found, key=_LENGTH_AND_RANK)
    return end, word


def _is_the_verb_fire(words: list[Word], at: int) -> bool:
    """Like "fire on the orc" from one who also carries alchemist's fire."""
    before = word_at(words, at - 1)
    thrown = before.is_("DETERMINER", "VERB", "UNKNOWN", "'s", "of", "with", "-ed")
    return (
        words[at].text in ("fire", "fires", "firing")
        and not thrown
        and (word_at(words, at + 1).is_("PREPOSITION"))
    ) or (words[at].text == "fire" and before.is_("covering", "focus", "return", "open", "hold"))


def _is_an_instant(words: list[Word], at: int) -> bool:
    """Like "the second he moves", as against "the second orc"."""
    return (
        words[at].text == "the"
        and word_at(words, at + 1).text in _MOMENTS
        and word_at(words, at + 2).is_("he", "she", "it", "they", "the", "ANY")
    )


def _is_an_infinitive(words: list[Word], at: int) -> bool:
    """Like "to hit the orc", as against "17 to hit"."""
    after = word_at(words, at + 2)
    rolled = not after.text or after.is_("LINK", "NUMBER", "PREPOSITION", "ac", "bonus", "roll")
    return words[at].is_("to") and word_at(words, at + 1).is_("hit") and not rolled


def _phrase_length(words: list[Word], at: int, lengths: list[int]) -> int:
    for length in lengths:
        if tuple(word.text for word in words[at : at + length]) in dictionary.PHRASES:
            return min(length, len(words) - at)
    return 0


def _bare_number(
    words: list[Word], at: int, names: Names, earlier: list[Word]
) -> tuple[int, Description] | None:
    """The 2 of "shoot #2", "hit 2" or "goblins 1 and 2"."""
    marked = words[at].is_("NUMBERED")
    if not (marked or words[at].is_("NUMBER")):
        return None
    before = word_at(earlier, len(earlier) - 1)
    # "Orc four, or three if four is dead", "shoot three".
    listed = before.is_("or", "if", "then") and any_is(earlier[-6:], "NAMED")
    last_word = before.is_("shoot", "attack", "charge") and at == len(words) - 1
    spelled = listed or (last_word and not words[at].is_("one"))
    if not (marked or words[at].text.isdigit() or spelled):
        return None
    end, label = names.label_at(words, at, frozenset())
    if label is None or not (
        marked or (names.labelled(label) and _is_a_label(earlier, words[end : end + 2], len(words)))
    ):
        return None
    named = names.labelled(label)
    last = next(
        (each.who.named for each in earlier[:-_RECENT:-1] if each.who and each.is_("FOE")), None
    )
    return end, Description((last and named & names.kin_of(last)) or named)


def _is_a_label(earlier: list[Word], later: list[Word], length: int) -> bool:
    """Whether a number between these words is a foe's, and not a roll or a distance."""
    first, before = word_at(earlier, len(earlier) - 2), word_at(earlier, len(earlier) - 1)
    after = word_at(later, 0)
    pointed = before.is_("at") and not first.is_("LINK", "NUMBER")
    if after.text and not after.is_("GRAMMAR"):
        return pointed and after.is_("-ed", "-ing")
    if before.is_("QUALITY_NOUN") or any_is(later, "backup", "as_a_backup", "as_a_fallback"):
        return True
    if before.is_("move", "roll", "UNIT", "damage", "back", "forward", "COMPASS"):
        return False
    # "Magic missile 7", "the archer, 7".
    last = first if before.is_(",") else before
    harms = last.is_("RANGED", "QUALITY_NOUN") or (
        last.is_("OWN_SPELL") and "cure" not in last.text
    )
    if harms and length < _SHORT and not any_is(earlier, "NAMED") and not after.is_("PREPOSITION"):
        return True
    # In a long post, it is far more likely to be a die.
    is_object = before.is_("VERB", "at", "on", "and", "or", "if", "then")
    return (is_object and (length < 16 or pointed)) or _names_a_copy(earlier)


def _names_a_copy(earlier: list[Word]) -> bool:
    """Whether a number here picks a foe: "orc 1, sorry 3", "go for 3", "take out 3"."""
    verb, before = word_at(earlier, len(earlier) - 2), word_at(earlier, len(earlier) - 1)
    if before.is_("for", "after", "out", "off"):
        return verb.is_("go") or (before.is_("out", "off") and verb.is_("VERB", "UNKNOWN"))
    chooses = before.is_("sorry", "CORRECTION", "ELSE", "going_with", "go_with", "stick_with")
    chooses = chooses or (before.is_(",") and verb.is_("no", "sorry", "CORRECTION"))
    chooses = chooses or (before.is_("to") and verb.is_("switch", "swap", "change", "on"))
    return (
        chooses
        and any(word.is_("FOE") and word.is_("NAMED") for word in earlier[-_RECENT:])
        and not any_is(earlier[-4:], "NUMBER", "damage", "roll")
    )


def _ownership(word: Word, view: View) -> set[str]:
    weapons = filter(None, map(view.actor.weapon, word.gear.get("WEAPON", ())))
    tags = {"MELEE" if weapon.melee else "RANGED" for weapon in weapons}
    spells = word.gear.get("SPELL", ())
    # A character whose spells nobody listed may know any.
    known = spells and (not view.actor.spells or view.actor.spell(spells[0]))
    return tags | {"OWN_SPELL"} if known else tags


def _with_side(word: Word, view: View) -> Word:
    assert word.who is not None
    named, me = word.who.named or frozenset(), view.actor.id
    if word.who.exact == {me} or named == {me}:
        return Word(word.text, frozenset({"ME", "I", "OWN_NAME"}))
    word.who.named = named - {me}
    friendly = bool(named) and named <= view.own_side
    word.tags |= {"WHO", "ALLY" if friendly else "FOE"}
    return word
