"""What a short order says outright that its declaration has no room for, to own up to it."""

from bridge.combat.declarations import MOVE_MANNERS, Declaration
from bridge.intents.deeds import Deed
from bridge.intents.parts import Part, any_link, words_in
from bridge.intents.vocabulary.actions import LEFTOVERS
from bridge.intents.vocabulary.clues import TERSE
from bridge.intents.words import any_is

_MOVES = MOVE_MANNERS | {"charging"}


def left_out(plan: Declaration, parts: list[Part]) -> tuple[str, ...]:
    """Each in a few words: "the move"."""
    is_a_list = len(parts) > 1 and any_link(parts[1:], "AND")
    if not is_a_list or len(words_in(parts)) > TERSE or plan.action in ("hold", "creative"):
        return ()
    deeds = [part.deeds[0] for part in parts if part.deeds]
    deeds = [deed for deed in deeds if deed.plain and not (deed.refused or deed.words[0].is_("-s"))]
    lost = (deed for deed in deeds if deed.sense in LEFTOVERS and not _is_kept(deed, deeds, plan))
    return tuple(dict.fromkeys(LEFTOVERS[deed.sense][0] for deed in lost))


def _is_kept(deed: Deed, deeds: list[Deed], plan: Declaration) -> bool:
    # Only another game's action is surely more than colour.
    if deed.sense == "creative":
        return not deed.by_name
    if plan.action in LEFTOVERS[deed.sense][1].split():
        return True
    if deed.sense in ("move", "retreat"):
        return bool(plan.heading or _MOVES.intersection(plan.manner))
    # These are done as a matter of course before a blow or a shot, but not after.
    if deed.sense in ("draw", "reload"):
        is_needed = plan.action not in ("move", "cast", "dodge", "total_defense", "disengage")
        return (is_needed and deed is not deeds[-1]) or not any_is(
            deed.clause.words, "WEAPON", "reload"
        )
    is_a_stance = deed.sense in ("dodge", "total_defense")
    return is_a_stance and ("defensively" in plan.manner or not deed.by_name)
