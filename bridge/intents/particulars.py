"""The particulars of a declaration: manner, pace and trigger."""

from functools import cache
from itertools import pairwise
from typing import cast

from msgspec.structs import replace

from bridge.combat.declarations import Declaration, Event, Manner, Pace, Trigger
from bridge.intents.branches import EVENT_PATTERNS, SUFFERINGS
from bridge.intents.deeds import Deed
from bridge.intents.headings import feet_in, heading_of, to_a_friend, with_what_stands_apart
from bridge.intents.patterns import Patterns
from bridge.intents.targets import find
from bridge.intents.view import View
from bridge.intents.vocabulary import details
from bridge.intents.vocabulary.actions import MANOEUVRES
from bridge.intents.vocabulary.clues import TERSE
from bridge.intents.words import Word, any_is, tags_in

_MANNERS = {manner: Patterns(patterns) for manner, (_, patterns) in details.MANNERS.items()}
_PACES = {pace: Patterns(patterns) for pace, patterns in details.PACES.items()}
_MOVING = ("move", "close", "retreat", "sneak")
_WITH_A_MOVE = (
    "attack", "shoot", "throw", "cast", "use", "turn", "rebuke", "bolster", "channel",
    "total_defense", *MANOEUVRES,
)  # fmt: skip
_BY_SENSE: dict[str, Manner] = {
    "draw": "draw", "stow": "draw", "first_aid": "first_aid", "pick_up": "pick_up",
    "release": "release",
}  # fmt: skip


def qualified(
    plan: Declaration, deed: Deed, others: list[Deed], words: list[Word], view: View
) -> Declaration:
    """With its manner, pace and heading, and the lesser deeds that go along with it."""
    action = plan.action
    senses = {each.sense for each in others if each.plain}
    tags = tags_in(words)
    manner = [
        name
        for name, patterns in _manners_of(action)
        if not patterns.openers.isdisjoint(tags) and _is_said(patterns, words)
    ]
    manner += [_BY_SENSE[deed.sense]] if deed.sense in _BY_SENSE else []
    manner += ["first_aid"] if deed.sense == "heal" and action == "use" and not plan.item else []
    manner += _from_other_deeds(action, senses, others) if others else []
    if action == "disengage":
        hasty = "flee" in {deed.sense, *senses} or "hasty" in manner
        manner = ["hasty"] if hasty and "fighting" not in manner else manner[-1:]
    move = _move_among(others, words) if others else None
    heading = None
    if action in (*_MOVING, "disengage") and action != "close":
        heading = heading_of(deed, [] if any_is(deed.words, "COMPASS") else others, view)
        if action == "move" and not (heading and (heading.of or heading.way != "away")):
            heading = to_a_friend(words, view) or heading
        if deed.sense == "move" and not others:
            heading = with_what_stands_apart(heading, words)
    elif move and action in _WITH_A_MOVE and "step" not in manner:
        position = {id(word): at for at, word in enumerate(words)}
        after = position.get(id(move.words[0]), 0) > position.get(id(deed.words[0]), len(words))
        manner.append("move_after" if after else "half_move")
        manner += (
            ["step"] if after and move.words[0].is_("step") and not feet_in(move.words) else []
        )
        heading = (
            heading_of(move, [], view) if after or action not in ("attack", *MANOEUVRES) else None
        )
    return replace(
        plan,
        manner=tuple(dict.fromkeys(manner)),
        heading=heading,
        pace=_pace(plan, deed, words),
        item=plan.item
        or (_item_among(others) if others and action not in ("use", "throw") else None),
    )


def _from_other_deeds(action: str, senses: set[str], others: list[Deed]) -> list[Manner]:
    manner: list[Manner] = ["stand_first"] if "stand" in senses and action != "stand" else []
    manner += ["pick_up"] if "pick_up" in senses else []
    drops = any(each.sense == "stow" for each in others)
    manner += ["two_hands"] if action == "grapple" and drops else []
    manner += ["charging"] if "charge" in senses and action in MANOEUVRES else []
    return manner


def _item_among(others: list[Deed]) -> str | None:
    words = (word for each in others if each.sense == "use" for word in each.words)
    return next((name for word in words for name in word.gear.get("ITEM", ())), None)


def _move_among(others: list[Deed], words: list[Word]) -> Deed | None:
    moves = [it for it in others if it.sense in _MOVING and (it.plain or len(words) <= TERSE)]
    pairs = pairwise(words) if moves else ()
    # "Move: none."
    unmade = {id(word) for word, after in pairs if after.is_("none", "nothing", "no")}
    return next((each for each in moves if id(each.words[0]) not in unmade), None)


@cache
def _manners_of(action: str) -> list[tuple[Manner, Patterns]]:
    manners = details.MANNERS.items()
    return [(name, _MANNERS[name]) for name, (actions, _) in manners if action in actions]


def _is_said(patterns: Patterns, words: list[Word]) -> bool:
    return any(
        not any_is(words[max(match.start - 2, 0) : match.start], "NOT", "non")
        or words[match.start].is_("NOT")
        for match in patterns.among(words)
    )


def _pace(plan: Declaration, deed: Deed, words: list[Word]) -> Pace | None:
    if plan.action not in ("move", "charge"):
        return None
    if deed.sense == "flee":
        return "run"
    # "Run at it" is a charge at whatever pace it takes.
    said = [word for word in words if plan.action == "move" or word is not deed.words[0]]
    return next((pace for pace, patterns in _PACES.items() if _is_said(patterns, said)), None)


def trigger_of(words: list[Word], view: View) -> Trigger:
    """What a held action waits for."""
    # What follows in "whoever moves gets shot" is the answer.
    answer = next((at for at, word in enumerate(words) if word.is_("gets") and at > 2), None)
    words = words[:answer]
    subject = next((word for word in words[:3] if word.who), None)
    who = find(subject, view, "ranged").one if subject and not subject.is_("ANY") else None
    found = {match.key for match in EVENT_PATTERNS.among(words)}
    seen = bool(subject) or any_is(words[:1], "he", "she", "they", "ANY")
    event = next((each for each in details.EVENTS if each in found and seen), "other")
    if SUFFERINGS.at(words, 1):
        return Trigger("other")
    if event == "other" and len(words) == 1 and who:
        event = "acts"
    feet = feet_in(words) if event in ("nears", "other") and seen else None
    event = "nears" if feet else event
    return Trigger(cast(Event, event), who.id if who else None, feet)
