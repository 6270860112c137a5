"""Joins to a creature the phrase that narrows it down: "on Brynn", "with the bow"."""

from itertools import takewhile

from bridge.intents.patterns import Patterns
from bridge.intents.vocabulary.creatures import (
    POSTPONED,
    RELATIONS,
    SPARING,
    TO_COME,
)
from bridge.intents.words import Description, Word, any_is, word_at

_RELATIONS, _SPARING = Patterns(RELATIONS), Patterns(SPARING)
_POSTPONED, _TO_COME = Patterns(POSTPONED), Patterns(TO_COME)


def related(phrases: list[Word]) -> list[Word]:
    joined = _with_relations(phrases)
    if len([word for word in joined if "FOE" in word.tags]) > 1:
        _mark_the_spared(joined)
        joined = _with_appositions(joined)
    return joined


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
        if "FOE" in word.tags and "'s" in following.tags and owned.is_("FRIEND"):
            owned = words[at + 1] = Word(owned.text, frozenset({"WHO", "FOE"}), who=Description())
        if (
            following.is_("'s", "of")
            and (word.is_("WHO", "ME") or (word.is_("QUALITY") and word.is_("THE")))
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
                owned.who.qualities += word.who.qualities if word.who else word.qualities
            at += 1
            continue
        if (
            word.who
            and joined
            and joined[-1].is_("at", "versus", "against", "target", "into", "on")
        ):
            word.tags |= {"AIMED_AT"}
        joined.append(word)
        # "The first orc that comes near" need not be Orc 1.
        if word.who and (word.who.ordinal == 1 or "NEXT" in word.tags) and _TO_COME.at(words, at):
            word.who.ordinal, word.who.qualities = None, []
            word.tags |= {"ANY"}
        # "That fellow's spear" tells which fellow it is.
        if word.who and "'s" in following.tags and word.who.is_blank and owned.is_("WEAPON"):
            word.who.relation = ("owning", owned)
        if word.who and not word.is_("PRONOUN", "ALLY"):
            at = _relate(word, word.who, words, at)
            _tie_to_an_ally(word, word.who, joined)
    return joined


def _tie_to_an_ally(word: Word, who: Description, joined: list[Word]) -> None:
    """Like "help Bo and hit the guard he is fighting", or "his guard"."""
    if not (who.relation or "HIS" in word.tags):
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
    shared = "as" in word_at(words, at).tags and word_at(words, at + 1).is_("ALLY")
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
    if match.key == "armed" and (wielded or any_is(said, "both")) and not armed:
        if said[-1].is_("THE") and len(who.named or ()) > 1 and not who.relation:
            who.relation = ("perhaps_armed", said[-1])
        return at
    parties = (each for each in said if not each.is_("nearest", "closest"))
    kinds = ("WEAPON",) if match.key == "armed" else ("WHO", "ME", "I")
    party = next((each for each in parties if each.is_(*kinds)), None)
    if party and match.key in ("beside", "nearest_to", "armed"):
        who.relation = (match.key, party)
    elif match.key == "quality":
        who.qualities += said[-1].qualities
    else:
        who.qualities.append(match.key)
    return match.end
