"""Tells an action from the same verb done to the scenery."""

from dataclasses import replace
from itertools import pairwise

from bridge.intents.deeds import Deed
from bridge.intents.vocabulary.actions import BLOWS
from bridge.intents.words import Word, any_is, word_at


def object_of(deed: Deed) -> Word:
    """The first noun after the verb, past a preposition at most."""
    for word in deed.words[1:5]:
        if not word.is_("ADVERB", "at", "on", "out", "down", "up", "through", "DETERMINER"):
            return word
    return word_at(deed.words, len(deed.words))


def as_stunt(deed: Deed) -> Deed:
    """A blow at the scenery is for the GM to rule on, and a charge at it is a move."""
    if not deed.clause.has("THING") and deed.sense not in ("charge", "creative"):
        return deed
    thing = object_of(deed)
    scenery = "THING" in thing.tags and not thing.is_("WEAPON", "THEIRS", "MAYBE_THEIRS", "SPELL")
    sense = deed.sense
    if sense == "charge" and not any_is(deed.words, "FOE"):
        elsewhere = any_is(deed.words, "COMPASS", "ALLY", "THING", "away", "off")
        sense = "move" if elsewhere else sense
    elif sense in (*BLOWS, "trip", "grapple", "sunder") and scenery and deed.length == 1:
        sense = "creative" if not any_is(deed.words[1:], "at") or thing is _aim(deed) else sense
    elif sense in ("throw", "hurl", "shoot", "attack") and not any_is(deed.words, "FOE", "BODY"):
        sense = "creative" if _aim(deed).is_("THING") else sense
    elif sense == "creative" and thing.is_("MY", "HIS", "BODY") and not any_is(deed.words, "FOE"):
        sense = sense if _aim(deed).is_("THING") and deed.length > 2 else "gesture"
    return deed if sense == deed.sense else replace(deed, sense=sense, by_name=False)


def _aim(deed: Deed) -> Word:
    toward = ("at", "on", "onto", "into", "across", "over")
    aims = [after for word, after in pairwise(deed.words) if word.is_(*toward)]
    return word_at(aims, 0)
