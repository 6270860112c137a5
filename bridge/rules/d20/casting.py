"""Casting a spell, and the Concentration that it may take (D1)."""

from msgspec.structs import replace

from bridge.combat import magic, marks, spell_targets, supplies
from bridge.combat.combatants import Combatant
from bridge.combat.declarations import Declaration
from bridge.combat.errors import Forbidden
from bridge.combat.fight import DOWN
from bridge.combat.gear import Spell, Weapon
from bridge.combat.plans import Action, receipt, with_manner, without_manner
from bridge.combat.rolls import Modifiers, Roll
from bridge.combat.ruleset import Advice
from bridge.combat.spellcraft import Spellcraft
from bridge.combat.turn import Turn
from bridge.rules.d20 import abilities, blows, injury, lead_up, melee, opportunity, shooting, states
from bridge.rules.d20.lead_up import LeadUp

# An encounter written for another game may name its saves.
_SAVES = {"con": "fort", "str": "fort", "dex": "ref", "fortitude": "fort", "reflex": "ref"}
_COMBAT_CASTING = 4


def _can_touch(turn: Turn, caster: Combatant, target: Combatant) -> bool:
    try:
        lead_up.to_reach(turn, caster, target, Declaration("cast"))
    except Forbidden:
        return False
    return True


def _approach(
    turn: Turn, caster: Combatant, spell: Spell | None, target: Combatant | None, plan: Declaration
) -> LeadUp:
    if spell is None or target is None or target is caster:
        return lead_up.in_place(turn, caster, plan)
    if spell.is_hostile:
        melee.must_be_free_to_attack(caster, target, plan)
    if spell.range == 0:
        return lead_up.to_reach(turn, caster, target, plan)
    if spell.range is None:
        return lead_up.in_place(turn, caster, plan)
    return lead_up.into_range(turn, caster, target, plan, (spell.name, spell.range))


def declared_approach(
    turn: Turn, caster: Combatant, spell: Spell | None, plan: Declaration
) -> LeadUp:
    target = turn.fight.find(plan.target) if spell and spell.has_numbers else None
    is_aimed = spell and spell.target not in ("self", "allies")
    return _approach(turn, caster, spell, target if is_aimed else None, plan)


def approach_notes(
    turn: Turn, caster: Combatant, spell: Spell | None, plan: Declaration, *, provokes: bool
) -> list[str]:
    """For a receipt. At its turn, a target that has been lost is named anew, and not refused."""
    if marks.is_resolving(turn, caster):
        return []
    lead = declared_approach(turn, caster, spell, plan)
    foes = opportunity.watchers(turn, lead_up.arrived(caster, lead)) if provokes else []
    *first, warning = lead_up.notes(turn, caster, lead, foes)
    return [*first, lead_up.afterwards(caster, lead, plan), warning]


def _ready_item(
    turn: Turn, user: Combatant, spell: Spell | None, target: Combatant | None, plan: Declaration
) -> bool:
    """Potions and scrolls provoke; wands do not."""
    lead = _approach(turn, user, spell, target, plan)
    if not lead_up.carry_out(turn, user, lead, plan):
        return False
    foes = opportunity.watchers(turn, user) if item_provokes(plan) else []
    return opportunity.provoke(turn, user, foes, f"reaches for the {plan.item}")


def item_provokes(plan: Declaration) -> bool:
    return "wand" not in (plan.item or "")


def _save_dc(caster: Combatant, spell: Spell) -> Modifiers:
    """An item's is that of the least able caster who could make it."""
    if spell.caster_level:
        return {"DC": 10, "spell level": spell.level, "ability": spell.level // 2}
    ability = abilities.calling(caster).casts_by or max(("int", "wis", "cha"), key=caster.score)
    return {"DC": 10, "spell level": spell.level, **abilities.modifiers(caster, ability)}


def _work(
    turn: Turn, caster: Combatant, spell: Spell, target: Combatant, plan: Declaration
) -> None:
    if not _connects(turn, caster, spell, target):
        turn.tell("It misses.")
        return
    if "restores" in spell.traits:
        points = turn.roll(caster, spell.name, spell.healing or "1").total
        turn.tell(f"{target} heals {min(points, target.wounds)} wound points.")
        injury.heal_wounds(turn, target, points)
        return
    named = _SAVES.get(spell.save or "", spell.save or "")
    kind = named if named in abilities.SAVES else "will"

    def save(victim: Combatant) -> Roll:
        return abilities.save(turn, victim, kind, f" against {spell.name}", _save_dc(caster, spell))

    level = spell.caster_level or abilities.level(caster)
    subjects = spell_targets.caught(turn, caster, spell, target, plan.more_targets)
    magic.take_effect(turn, magic.Casting(caster, spell, level, save), subjects)
    for subject in subjects:
        if subject.has(*states.HELPLESS):
            states.leave_grapples(turn, subject)


def _connects(turn: Turn, caster: Combatant, spell: Spell, target: Combatant) -> bool:
    """A ray or a hostile touch takes a touch attack."""
    is_ray = "ray" in spell.traits
    if not spell.is_hostile or not (is_ray or spell.range == 0):
        return True
    to_hit = shooting.into_melee(turn, caster, target) if is_ray else {}
    blow = blows.Blow(Weapon(spell.name, traits=("light",)), ranged=is_ray, to_hit=to_hit)
    return blows.touches(turn, caster, target, blow, "gate" if spell.save else "decides")


SPELLCRAFT = Spellcraft(_can_touch, _ready_item, _work, lead_up.stride)


def _concentrates(
    turn: Turn, caster: Combatant, spell: Spell, strain: Modifiers, *, drilled: bool = False
) -> bool:
    adds = abilities.skill(caster, "concentration")
    adds["Combat Casting"] = _COMBAT_CASTING * (
        drilled and abilities.has_feat(caster, "Combat Casting")
    )
    dc = {**strain, "spell level": spell.level}
    return turn.check(caster, "Concentration check", adds, dc, stake="gate").success


def _gets_it_out(turn: Turn, caster: Combatant, spell: Spell, plan: Declaration) -> bool:
    health, foes = caster.hp - caster.subdual, opportunity.watchers(turn, caster)
    if caster.has(*states.GRAPPLING):
        if not _concentrates(turn, caster, spell, {"grappling": 20}, drilled=True):
            return False
    elif caster.has("entangled") and not _concentrates(turn, caster, spell, {"entangled": 15}):
        return False
    if foes and "defensively" in plan.manner:
        if not _concentrates(turn, caster, spell, {"casting defensively": 15}, drilled=True):
            return False
        foes = []
    if states.is_stopped_by(turn, "casts", caster):
        return False
    if not opportunity.provoke(turn, caster, foes, "starts a spell"):
        return False
    damage = health - (caster.hp - caster.subdual)
    return damage <= 0 or _concentrates(turn, caster, spell, {"hurt": 10, "damage": damage})


def friends_in_the_way(turn: Turn, caster: Combatant, plan: Declaration) -> list[Combatant]:
    """Whom a declared area spell would harm as things stand."""
    spell, centre = caster.spell(plan.spell), turn.fight.find(plan.target)
    if plan.action != "cast" or not (spell and spell.area and spell.has_numbers and centre):
        return []
    if centre.hidden or centre.has(*DOWN):
        return []
    return spell_targets.friends_harmed(turn, caster, spell, centre, plan.more_targets)


def _advise(turn: Turn, actor: Combatant, plan: Declaration) -> Advice:
    spell = supplies.declared_spell(turn, actor, plan)
    at, note = SPELLCRAFT.aim_notes(turn, actor, spell, plan)
    careful = "defensively" in plan.manner
    said = approach_notes(turn, actor, spell, plan, provokes=not careful)
    if careful:
        said.append(f"defensively (Concentration DC {15 + spell.level} if threatened)")
    elif said and said[-1] and actor.player:
        can_step = spell.range != 0 and not plan.heading
        ways = "“defensively” or “step back”" if can_step else "“defensively”"
        said[-1] += f" ({ways} may avoid it)"
    if actor.has(*states.GRAPPLING):
        said.append(f"Concentration DC {20 + spell.level} in the grapple")
    elif actor.has("entangled"):
        said.append(f"Concentration DC {15 + spell.level} while entangled")
    plan = without_manner(replace(plan, spell=spell.name), "near_friends")
    if actor.player and friends_in_the_way(turn, actor, plan):
        plan = with_manner(plan, "near_friends")
    return Advice(plan, receipt(f"Cast {spell.name}{at}", note, *said))


def _cast(turn: Turn, actor: Combatant, plan: Declaration) -> None:
    spell = supplies.declared_spell(turn, actor, plan)
    target = SPELLCRAFT.find_target(turn, actor, spell, plan)
    lead = _approach(turn, actor, spell, target, plan)
    if not lead_up.carry_out(turn, actor, lead, plan):
        return
    supplies.spend(actor, spell)
    if _gets_it_out(turn, actor, spell, plan):
        SPELLCRAFT.let_fly(turn, actor, spell, target, plan)
    else:
        turn.tell(f"{actor}'s spell is lost.")
    lead_up.follow_through(turn, actor, lead, plan)


CAST = Action(_advise, _cast)
