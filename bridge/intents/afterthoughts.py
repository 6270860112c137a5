"""A whisper that follows this round's declaration may add to it, change its weapon, or be talk."""

import re

from msgspec.structs import replace

from bridge.combat.declarations import Declaration
from bridge.intents.deeds import Deed
from bridge.intents.drafts import Draft
from bridge.intents.equipment import weapon_in
from bridge.intents.parts import Part, any_link, words_in
from bridge.intents.readings import Scene
from bridge.intents.view import View
from bridge.intents.vocabulary.clues import TERSE
from bridge.intents.words import any_is

_ADDS = re.compile(r"\W{0,3}(?:oh,? )?(?:and then|and also|and|then|also|plus)\b,?", re.IGNORECASE)
_LONGEST_ADDED_TO = 200
_ROUND_A_WEAPON = ("use", "with", "instead", "no", "sorry", "I", "LEAD", "make", "it", "that")
_WITH_A_WEAPON = ("attack", "shoot", "charge", "trip", "disarm", "sunder")


def joined(text: str, scene: Scene) -> str | None:
    """The declaration with this after it, if this opens like "then move back"."""
    earlier = scene.previous.words if scene.previous and scene.has_declared else ""
    link = _ADDS.match(text) if 0 < len(earlier) <= _LONGEST_ADDED_TO else None
    return f"{earlier.rstrip('.! ')}, and then{text[link.end() :]}" if link else None


def with_another_weapon(parts: list[Part], view: View) -> Draft | None:
    """Like "actually use my dagger", which leaves the action and its target as they are."""
    plan = view.previous
    if not (view.has_declared and plan and plan.action in _WITH_A_WEAPON):
        return None
    words = words_in(parts)
    rest = [word for word in words if not word.is_(*_ROUND_A_WEAPON)]
    asked = any(part.clause.mood != "statement" for part in parts)
    weapon = view.actor.weapon(weapon_in(rest, view)) if len(rest) == 1 and not asked else None
    if weapon is None or (plan.action == "shoot" and not weapon.range):
        return None
    action = "shoot" if plan.action in ("attack", "charge") and not weapon.melee else plan.action
    return Draft([replace(plan, action=action, weapon=weapon.name, off_hand=None)], borrowed=True)


def might_be_talk(draft: Draft, parts: list[Part]) -> bool:
    """Whether it is too unlike an order to take the place of one unasked."""
    words = words_in(parts)
    if draft.borrowed or draft.doubt or any_link(parts, "IF_SO"):
        return False
    # "Ready!"
    if [word.text for word in words] == ["ready"]:
        return True
    # "Odo, heal me."
    if len(parts) > 1 and len(parts[0].clause.words) == 1 and words[0].is_("ALLY"):
        return any_is(words, "me", "us", "you", "please")
    if _is_only_speech(draft.options[0], parts):
        return True
    if len(words) > TERSE:
        return False
    return not any(map(_is_an_order, (part for part in parts if _points_to_an_action(part))))


def _is_only_speech(plan: Declaration, parts: list[Part]) -> bool:
    verbs = [deed.words[0] for part in parts for deed in part.deeds[:1]]
    return plan.action == "creative" and all(verb.is_("SOCIAL") for verb in verbs)


def _points_to_an_action(part: Part) -> bool:
    return bool(part.deeds) or any(word.gear or word.who for word in part.clause.words)


def _is_an_order(part: Part) -> bool:
    """Unlike "could I shoot?", "I can heal him", "I have a potion" and "sleep never misses"."""
    clause = part.clause
    if clause.mood != "statement" or clause.is_condition:
        return False
    if not part.deeds:
        return not clause.has("STATIVE")
    return not _is_only_spoken_of(part.deeds[0])


def _is_only_spoken_of(deed: Deed) -> bool:
    before = (
        deed.clause.words[: -len(deed.words)] if deed.words[-1] is deed.clause.words[-1] else []
    )
    of_a_rule = deed.words[0].is_("SPELL") and any_is(deed.words[1:2], "always", "never")
    owns = deed.words[0].is_("have", "has", "got") and any_is(before, "I")
    return of_a_rule or owns or any_is(before, "can", "could", "have", "has", "got")
