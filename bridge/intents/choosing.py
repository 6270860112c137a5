"""Step 7: weighs all that a branch says, and picks the one deed that is the action."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bridge.intents.deeds import Deed
from bridge.intents.hints import hinted
from bridge.intents.parts import Part, deeds_in, words_in
from bridge.intents.stunts import as_stunt
from bridge.intents.vocabulary.actions import AIMED, BLOWS, MANOEUVRES, SENSES
from bridge.intents.vocabulary.clues import (
    COLOUR,
    EVERYDAY_VERBS,
    LESSER,
    OUTRIGHT,
    TERSE,
)
from bridge.intents.words import any_is, word_at

# Two actions whose weights are nearer than this are put to the player.
_MARGIN = 0.9
# Gear and a foe with no verb weigh this much, which is just enough.
_ENOUGH = 2.5
# These lead up to most actions, so any sign of a greater one is worth a question.
_IDLE = ("move", "draw", "pick_up", "stow", "pass")
_MAGIC = ("SPELL", "HINT", "ECHO", "spell", "defensively")
# What a deed takes in when both are said: "charge it and knock it over" is one action.
_ABSORBS = {
    **dict.fromkeys(MANOEUVRES, (*BLOWS, "charge")),
    "overbear": (*BLOWS, "charge", "bull_rush", "grapple"),
    "trip": (*BLOWS, "charge", "overbear"),
    "tie_up": ("grapple",),
    "net": (*BLOWS, "grapple"),
    "lasso": (*BLOWS, "grapple"),
    "overrun": (*BLOWS, "charge", "overbear", "bull_rush"),
    "bull_rush": (*BLOWS, "charge"),
    "charge": BLOWS,
    "attack": ("strike",),
    "shoot": ("strike",),
    "hurl": ("strike", "shoot"),
    "throw": (*BLOWS, "creative"),
    "cast": ("strike", "shoot", "heal", "creative"),
    "escape": (*BLOWS, "flee", "disengage", "grapple"),
    "disengage": ("flee", "dodge"),
    "set_weapon": (*BLOWS, "hold"),
    "evade": ("dodge", "total_defense"),
    "dodge": ("total_defense",),
    "channel": ("heal",),
    "sneak": ("hide",),
    "first_aid": ("heal", "creative"),
}


class Choice(NamedTuple):
    """The deed that is the action; several if they cannot all be done and none stands out."""

    deeds: list[Deed]
    weight: float

    @property
    def faint(self) -> bool:
        return bool(self.deeds) and not self.deeds[0].plain and self.weight < _ENOUGH


def choose(parts: list[Part], actions: Sequence[str]) -> Choice:
    length = len(words_in(parts))
    prose = length > TERSE
    said: dict[str, list[tuple[float, Deed]]] = defaultdict(list)
    for deed in map(as_stunt, deeds_in(parts)):
        if deed.sense == "move" and deed.clause.has("QUIETLY") and "sneak" in actions:
            deed = replace(deed, sense="sneak", plain=True)
        # "Hold the orc", from one who knows hold person.
        echoes = "ECHO" in deed.words[0].tags and word_at(deed.words, 1).who
        if echoes and deed.sense != "heal" and not (deed.sense == "hold" and deed.length > 1):
            said["cast"].append((OUTRIGHT, replace(deed, sense="cast")))
        stray = (
            deed.length == 1
            and not any_is(deed.words, "WHO")
            and deed.words[0].is_(*EVERYDAY_VERBS)
            and length > 4
        )
        if deed.sense != "hold" and not (stray and not deed.by_name):
            said[deed.sense].append((_weight(deed, prose), deed))
    weights = {sense: _together(sense, [each for each, _ in own]) for sense, own in said.items()}
    # A weapon and a foe come up in any account of backing away or of reloading.
    busy = any(LESSER["stand"] <= weights[each] for each in weights.keys() & LESSER)
    ceiling = COLOUR if busy else OUTRIGHT - 0.05
    for sense, (weight, stand_in) in ({} if _is_bare(parts) else hinted(parts, said)).items():
        if sense in said:
            weights[sense] += min(weight, 2) * (0.3 if weights[sense] >= OUTRIGHT else 0.6)
        if (
            stand_in
            and min(weight, ceiling) > weights.get(sense, 0)
            and SENSES.get(sense, sense) in actions
        ):
            weights[sense] = min(weight, ceiling)
            said[sense].append((weights[sense], stand_in))
    if not weights:
        return Choice([], 0)
    # Damage is rolled for a blow, so a shove in the same post is likely to be colour.
    if prose and any_is(words_in(parts), "damage", "dmg"):
        for sense in weights.keys() & MANOEUVRES:
            weights[sense] -= 0.9 * (not any(deed.by_name for _, deed in said[sense]))
    close = list(weights) if len(weights) == 1 else _heaviest(weights, said)
    return Choice(_one_each([each for sense in close for each in said[sense]]), weights[close[0]])


def _heaviest(weights: dict[str, float], said: dict[str, list[tuple[float, Deed]]]) -> list[str]:
    """The sense that weighs most, and after it those that come close."""
    _absorb(weights)
    best = max(weights, key=lambda sense: weights[sense])
    close = [
        sense
        for sense in weights
        if sense == best
        or (weights[best] - weights[sense] < _MARGIN and _vie(best, sense, weights))
    ]
    if best in _IDLE and not any(deed.by_name or deed.clause.aside for _, deed in said[best]):
        close += [each for each in weights if each not in LESSER and weights[each] >= 1.5]
    # "She might shoot it, or she might go for the wolf."
    offered = (sense for sense, own in said.items() if any(_is_offered(deed) for _, deed in own))
    close += [sense for sense in offered if sense in weights and sense not in close]
    return sorted(close, key=lambda sense: -weights[sense])


def _is_bare(parts: list[Part]) -> bool:
    """One verb that names its action, with no word before it that could hint at another."""
    if len(parts) != 1 or len(parts[0].deeds) != 1:
        return False
    deed, words = parts[0].deeds[0], parts[0].clause.words
    led = all(word.is_("I", "LEAD") for word in words[: len(words) - len(deed.words)])
    return led and deed.plain and not deed.refused and deed.sense not in (*LESSER, "creative")


def _is_offered(deed: Deed) -> bool:
    second = "OR" in deed.clause.links and deed.sense != "gesture"
    return second and any_is(deed.clause.words[:4], "might", "maybe", "could", "perhaps")


def _vie(best: str, other: str, weights: dict[str, float]) -> bool:
    """Whether the two exclude each other, and both were really said."""
    if best in LESSER or other in LESSER:
        return min(weights[best], weights[other]) > OUTRIGHT + 1
    return weights[other] >= (OUTRIGHT if weights[best] >= OUTRIGHT else _ENOUGH)


def _together(sense: str, weights: list[float]) -> float:
    weights.sort(reverse=True)
    return weights[0] + (0 if sense in (*LESSER, "creative") else 0.2 * sum(weights[1:3]))


def _absorb(weights: dict[str, float]) -> None:
    for sense in list(filter(weights.__contains__, _ABSORBS)):
        for part in _ABSORBS[sense] if sense in weights else ():
            # "Attack" says little, so it yields to whatever says how. Others yield to their equal.
            vague = part == "strike" and sense in BLOWS
            needed = COLOUR if vague else OUTRIGHT if part in BLOWS else weights.get(part, 0) - 0.6
            if part in weights and weights[sense] >= max(needed, COLOUR if vague else _ENOUGH):
                weights[sense] = max(weights[sense], weights.pop(part))


def _one_each(weighed: list[tuple[float, Deed]]) -> list[Deed]:
    """The most telling deed of each action, and of each alternative that is offered with "or"."""
    if len(weighed) == 1:
        return [weighed[0][1]]
    best: dict[tuple[str, object], tuple[tuple[float, ...], Deed]] = {}
    for weight, deed in weighed:
        spells = [word.gear["SPELL"] for word in deed.words if word.gear.get("SPELL")]
        offered = "OR" in deed.clause.links and (spells[0] if spells else id(deed))
        key = (SENSES.get(deed.sense, deed.sense), offered)
        detail = (*detail_of(deed), weight)
        if key not in best or detail > best[key][0]:
            best[key] = detail, deed
    return [deed for _, deed in best.values()]


def detail_of(deed: Deed) -> tuple[bool, ...]:
    """How much it tells, to compare two deeds for the same action."""
    gear = any_is(deed.words, "SPELL", "ITEM")
    return gear, deed.plain, any_is(deed.words, "NAMED"), deed.grounded


def _weight(deed: Deed, prose: bool) -> float:
    sense, verb = deed.sense, deed.words[0]
    # Brackets and labels carry the rules, and the prose round them is colour.
    label = prose and deed.by_name and verb is deed.clause.words[0] and not verb.is_("-s")
    noted = deed.plain and (label or (deed.clause.aside and (deed.by_name or verb.plain)))
    if sense in LESSER:
        if not deed.plain and sense not in ("gesture", "stow"):
            return min(LESSER[sense], LESSER["move"]) - 0.5 + 0.6 * (sense in ("hide", "sneak"))
        if sense == "stow" and prose:
            return LESSER["gesture"] / 2
        return LESSER[sense] + 1.4 * (noted and LESSER[sense] >= LESSER["close"])
    if sense == "creative" and not deed.by_name:
        # Handling the scenery is often colour, unless it is done to a foe.
        telling = any_is(deed.words, "FOE") and not any_is(deed.words, "WEAPON", "SPELL")
        return OUTRIGHT - 0.4 * prose if telling else 2.1
    # Nets, glances and iron are cast too.
    if sense == "cast" and prose and verb.is_("cast") and not any_is(deed.words, *_MAGIC):
        return COLOUR
    if not deed.plain:
        hostile = sense in (*BLOWS, "cast") and (
            deed.grounded or deed.length > 1 or any_is(deed.words[1:3], "at")
        )
        return COLOUR + 0.95 * hostile
    # "She gives ground, fighting as she goes."
    if "-ing" in verb.tags and "," in deed.clause.links and not (deed.by_name or deed.grounded):
        return COLOUR
    if deed.purpose and sense in BLOWS and not deed.by_name:
        return OUTRIGHT - 0.4
    if not prose and len(deed.clause.words) > 1 and not deed.clause.aside:
        return OUTRIGHT
    aimed = any_is(deed.words, "NAMED") and SENSES.get(sense, sense) in (*AIMED, "cast")
    # In prose, "it" and "the thing" are as often a door or a sword as a foe.
    unmoored = not (deed.by_name or aimed or any(word.gear for word in deed.words))
    scenic = unmoored and (verb.is_("-ing", "-ed") or sense in MANOEUVRES)
    return OUTRIGHT + prose * (deed.by_name + 0.5 * aimed - 0.4 * scenic) + 1.2 * noted
