"""Total defence (D1)."""

from msgspec.structs import replace

from bridge.combat.combatants import Combatant, Effect
from bridge.combat.declarations import Declaration
from bridge.combat.plans import Action, receipt
from bridge.combat.ruleset import Advice
from bridge.combat.turn import Turn
from bridge.rules.d20 import lead_up, melee

_BONUS = 4


def _advise(turn: Turn, actor: Combatant, plan: Declaration) -> Advice:
    plan = replace(plan, target=None)
    gain = f"+{melee.dodge_bonus(actor, _BONUS)} AC from your turn to your next"
    lead = lead_up.in_place(turn, actor, plan)
    said = [*lead_up.notes(turn, actor, lead, []), lead_up.afterwards(actor, lead, plan)]
    return Advice(plan, receipt("Total defence", gain, "no attacks of opportunity", *said))


def _defend(turn: Turn, actor: Combatant, plan: Declaration) -> None:
    lead = lead_up.in_place(turn, actor, plan)
    bonuses = {"dodge": melee.dodge_bonus(actor, _BONUS)}
    actor.gain(Effect("total_defense", until=turn.until_next_turn(actor), bonuses=bonuses))
    turn.tell(f"{actor} goes on the defensive.")
    if lead_up.carry_out(turn, actor, lead, plan):
        lead_up.follow_through(turn, actor, lead, plan)


TOTAL_DEFENCE = Action(_advise, _defend)
