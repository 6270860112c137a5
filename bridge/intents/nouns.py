"""Step 3: a noun and what describes it become one word: "the big one on Brynn", "her old axe"."""

from itertools import takewhile

from bridge.intents.patterns import Patterns
from bridge.intents.vocabulary.creatures import (
    ANY_CASTER,
    EPITHETS,
    FIGHTS,
    POSTPONED,
    RELATIONS,
    SIGNS,
    SPARING,
)
from bridge.intents.vocabulary.things import BELONGINGS, ENTANGLING, HANDLING
from bridge.intents.words import NOTHING, Description, Word, any_is, word_at

_RELATIONS, _FIGHTS, _SPARING = Patterns(RELATIONS), Patterns(FIGHTS), Patterns(SPARING)
_POSTPONED = Patterns(POSTPONED)
_CREATURE = ("WHO", "ONE", "ANY", "FRIEND", "QUALITY_NOUN", "CREATURE", "PERSON")
_GEAR = ("WEAPON", "ITEM", "SPELL")
_NOUN = (*_CREATURE, *_GEAR, "THING", "BODY", "OFF_TABLE")
_MAY_OPEN = frozenset({"DETERMINER", "PRONOUN", "QUALITY", "ORDINAL", *_NOUN})
_CASTERS = SIGNS["caster"].split()
_ADJECTIVES = 4
_WARDING = ("parry", "block", "deflect", "dodge", "duck", "sidestep", "avoid")


def with_nouns_joined(words: list[Word]) -> list[Word]:
    phrases: list[Word] = []
    at = 0
    while at < len(words):
        before = phrases[-1] if phrases else NOTHING
        if words[at].tags.isdisjoint(_MAY_OPEN) and "'s" not in before.tags:
            at, phrase = at + 1, words[at]
        else:
            at, phrase = _phrase(words, at, before)
        phrases.append(phrase)
    joined = _with_relations(phrases)
    if len([word for word in joined if "FOE" in word.tags]) > 1:
        _mark_the_spared(joined)
        joined = _with_appositions(joined)
    return _with_antecedents(joined)


def _phrase(words: list[Word], start: int, before: Word) -> tuple[int, Word]:
    opener = words[start]
    owned = before.is_("'s")
    introduced = opener.is_("DETERMINER")
    if before.who and opener.is_("nearest", "closest"):
        return start + 1, opener
    if not (introduced or owned or opener.is_("QUALITY", "ORDINAL", *_NOUN)):
        return start + 1, _pronoun(opener)
    # "At crossbow cultist".
    armed = opener.is_("WEAPON") and before.is_("at", "on")
    run = _run(words, start + introduced, loose=introduced or owned or armed)
    heads = [index for index, word in enumerate(run) if word.is_(*_NOUN)]
    if heads:
        run = run[: heads[-1] + 1]
    elif not introduced or not run or run[-1].is_("OPENER") or _verb_follows(words, start, run):
        return start + 1, _pronoun(opener)
    head = _head_of(run, opener)
    past = start + introduced + len(run)
    if opener.is_("the", "my") and _is_epithet(head, before, word_at(words, past)):
        return past, Word(head.text, frozenset({"ME", "I", "OWN_NAME"}))
    numeral = opener.is_("one") and (
        not word_at(words, start + 1).is_("of") or word_at(words, start + 2).is_("HIS", "MY")
    )
    if head is opener and not head.who and (numeral or (opener.is_("VERB") and not owned)):
        return start + 1, opener
    determiners = opener.tags & {"THE", "A", "MY", "HIS", "ITS"} if introduced else frozenset()
    # Whatever "the fanatic" is, it is a creature if it is fighting somebody.
    fights = not heads and opener.is_("THE") and bool(_FIGHTS.at(words, past))
    # "Then the second."
    fights = fights or (run == [head] and head.is_("ORDINAL") and _ends_at(words, past))
    if fights or (head.is_(*_CREATURE) and not (head.gear and not head.who)):
        return past, _creature(head, [opener, *run], determiners, word_at(words, past))
    tags = head.tags | determiners | ({"NOUN"} if introduced or owned else set())
    if not heads:
        tags = frozenset({"NOUN", "STRANGE", *determiners, *(head.tags - {"VERB"})})
    foreign = owned and not words[start - 2].is_("ME")
    foreign = foreign or _is_a_foes(head, opener, before, word_at(words, past))
    if opener.is_("HIS") and head.is_("WEAPON", *BELONGINGS):
        tags |= {"MAYBE_THEIRS"}
    if foreign and head.is_("WEAPON", "ITEM", *BELONGINGS) and not head.is_("BODY"):
        tags |= {"THEIRS"}
    tags -= {"STATIVE", "LEAD", "MUSING"}
    if introduced and head.is_("THING") and not opener.is_("A"):
        tags -= {"SPELL"}
    return past, Word(head.text, tags, gear=head.gear)


def _ends_at(words: list[Word], at: int) -> bool:
    return at == len(words) or words[at].is_("STOP", "PAUSE", "CLOSE", "IF", "instead")


def _is_a_foes(thing: Word, opener: Word, before: Word, after: Word) -> bool:
    """Like "its club", "parries the spear" and "at his axe arm"."""
    if opener.is_("HIS"):
        return before.is_("at") and thing.is_("WEAPON")
    struck = before.is_("chop", "hack", "cut", "split", "attack", "hit", "strike")
    warded = before.is_(*_WARDING) or (before.is_("knock", "bat") and after.is_("aside"))
    struck = struck and opener.is_("the") and not thing.is_("MELEE", "RANGED")
    return opener.is_("ITS") or struck or (warded and opener.is_("THE"))


def _head_of(run: list[Word], opener: Word) -> Word:
    # "My sword thing" is a sword.
    if opener.is_("MY") and run[-1].is_("thing") and run[0].gear:
        return run[0]
    return next((word for word in reversed(run) if word.is_("WHO")), run[-1])


def _is_epithet(noun: Word, before: Word, after: Word) -> bool:
    """Where nobody else is called that, "the dwarf" or "the old man" who acts is the speaker."""
    subject = (not before.text or before.is_("STOP", "PAUSE", '"')) and not noun.who
    acts = after.is_("-s", "will", "ADVERB") and not after.is_("STATIVE")
    acts = acts or (noun.is_("character", "char") and after.is_("is", "would"))
    return subject and acts and noun.is_("PERSON", *EPITHETS)


def _run(words: list[Word], start: int, *, loose: bool) -> list[Word]:
    """The words from here that can belong to one noun. After an article, almost any can."""
    run: list[Word] = []
    for word in words[start : start + _ADJECTIVES + 1]:
        last = run[-1] if run else None
        if last and _FIGHTS.at(words, start + len(run)):
            break
        if last and last.is_(*_NOUN) and not _compound(last, word, loose=loose):
            break
        describes = word.is_("QUALITY", "ORDINAL", "most", "very", *_NOUN)
        participle = word.is_("-ing", "-ed") and not word.is_("LEAD", "STATIVE")
        free = not word.is_("GRAMMAR", "VERB", "PRONOUN", "ME", '"') or participle
        if not (describes or (loose and free)) or word.is_("LINK"):
            break
        run.append(word)
    return run


def _compound(first: Word, second: Word, *, loose: bool) -> bool:
    """Whether two nouns name one thing, like "campfire embers" or "goblin archer"."""
    if first.is_("WHO"):
        kind = second.is_("ONE", "QUALITY_NOUN")
        return kind and not second.is_("VERB", "WHO", "NUMBER", "-ing", "nearest", "closest")
    if first.is_(*_CREATURE):
        leads = first.is_("QUALITY", "enemy") or (
            first.is_("whichever", "whatever") and not second.is_("ALLY")
        )
        return (leads and second.is_(*_CREATURE, "QUALITY")) or (loose and second.is_("one"))
    if first.is_("WEAPON"):
        # "The spear orc", but not "spear orc 2".
        kind = second.is_("ONE") or (loose and second.is_("FOE"))
        return kind and not second.is_("VERB", "NUMBER")
    return (
        not first.gear and not first.is_("VERB") and second.is_("THING") and not second.is_("VERB")
    )


def _verb_follows(words: list[Word], start: int, run: list[Word]) -> bool:
    """In "a mighty swing" there is a deed, not a thing."""
    following = word_at(words, start + 1 + len(run))
    deed = following.is_("VERB") and following.plain and not following.is_("GRAMMAR")
    return deed and not words[start].is_("THE")


def _creature(head: Word, said: list[Word], determiners: frozenset[str], after: Word) -> Word:
    unknown_kind = head.is_("CREATURE", "PERSON") and not head.is_("QUALITY_NOUN")
    who = head.who or Description(frozenset() if unknown_kind else None, plural=head.is_("-s"))
    if head.is_("swordsman", "swordswoman") and not head.who:
        who.named, who.qualities = None, ["swordsman"]
    if head.is_(*ANY_CASTER) and not head.who:
        who.named, who.qualities = None, ["caster"]
    for word in said:
        who.qualities += _qualities_of(word)
        # "The crossbow guy".
        who.relation = ("armed", word) if word.is_("WEAPON") and word is not head else who.relation
        who.ordinal = word.number if word.is_("ORDINAL") else who.ordinal
    # "Their mage" is not the party's.
    if said[0].is_("their") and head.is_("PERSON") and not head.is_("FOE"):
        who = Description(qualities=["caster" if head.text in _CASTERS else "unclear"])
        return Word(head.text, frozenset({"WHO", "FOE", *determiners}), who=who)
    # "The zombies head" lacks only its apostrophe.
    who.plural = who.plural and not (after.is_("BODY") and after.plain)
    who.partitive = said[0].is_("a", "an", "someone", "somebody")
    if said[0].is_("MY") or (said[0].is_("this") and len(said) == 2 and head.is_("one")):
        who.qualities.append("mine")
    side = "ALLY" if head.is_("ALLY", "FRIEND") else "FOE"
    kept = (head.tags & {"NAMED", "ANY", "PERSON", "FRIEND"}) | (said[0].tags & {"ANY"})
    kept |= {head.text} if head.is_("ANY") else set()
    # "Whoever is closest".
    kept |= (
        head.tags
        if head is said[0] and head.is_("nearest", "closest", "farthest", "weakest")
        else set()
    )
    return Word(head.text, frozenset({"WHO", side, *kept, *determiners}), who=who)


def _qualities_of(word: Word) -> list[str]:
    tags = word.tags if word.is_("QUALITY") else ()
    return sorted([tag[8:] for tag in tags if tag.startswith("quality:")])


def _pronoun(word: Word) -> Word:
    if not word.is_("PRONOUN"):
        return word
    tags = frozenset({word.text, "PRONOUN", "WHO", "FOE"})
    return Word(word.text, tags, who=Description())


def _with_relations(words: list[Word]) -> list[Word]:
    joined: list[Word] = []
    at = 0
    while at < len(words):
        word, at = words[at], at + 1
        if word.tags.isdisjoint(("WHO", "ME", "QUALITY")):
            joined.append(word)
            continue
        following, owned = word_at(words, at), word_at(words, at + 1)
        # "The troll's friend" is none of ours.
        if word.is_("FOE") and following.is_("'s") and owned.is_("FRIEND"):
            owned = words[at + 1] = Word(owned.text, frozenset({"WHO", "FOE"}), who=Description())
        if (
            (word.is_("WHO", "ME") or (word.is_("QUALITY") and word.is_("THE")))
            and following.is_("'s", "of")
            and (owned.is_("FOE") or (following.is_("of") and owned.is_("ALLY")))
        ):
            if owned.who and following.is_("'s") and "leader" in owned.who.qualities:
                owned.tags |= {"THE"}
            elif owned.who and following.is_("'s"):
                owned.who.relation = ("beside", word)
            elif owned.who and owned.who.plural:
                owned.who.plural, owned.who.exact = False, frozenset()
                owned.who.partitive = True
                # "The farther of the guards".
                owned.who.qualities += word.who.qualities if word.who else _qualities_of(word)
            at += 1
            continue
        if word.who and any_is(joined[-1:], "at", "versus", "against", "target", "into", "on"):
            word.tags |= {"AIMED_AT"}
        joined.append(word)
        # "That fellow's spear" tells which fellow it is.
        if word.who and _says_nothing(word.who) and following.is_("'s") and owned.is_("WEAPON"):
            word.who.relation = ("owning", owned)
        if word.who and not word.is_("PRONOUN", "ALLY"):
            at = _relate(word, word.who, words, at)
            _tie_to_an_ally(word, word.who, joined)
    return joined


def _tie_to_an_ally(word: Word, who: Description, joined: list[Word]) -> None:
    """Like "help Bo and hit the guard he is fighting", or "his guard"."""
    if not (who.relation or word.is_("HIS")):
        return
    allies = [each for each in joined[-60:] if each.is_("ALLY") and each.is_("NAMED")]
    relation = who.relation
    if allies and (relation[1].is_("he", "she") if relation else word.is_("HIS")):
        who.relation = relation[0] if relation else "beside", allies[-1]
    elif allies and relation and relation[1].who and relation[1].is_("him", "her"):
        relation[1].who.antecedents = (allies[-1],)


def _mark_the_spared(words: list[Word]) -> None:
    """Like the orc in "leave the orc be" and "Odo can handle the orc"."""
    for match in _SPARING.among(words):
        before, foe = word_at(words, match.start - 1), words[match.end - 1]
        delegated = before.is_("ALLY") or not words[match.start].is_("can", "will")
        if delegated and not (before.is_("NOT", "to") or foe.is_("PRONOUN")):
            foe.tags |= {"SPARED"}
    for match in _POSTPONED.among(words):
        words[match.start].tags |= {"SPARED"}


def _with_appositions(words: list[Word]) -> list[Word]:
    """In "the one on the left, Orc 7, ..." the name says who was meant."""
    for at, word in enumerate(words[:-2]):
        if not word.who or not words[at + 1].is_(",", "(") or not word.is_("FOE"):
            continue
        name, kind = words[at + 2], word.who.named
        named = name.who.named if name.who and name.is_("FOE") else None
        after = word_at(words, at + 3)
        ends = not after.text or after.is_("STOP", "PAUSE", "CLOSE")
        if named and len(named) == 1 and ends and word.is_("THE") and (not kind or named < kind):
            words[at] = Word(name.text, word.tags | {"NAMED"}, who=name.who)
    return words


def _relate(word: Word, who: Description, words: list[Word], at: int) -> int:
    """Take in the phrase that narrows a creature down, and return the index past it."""
    # "The same one as Odo".
    shared = word_at(words, at).is_("as") and word_at(words, at + 1).is_("ALLY")
    if shared and "same" in who.qualities:
        who.qualities, who.relation = [], ("beside", words[at + 1])
        return at + 2
    match = _RELATIONS.at(words, at)
    if not match:
        return at
    said = words[at : match.end]
    # "Put the orc on the floor" says where it is to go.
    if match.key == "prone" and word_at(words, at - 2).is_("put", "get", "knock", "throw", "slam"):
        return at
    # "The ogre is on Brynn" tells something; "whatever is on Brynn" describes.
    if said[0].is_("is", "are", "'s") and not word.is_("ANY"):
        return at
    # The axe in "hit the orc with the axe" is most likely the speaker's.
    wielded = said[0].is_("with") and (
        said[-1].is_("MY", "HIS", "MISSILE")
        or (who.named is not None and said[-1].is_("MELEE", "RANGED"))
    )
    earlier = takewhile(lambda each: not each.is_("IF", "ELSE"), words[max(at - 9, 0) : at][::-1])
    armed = any_is(earlier, "MELEE", "RANGED") and not said[-1].is_("MY")
    if match.key == "armed" and wielded and not armed:
        if said[-1].is_("THE") and len(who.named or ()) > 1 and not who.relation:
            who.relation = ("perhaps_armed", said[-1])
        return at
    parties = (each for each in said if not each.is_("nearest", "closest"))
    kinds = ("WEAPON",) if match.key == "armed" else ("WHO", "ME", "I")
    party = next((each for each in parties if each.is_(*kinds)), None)
    if party and match.key in ("beside", "nearest_to", "armed"):
        who.relation = (match.key, party)
    elif match.key == "quality":
        who.qualities += _qualities_of(said[-1])
    else:
        who.qualities.append(match.key)
    return match.end


def _with_antecedents(words: list[Word]) -> list[Word]:
    """Tie each pronoun to the creatures before it, or to the thing in "grab a rock, throw it"."""
    creatures: tuple[Word, ...] = ()
    thing: Word | None = None
    for index, word in enumerate(words):
        if word.tags.isdisjoint(("WHO", "NOUN", "STOP")):
            continue
        before = word_at(words, index - 1)
        if word.is_("it", "them") and thing and not before.is_("PREPOSITION"):
            words[index] = Word(thing.text, thing.tags | {"NOUN"}, gear=thing.gear)
            if word.who and thing.is_("MELEE", "RANGED") and not _is_handled(before, words, index):
                words[index] = word
        # "She runs to his side."
        sided = word.is_("side", "shoulder") and word.is_("HIS") and before.is_("to", "at")
        if sided and (friend := next((each for each in creatures if each.is_("ALLY")), None)):
            words[index] = friend
        elif word.who and word.is_("PRONOUN"):
            word.who.antecedents = creatures
        elif word.who and word.is_("FOE") and _says_nothing(word.who):
            # "The brute" is no better than "him".
            word.who.antecedents = creatures if word.is_("THE") else ()
        elif word.who and not ((before.is_("from") or word.is_("SPARED")) and creatures):
            creatures, thing = (word, *creatures[:3]), None
        elif word.is_("STOP"):
            thing = thing if thing and thing.is_("ITEM", "WEAPON") else None
        elif word.is_("ITEM", *ENTANGLING) and word.is_("NOUN"):
            thing = word
        elif word.is_("THING", "WEAPON", "OFF_TABLE") and word.is_("NOUN") and before.text:
            precious = thing and thing.is_("ITEM", "MELEE", "RANGED", *ENTANGLING)
            incidental = before.is_("PREPOSITION") and (
                precious or not before.is_("of", "up", "out")
            )
            kept = incidental or (thing and word.is_("THEIRS") and thing.is_("MELEE", "RANGED"))
            thing = thing if kept else word
    return words


def _says_nothing(who: Description) -> bool:
    return who.named is None and not (who.ordinal or who.qualities or who.relation or who.plural)


def _is_handled(verb: Word, words: list[Word], at: int) -> bool:
    """Whether "it" is the weapon in hand, as in "swings it at", and not the foe."""
    goes_somewhere = word_at(words, at + 1).is_("at", "into", "toward", "against", "-ing") or (
        word_at(words, at + 1).is_("down", "over", "through", "on") and at + 2 < len(words)
    )
    return goes_somewhere or verb.is_(*HANDLING.split())
