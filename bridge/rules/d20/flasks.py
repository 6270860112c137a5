"""Thrown acid, alchemist's fire, holy water and oil."""

from msgspec.structs import replace

from bridge.combat import ground, supplies
from bridge.combat.combatants import Combatant
from bridge.combat.declarations import Declaration
from bridge.combat.gear import Item, Spell, Weapon
from bridge.combat.ground import SQUARE
from bridge.combat.plans import Action, receipt
from bridge.combat.ruleset import Advice
from bridge.combat.turn import Turn
from bridge.rules.d20 import blows, injury, lead_up, melee, opportunity, shooting

_INCREMENT = 10
_SPLASH = 1


def _as_missile(flask: Item) -> Weapon:
    return Weapon(flask.name, melee=False, range=_INCREMENT, traits=("missile", "thrown"))


def _contents(flask: Item) -> Spell:
    return flask.spell or Spell(flask.name)


def _harms(flask: Item, victim: Combatant) -> bool:
    return _contents(flask).only in (None, victim.type) and not victim.has("dead", "fled")


def _advise(turn: Turn, actor: Combatant, plan: Declaration) -> Advice:
    flask = supplies.declared_flask(turn, actor, plan)
    target, missile = melee.victim(turn, actor, plan), _as_missile(flask)
    lead = shooting.take_aim(turn, actor, target, missile, plan)
    said = shooting.notes(turn, actor, target, missile, lead)
    said.append(lead_up.afterwards(actor, lead, plan))
    # Said of every target, so that it does not tell the undead from the living.
    only = _contents(flask).only
    said.append(f"it harms only {only}" if only else "")
    filled = replace(plan, item=flask.name, target=target.id, weapon=None)
    return Advice(filled, receipt(f"Throw {flask.name} at {target}", *said))


def _throw(turn: Turn, actor: Combatant, plan: Declaration) -> None:
    """A ranged touch attack. A hit splashes the target's neighbours."""
    flask = supplies.declared_flask(turn, actor, plan)
    target, missile = melee.victim(turn, actor, plan), _as_missile(flask)
    lead = shooting.take_aim(turn, actor, target, missile, plan)
    if not (
        lead_up.carry_out(turn, actor, lead, plan) and melee.begin_attack(turn, actor, target, plan)
    ):
        return
    if not opportunity.drop_guard(turn, actor, "throws"):
        return
    supplies.use_up(actor, flask)
    opening = f"{actor} throws {flask.name} at {target}"
    if not blows.touches(
        turn, actor, target, shooting.shot(turn, actor, target, missile), "decides"
    ):
        turn.tell(f"{opening} and misses.")
    else:
        _direct_hit(turn, actor, target, flask, opening)
    lead_up.follow_through(turn, actor, lead, plan)


def _direct_hit(turn: Turn, actor: Combatant, target: Combatant, flask: Item, opening: str) -> None:
    near = [
        e for e in turn.fight if e is not target and ground.within(turn.fight, target, e, SQUARE)
    ]
    if _harms(flask, target):
        damage = max(turn.roll(actor, "damage", _contents(flask).damage or "1d6").total, 1)
        turn.tell(f"{opening} and hits for {damage}.")
        injury.hurt(turn, target, damage)
    else:
        turn.tell(f"{opening} and hits, to no effect.")
    # With no map, nobody can say that the thrower stood in the splash.
    for each in near:
        if _harms(flask, each) and (each.at or each is not actor):
            turn.tell(f"{each} is splashed for {_SPLASH}.")
            injury.hurt(turn, each, _SPLASH)


THROW = Action(_advise, _throw)
