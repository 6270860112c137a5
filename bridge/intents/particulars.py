"""The particulars of a declaration: weapon, spell, item, manner, pace, heading and trigger."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import cast

from msgspec.structs import replace

from bridge.combat.declarations import Declaration, Event, Heading, Manner, Pace, Trigger, Way
from bridge.combat.gear import Weapon
from bridge.combat.wording import squeezed
from bridge.intents.branches import EVENT_PATTERNS
from bridge.intents.deeds import Deed
from bridge.intents.patterns import Patterns
from bridge.intents.targets import find
from bridge.intents.view import View
from bridge.intents.vocabulary import details
from bridge.intents.vocabulary.actions import MANOEUVRES
from bridge.intents.vocabulary.clues import TERSE
from bridge.intents.vocabulary.things import BELONGINGS, ENTANGLING, LASHES
from bridge.intents.words import Word, any_is, tags_in, word_at

_MANNERS = {manner: Patterns(patterns) for manner, (_, patterns) in details.MANNERS.items()}
_PACES = {pace: Patterns(patterns) for pace, patterns in details.PACES.items()}
_EMPTY_HANDS = Patterns(details.EMPTY_HANDS)
_TWO_WEAPONS, _UNARMED = Patterns(details.TWO_WEAPONS), Patterns(details.UNARMED)
_AWAY, _TOWARD = Patterns(details.AWAY), Patterns(details.TOWARD)
_ARMED = ("attack", "shoot", "charge", "close", "reload", "set_weapon", "trip", "disarm", "sunder")
_MOVING = ("move", "close", "retreat", "sneak")
_WITH_A_MOVE = (
    "attack", "shoot", "throw", "cast", "use", "turn", "rebuke", "bolster", "channel",
    "total_defense", *MANOEUVRES,
)  # fmt: skip
_BY_SENSE: dict[str, Manner] = {
    "draw": "draw", "stow": "draw", "first_aid": "first_aid", "pick_up": "pick_up",
    "release": "release",
}  # fmt: skip


def weapon_in(words: list[Word], view: View) -> str | None:
    return next(iter(_weapons_in(words, view)), None)


def _said_exactly(words: list[Word]) -> list[str]:
    own = (word.gear["WEAPON"] for word in words if word.gear and word.is_("MELEE", "RANGED"))
    return [names[0] for names in own if len(names) == 1]


def _weapons_in(words: list[Word], view: View, said: Sequence[str] = ()) -> list[str]:
    """A loose word such as "blade" means one that is `said` elsewhere, or the one in hand."""
    names = []
    for at, word in enumerate(words):
        if not (meant := word.gear.get("WEAPON")):
            continue
        given_up = word_at(words, at - 1).is_("NOT", "from") or (
            word_at(words, at + 1).is_("for", "to") and word_at(words, at + 2).is_("WEAPON")
        )
        given_up = given_up or word_at(words, at + 1).is_("away", "sheathed", "stowed")
        # A weapon's name used as a verb, "club it", implies no weapon that the actor lacks.
        verb = not word.is_("NOUN") and word.is_("VERB") and word_at(words, at + 1).is_("WEAPON")
        wielded = word_at(words, at - 1).is_("with", "use", "draw") and not word.is_("THE", "A")
        lacked = not view.actor.weapon(meant[0]) and not wielded
        if not (word.is_("THEIRS") or given_up or verb or (lacked and not word.is_("MY"))):
            names.append(
                next(each for each in (*said, view.actor.in_hand, *meant) if each in meant)
            )
    return [name for name in names if name]


def _numbers(name: str | None, view: View) -> Weapon | None:
    return view.actor.weapon(name) or view.rules.weapons.get(name or "")


def equipped(plan: Declaration, deed: Deed, nearby: list[Word], view: View) -> Declaration:
    """With the weapon or item that the words name, and the action that follows from it."""
    action, own = plan.action, deed.words
    if action in ("disarm", "sunder"):
        plan = replace(plan, item=_prize(own))
        own = [word for before, word in pairwise(own) if before.is_("with", "use")]
        own += [word for word in deed.words[:1] if word.gear]
        own += [word for word in deed.words if not deed.words[0].text and word.is_("MELEE")]
        own += [word for word in deed.words + nearby if word.is_(*LASHES) and word.is_("RANGED")]
        nearby = [
            word
            for word in nearby
            if not word.is_("MISSILE", "RANGED")
            and not any(word is each for each in deed.words[:12])
        ]
    if action == "grapple" and _EMPTY_HANDS.found_in(deed.words + nearby):
        return replace(plan, weapon=next(iter(_fist(view)), None))
    items = [name for word in (*deed.words, *nearby) for name in word.gear.get("ITEM", ())]
    if action == "throw" or (action == "use" and deed.sense in ("use", "heal")):
        healing = [each.name for each in view.actor.items if each.spell and each.spell.healing]
        return replace(
            plan, item=next(iter(items or (healing if deed.sense == "heal" else [])), None)
        )
    if action in ENTANGLING:
        return replace(plan, weapon=_entangling(action, view))
    if action not in (*_ARMED, "use"):
        return plan
    first = _pair_in(deed.clause.words) if action == "attack" and deed.clause.has("and") else []
    # In "shiv him, short sword", the weapon that stands alone is the one that is meant.
    verb = any_is(own[:1], "VERB") and own[0].gear
    alone = [word for word in nearby[:1] if verb and word.is_("MELEE") and not word.is_("NOUN")]
    means = [word for way, word in pairwise(own) if way.is_("with", "use") and word.is_("MELEE")]
    said = _said_exactly(first + alone + means + own + nearby)
    weapons = _weapons_in(first + alone + means, view, said) + _weapons_in(own, view, said)
    weapons += _weapons_in(nearby, view, said)
    if deed.sense in ("attack", "charge", "shoot", "hurl", "reload") and len(set(weapons)) > 1:
        fitting = {name: _fits(_numbers(name, view), deed.sense) for name in set(weapons)}
        weapons.sort(key=lambda name: not fitting[name])
    weapons = weapons or _implied(action, deed.words, view)
    if not weapons or deed.sense in ("first_aid", "stow"):
        return plan
    weapon, numbers = weapons[0], _numbers(weapons[0], view)
    if action in ("attack", "shoot"):
        entangles = [each for each in ENTANGLING if each in weapon.lower().split()]
        if entangles and entangles[0] in view.rules.actions:
            action = entangles[0]
        elif numbers and not numbers.melee and _is_shot(numbers):
            action = "shoot"
    words = [*deed.words, *nearby]
    paired = _TWO_WEAPONS.found_in(words) or bool(_pair_in(words))
    spare = [
        each.name for each in view.actor.weapons if each.melee and "two_handed" not in each.traits
    ]
    second = next((name for name in (*weapons, *spare) if name != weapon), None)
    off_hand = second if paired and action in ("attack", "charge") else None
    return replace(plan, action=action, weapon=weapon, off_hand=off_hand)


def _entangling(kind: str, view: View) -> str | None:
    return next((each.name for each in view.actor.weapons if kind in each.name.lower()), None)


def _implied(action: str, words: list[Word], view: View) -> list[str]:
    """The weapon of a verb that names none: "lash it", "punch him", "dual wield"."""
    if words[0].is_("lash", "flog") and any_is(words[1:2], "FOE"):
        return [each.name for each in view.actor.weapons if _is_a_lash(each)]
    if action == "attack" and _UNARMED.found_in(words):
        return _fist(view)
    return [view.actor.in_hand] if view.actor.in_hand and _TWO_WEAPONS.found_in(words) else []


def _prize(words: list[Word]) -> str | None:
    """What is to be taken or broken, if it is not the foe's weapon."""
    theirs = (
        word for before, word in pairwise(words) if not before.is_("with") and not word.is_("MY")
    )
    return next((each for word in theirs for each in BELONGINGS if word.is_(each)), None)


def _pair_in(words: list[Word]) -> list[Word]:
    """Like "sword and dagger"."""
    joined = (
        at for at, (one, two) in enumerate(pairwise(words)) if one.is_("WEAPON") and two.is_("and")
    )
    return next((words[at : at + 3] for at in joined), [])


def _fist(view: View) -> list[str]:
    """A punch is not made with the sword in hand. Creatures have their own teeth and claws."""
    fists = [each for each in view.actor.weapons if "unarmed" in each.traits]
    usual = view.rules.weapons.get("unarmed") if view.actor.is_character else None
    return [each.name for each in (*fists, usual) if each][:1]


def _is_shot(weapon: Weapon) -> bool:
    return bool(weapon.range) and not _is_a_lash(weapon)


def _is_a_lash(weapon: Weapon) -> bool:
    return any(lash in weapon.name.lower() for lash in LASHES)


def _fits(weapon: Weapon | None, sense: str) -> bool:
    return weapon is not None and weapon.melee == (sense in ("attack", "charge", "hurl"))


def at_range(plan: Declaration, deed: Deed, view: View) -> Declaration:
    """To "attack" a distant foe with a bow in hand is to shoot."""
    if plan.action != "attack" or deed.sense != "strike" or "half_move" in plan.manner:
        return plan
    weapon = view.actor.weapon(plan.weapon or view.actor.in_hand)
    if not weapon or not _is_shot(weapon):
        return plan
    target = view.find(plan.target)
    feet = view.feet(view.actor, target) if target else 0
    thrown = plan.weapon and not plan.off_hand and view.actor.speed < feet < math.inf
    shoots = target not in view.engaged and (thrown or not weapon.melee)
    return replace(plan, action="shoot") if shoots else plan


def spells_meant(deed: Deed, nearby: list[Word], view: View) -> list[str]:
    for words, kind in (
        (deed.words, "SPELL"),
        (nearby, "SPELL"),
        (deed.words, "HINT"),
        (deed.words[:1], "ECHO"),
    ):
        # The first word of "burning a slot on sleep" is only part of a name.
        said = [word for word in words if word.gear.get(kind)]
        whole = [word for word in said if word.text == squeezed(word.gear[kind][0])]
        if said:
            return list((whole if whole and said[0].is_("-ing") else said)[0].gear[kind])
    if deed.sense == "heal" or any_is(deed.words, "heal", "cure"):
        return list(dict.fromkeys(spell.name for spell in view.actor.spells if spell.healing))
    return []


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
    manner += ["stand_first"] if "stand" in senses and action != "stand" else []
    manner += ["pick_up"] if "pick_up" in senses else []
    drops = any(each.sense == "stow" for each in others)
    manner += ["two_hands"] if action == "grapple" and drops else []
    manner += ["charging"] if "charge" in senses and action in MANOEUVRES else []
    if action == "disengage":
        hasty = "flee" in {deed.sense, *senses} or "hasty" in manner
        manner = ["hasty"] if hasty and "fighting" not in manner else manner[-1:]
    moves = (each for each in others if each.sense in _MOVING)
    move = next((each for each in moves if each.plain or len(words) <= TERSE), None)
    heading = None
    if action in (*_MOVING, "disengage") and action != "close":
        heading = _heading(deed, [] if any_is(deed.words, "COMPASS") else others, view)
        if action == "move" and not (heading and (heading.of or heading.way != "away")):
            heading = _to_a_friend(words, view) or heading
    elif move and action in _WITH_A_MOVE and "step" not in manner:
        position = {id(word): at for at, word in enumerate(words)}
        after = position.get(id(move.words[0]), 0) > position.get(id(deed.words[0]), len(words))
        manner.append("move_after" if after else "half_move")
        heading = (
            _heading(move, [], view) if after or action not in ("attack", *MANOEUVRES) else None
        )
    used = [each for each in others if each.sense == "use" and action not in ("use", "throw")]
    items = [name for each in used for word in each.words for name in word.gear.get("ITEM", ())]
    return replace(
        plan,
        manner=tuple(dict.fromkeys(manner)),
        heading=heading,
        pace=_pace(plan, deed, words),
        item=plan.item or next(iter(items), None),
    )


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


def _feet_in(words: list[Word]) -> int | None:
    for word, unit in pairwise(words):
        if word.number is not None and unit.is_("FEET", "square"):
            return word.number * (5 if unit.is_("square") else 1)
    return None


def _heading(deed: Deed, others: list[Deed], view: View) -> Heading | None:
    words = deed.words + [word for each in others if each.sense == "move" for word in each.words]
    compass = next((tag[4:] for word in words for tag in word.tags if tag.startswith("way:")), None)
    creature = next((word for word in words if word.who), None)
    at = next((at for at, word in enumerate(words) if word is creature), 0)
    of = find(creature, view, "melee").one if creature else None
    way = compass
    if not way and creature and not word_at(words, at - 1).is_("from", "of", "past", "around"):
        way = "toward" if creature.is_("ALLY") or deed.sense not in ("flee", "retreat") else "away"
    if not way and (deed.sense in ("flee", "retreat") or _AWAY.found_in(words)):
        way = "away"
    way = way or ("toward" if _TOWARD.found_in(words) else None)
    feet = _feet_in(words)
    if not way and feet is None:
        return None
    return Heading(cast(Way | None, way), of.id if of and way and not compass else None, feet)


def _to_a_friend(words: list[Word], view: View) -> Heading | None:
    """Like "over to where Odo is" and "to the side of Odo"."""
    for at, word in enumerate(words):
        placed = word_at(words, at - 1).is_("to", "toward", "towards", "beside", "behind", "side")
        if word.is_("ALLY") and (placed or word_at(words, at - 2).is_("side")):
            friend = find(word, view, "help").one
            return Heading("toward", friend.id) if friend else None
    return None


def trigger_of(words: list[Word], view: View) -> Trigger:
    """What a held action waits for."""
    subject = next((word for word in words[:3] if word.who), None)
    who = find(subject, view, "ranged").one if subject and not subject.is_("ANY") else None
    found = {match.key for match in EVENT_PATTERNS.among(words)}
    seen = bool(subject) or any_is(words[:1], "he", "she", "they")
    event = next((each for each in details.EVENTS if each in found and seen), "other")
    if event == "other" and len(words) == 1 and who:
        event = "acts"
    feet = _feet_in(words) if event == "nears" else None
    return Trigger(cast(Event, event), who.id if who else None, feet)
