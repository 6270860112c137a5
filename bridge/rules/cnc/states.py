"""Conditions, and what each leaves a creature able to do."""

from bridge.combat import ground, holding, marks
from bridge.combat.combatants import Combatant
from bridge.combat.fight import DOWN
from bridge.combat.turn import Turn

MELEE_RANGE = 10
ROPE = 20

# A GM, a sheet or an encounter's spell may spell these either way.
BLIND = ("blind", "blinded")
UNDEFENDED = ("defenceless", "defenseless")
HELPLESS = (*DOWN, "asleep", "paralysed", "paralyzed", "tied")
CANNOT_ACT = (*HELPLESS, "stunned", "surprised", "cowering")
# All that these can do is try to get free.
HELD = ("grappled", "netted", "lassoed", "entangled")
# Gaining one of these in the middle of an action ends it.
HINDERING = (*CANNOT_ACT, *HELD)
DEFENCELESS = (*HELPLESS, "grappled", "netted", "lassoed")
ROOTED = (*CANNOT_ACT, "grappled", "netted", "entangled", "snared", "hobbled", "prone")

# The actions that take a creature into melee with its target.
IN_MELEE = ("attack", "close", "charge", "grapple", "overbear", "disarm", "trip")

CONDITIONS = tuple(
    dict.fromkeys(
        (
            *CANNOT_ACT,
            *HELD,
            *ROOTED,
            *BLIND,
            *UNDEFENDED,
            *("grappling", "invisible", "shaken", "burning", "poisoned"),
            *("dodging", "evading", "hiding", "sneaking", "cover", "disarmed"),
        )
    )
)


def conditions_of(who: Combatant) -> list[str]:
    names = [effect.name for effect in who.effects if effect.listed]
    if who.has("dying", "stable"):
        names.append("unconscious")
    if who.has("grappled", "netted", "lassoed", "tied"):
        names.append("defenceless")
    return list(dict.fromkeys(names))


def is_free(who: Combatant) -> bool:
    """Whether it could strike a blow."""
    return not who.has(*CANNOT_ACT, *HELD, "grappling")


def is_stopped_by(turn: Turn, event: str, who: Combatant) -> bool:
    """C15: whoever holds an action for this takes it first, which may leave `who` unable."""
    return holding.is_stopped(turn, event, who, HINDERING)


def half_move(who: Combatant) -> int:
    return who.speed // 2


def in_melee(turn: Turn, one: Combatant, other: Combatant) -> bool:
    return ground.within(turn.fight, one, other, MELEE_RANGE)


def opponents(turn: Turn, who: Combatant) -> list[Combatant]:
    """The foes in melee with it that are still in the fight: not the sleeping or the tied."""
    near = ground.foes_in_melee(turn.fight, who, MELEE_RANGE)
    return [foe for foe in near if not foe.has(*HELPLESS)]


def let_go(turn: Turn, holder: Combatant) -> None:
    for held in marks.sources(turn, holder, "grappling"):
        held.lose("grappled", source=holder.id)
    holder.lose("grappling")


def drop_slack_ropes(turn: Turn, holder: Combatant) -> None:
    """C41: a lasso holds nobody once its thrower is down, or has gone beyond the rope."""
    for caught in marks.under(turn, "lassoed", holder):
        too_far = (ground.distance(turn.fight, holder, caught) or 0) > ROPE + ground.SQUARE
        if too_far or holder.has(*HELPLESS):
            caught.lose("lassoed", source=holder.id)
            turn.tell(f"The lasso falls slack, and {caught} is free.")


def drop_out_of_grapples(turn: Turn, who: Combatant) -> None:
    let_go(turn, who)
    for holder in marks.sources(turn, who, "grappled"):
        holder.lose("grappling", source=who.id)
    who.lose("grappled")
