"""What a whisper can carry besides an action: an initiative roll, standing orders, a cancel."""

import re

from bridge.combat.declarations import StandingOrder
from bridge.intents.clauses import Clause
from bridge.intents.parts import Part, deeds_in
from bridge.intents.patterns import Patterns
from bridge.intents.targets import find
from bridge.intents.view import View
from bridge.intents.vocabulary import details
from bridge.intents.words import Word, any_is

_INIT = r"(?:init(?:iative)?|ini|inish|initative|intiative)"
_FILL = r"(?:[\s:=,*()\[\]-]|\b(?:is|of|was|roll|rolled|a|an|my|i|got)\b|\d?d\d+(?:\+\d+)?\b){0,12}"
_INITIATIVE = re.compile(
    rf"\b(?:my )?{_INIT}(?![a-z]){_FILL}(\d{{1,2}})(?![\dd])"
    rf"|(?:\b(?:i )?(?:rolled|got) (?:an? )?|^|(?<=[,.;(]) ?)(\d{{1,2}})"
    rf" (?:(?:for|on) )?(?:my )?{_INIT}\b",
    re.IGNORECASE,
)
_KEEP, _CANCEL = Patterns(details.KEEP), Patterns(details.CANCEL)
_OPPORTUNITY, _CALL_OFF = Patterns(details.OPPORTUNITY), Patterns(details.CALL_OFF)
_HABITS, _NO_DODGING = Patterns(details.HABITS), Patterns(details.NO_DODGING)
_SPELL = Patterns({"yes": details.KEEP_SPELL, "no": details.LOSE_SPELL})
_OPENERS = _OPPORTUNITY.openers | _SPELL.openers | _HABITS.openers | {"dodge"}


def initiative_in(text: str) -> tuple[int | None, str]:
    """The player's own roll, and the text without it."""
    if "ini" not in (lowered := text.lower()) and "intia" not in lowered:
        return None, text
    rolls = [found for found in _INITIATIVE.finditer(text) if text[found.end() :][:1] != "?"]
    if not rolls:
        return None, text
    return int(rolls[-1][1] or rolls[-1][2]), _INITIATIVE.sub(",", text)


def keeps(words: list[Word]) -> bool:
    return _KEEP.found_in(words)


def cancels(words: list[Word]) -> bool:
    return (
        len(words) < 10 and _CANCEL.found_in(words) and not any_is(words, "OFF_TABLE", "?", "not")
    )


def calls_off(clause: Clause) -> bool:
    return clause.says(_CALL_OFF) and clause.mood == "statement" and not clause.is_condition


def standing_orders(parts: list[Part], view: View) -> tuple[list[StandingOrder], list[Part]]:
    """The standing orders, and the parts that are left."""
    orders: dict[str, StandingOrder] = {}
    spent: set[int] = set()
    for at, part in enumerate(parts):
        clause = part.clause
        if _OPENERS.isdisjoint(clause.tags) or clause.mood != "statement" or clause.is_condition:
            continue
        neighbours = [
            index
            for index in (at + 1, at - 1)
            if 0 <= index < len(parts)
            and parts[index].clause.is_condition
            and parts[index].clause.sentence == clause.sentence
        ]
        condition = parts[neighbours[0]].clause if neighbours else None
        if not (order := _order(part, condition, view)):
            continue
        if order.topic != "dodge" or "dodge" in view.rules.actions:
            orders[order.topic] = order
        # Where nobody can dodge at will, that is a wait, unless something else is done now.
        elif not any(deed.plain for deed in deeds_in(parts[:at])):
            continue
        spent.update((at, *neighbours[:1]))
    return list(orders.values()), [part for at, part in enumerate(parts) if at not in spent]


def _order(part: Part, condition: Clause | None, view: View) -> StandingOrder | None:
    words = part.clause.words
    refuses = part.clause.has("not", "never", "no", "skip")
    if part.clause.says(_OPPORTUNITY) and not any_is(
        words, "provoke", "avoid", "risk", "MUSING", "eat"
    ):
        uses = [use for use in details.OPPORTUNITY_USES if any_is(words, use)]
        standing = any_is(words, "always", "never", "my", "with", "attacks", "all", "any")
        if (uses or standing or refuses) and not any_is(words, "NAMED"):
            choice = "attack" if uses and refuses else "no" if refuses else [*uses, "attack"][0]
            return StandingOrder("opportunity", choice)
    if match := next(_SPELL.among(words), None):
        held = any_is(words, "hold") and not any_is(words, "always", "onto", "on", "concentration")
        # "She keeps the spell on the tip of her tongue" is storytelling.
        if not (held or (words[match.start].is_("-s") and not any_is(words, "always", "never"))):
            return StandingOrder("keep_spell", "no" if refuses or match.key == "no" else "yes")
    if match := next(_HABITS.among(words), None):
        return StandingOrder(match.key, "no" if refuses else "yes")
    if part.clause.says(_NO_DODGING):
        is_the_plan = view.has_declared and view.previous and view.previous.action == "dodge"
        return None if is_the_plan else StandingOrder("dodge", "no")
    dodges = [deed for deed in part.deeds if deed.words[0].is_("dodge")]
    if not dodges:
        return None
    if dodges[0].refused:
        return StandingOrder("dodge", "no") if any_is(words, "never") or condition else None
    if condition and "RELATIVE" not in condition.links and _is_threat(condition):
        foe = next((word for word in condition.words if word.is_("NAMED")), None)
        against = find(foe, view, "melee").one if foe else None
        return StandingOrder("dodge", "yes", against.id if against else None)
    return StandingOrder("dodge", "yes") if any_is(words, "always") else None


_THREAT = Patterns(f"{details.EVENTS['attacks']}, {details.EVENTS['nears']}, target, need, have to")


def _is_threat(condition: Clause) -> bool:
    wards_off = "IF" in condition.links and not condition.has("not", "dead")
    return wards_off and condition.says(_THREAT)
