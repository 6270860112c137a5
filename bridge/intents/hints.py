"""What gear, dice and single words point to, whatever the verbs say."""

from collections import defaultdict

from bridge.intents.clauses import Clause
from bridge.intents.deeds import Deed, asserted
from bridge.intents.parts import Part, any_has, narrates, words_in
from bridge.intents.patterns import Patterns
from bridge.intents.vocabulary.actions import BLOWS
from bridge.intents.vocabulary.clues import (
    COLOUR,
    GEAR,
    HINTS,
    TERSE,
)
from bridge.intents.vocabulary.things import ENTANGLING
from bridge.intents.words import any_is

_GEAR, HINT_PATTERNS = Patterns(GEAR), Patterns(HINTS)
_OPENERS = _GEAR.openers | HINT_PATTERNS.openers


def hinted(
    parts: list[Part], said: dict[str, list[tuple[float, Deed]]]
) -> dict[str, tuple[float, Deed | None]]:
    """What the words point to apart from any verb: "sword and dagger, both on g1"."""
    if all(_OPENERS.isdisjoint(part.clause.tags) for part in parts):
        return {}
    length = len(words_in(parts))
    used = {
        id(word): deed.sense
        for own in said.values()
        for _, deed in own
        if deed.sense != "gesture"
        or (deed.words[0].is_("SOCIAL") and not any_is(deed.words, "with"))
        for word in (deed.words if deed.sense != "move" else deed.words[: deed.length + 2])
    }
    stated = [part for part in parts if asserted(part.clause) and not part.off_table]
    words = [word for word in words_in(stated) if "THEIRS" not in word.tags]
    active = [part for part in stated if not _only_describes(part.clause)]
    if length <= TERSE:
        active = [part for part in active if not any_is(part.clause.words[-2:], "STATIVE")]
    free = [word for word in words_in(active) if id(word) not in used and "THEIRS" not in word.tags]
    if any_has(parts, "OWN_SPELL") and any(map(narrates, parts)):
        described = words_in([part for part in stated if _only_describes(part.clause)])
        free = [word for word in described if word.is_("OWN_SPELL") and id(word) not in used] + free
    hints: dict[str, set[str]] = defaultdict(set)
    for match in HINT_PATTERNS.among(words):
        hints[match.key].add(words[match.start].text)
    gear_found = list(_GEAR.among(free))
    if not (hints or gear_found):
        return {}
    found: dict[str, tuple[float, Deed | None]] = {
        sense: (0.5 * len(hints[sense] | (hints["strike"] if sense in BLOWS else set())), None)
        for sense in [*hints, *BLOWS]
    }
    foes = [word for word in free if "FOE" in word.tags and not word.is_("PRONOUN", "PERSON")]
    friends = [word for word in free if "ALLY" in word.tags and len(words) <= TERSE]
    bare = length < 4 and not said
    for match in gear_found:
        gear, sense = free[match.start], match.key
        kin = (sense, "strike", "attack") if sense == "strike" else (sense, "strike")
        count = sum(len(hints[each]) for each in set(kin if sense in BLOWS else kin[:1]))
        aimed = bool(foes) or any_is(free, "BODY") or (sense == "cast" and any_is(free, "ALLY"))
        weight = 1.5 + (aimed or bare) + 0.5 * min(count, 2) + 0.15 * (sense != "strike")
        # Nobody speaks at length of a net or a potion that stays in the pack.
        weight += 0.5 * (sense not in BLOWS and len(words) > TERSE)
        if sense == "throw" and gear.is_("THING") and not gear.is_("THE", "MY", "HIS"):
            continue
        if gear.is_("THE") and sense in ENTANGLING and not any_is(free, "over", "at"):
            continue
        if any(gear.gear.values()) or sense == "turn":
            found[sense] = (
                weight,
                Deed(sense, False, [gear, *(foes or friends)[:1]], 2, stated[0].clause),
            )
    # Dice to hit and for damage, and nothing to say what with.
    if len(hints["strike"]) > 1 and not found["strike"][1] and any_is(words_in(parts), "OWN_NAME"):
        arms = [word for word in words_in(parts) if word.is_("MELEE", "RANGED")]
        said_to = [*arms[:1], *foes[:1]] or words[:1]
        weight = COLOUR + 0.6 * bool(arms)
        found["strike"] = weight, Deed("strike", False, said_to, 1, stated[0].clause)
    return found


def _only_describes(clause: Clause) -> bool:
    static = clause.has("is", "are", "am", "was", "were", "have", "seems", "looks", "can", "-ed")
    static = static or (clause.has("got") and clause.has("left", "only"))
    return static and not clause.has("target", "need", "time")
