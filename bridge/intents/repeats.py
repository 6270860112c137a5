"""Plans made from an earlier one: "same", "again", or a correction that names only a foe."""

from msgspec.structs import replace

from bridge.combat.combatants import Combatant
from bridge.combat.declarations import Declaration
from bridge.intents.aiming import PURPOSES
from bridge.intents.drafts import Draft, aimed, foes_in
from bridge.intents.equipment import weapon_in
from bridge.intents.parts import Part, deeds_in
from bridge.intents.targets import Found, find
from bridge.intents.view import View
from bridge.intents.vocabulary.actions import AIMED
from bridge.intents.words import any_is

_ONLY_ONCE = ("half_move", "stand_first", "pick_up", "step", "charging")
_UNAIMED = ("turn", "rebuke", "channel")


def repeated(
    parts: list[Part], view: View, model: Declaration | None, but: str | None
) -> Draft | None:
    if not model:
        return None
    words = [word for part in parts if part.clause.mood != "question" for word in part.clause.words]
    # The "it" of "keep it up" is nobody.
    idiom = {id(word) for deed in deeds_in(parts) for word in deed.words[: deed.length]}
    foes = foes_in([word for word in words if id(word) not in idiom])
    foe = min(foes, key=lambda word: word.is_("PRONOUN"), default=None)
    weapon = weapon_in(words, view)
    again = bool(deeds_in(parts))
    friend = next((word for word in words if word.tags >= {"ALLY", "NAMED"}), None)
    # "Heal Odo, no wait, Wick."
    helps = model.action in ("cast", "use") and model.target in view.own_side
    if friend and helps and len(words) == 1:
        return aimed(model, find(friend, view, "help"))._replace(borrowed=True)
    if not (again or foe or weapon):
        return None
    plan = replace(model, fallback=None, allowed=False, by_default=False)
    target = view.find(plan.target)
    if again and _has_done_its_work(plan, None if foe else target):
        plan = Declaration("attack", plan.target, weapon=plan.weapon, off_hand=plan.off_hand)
    if again:
        plan = replace(plan, manner=tuple(each for each in plan.manner if each not in _ONLY_ONCE))
    if plan.action == "turn" and any_is(words, "keep", "continue", "carry_on"):
        plan = replace(plan, manner=("concentrate",))
    plan = replace(plan, weapon=weapon or plan.weapon)
    lost = plan.action in AIMED and target not in view.foes + view.allies
    if lost or (foe and plan.action not in _UNAIMED):
        found = find(foe, view, PURPOSES.get(plan.action, "melee"), but)
        return aimed(plan, found if foe else Found(view.foes, False))._replace(borrowed=True)
    return Draft([replace(plan, target=target.id if target else None)], borrowed=True)


def _has_done_its_work(plan: Declaration, target: Combatant | None) -> bool:
    """Whether it was a way to an attack, so that "again" now means the attack."""
    if target and plan.action in ("trip", "overbear"):
        return target.has("prone")
    if target and plan.action == "disarm":
        return not plan.item and target.in_hand is None
    return plan.action in ("charge", "close")
