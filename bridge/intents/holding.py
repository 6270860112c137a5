"""Held actions: "wait until it comes near, then shoot"."""

from itertools import dropwhile, pairwise

from msgspec.structs import replace

from bridge.combat.declarations import Declaration, Manner, Trigger
from bridge.intents.branches import SUFFERINGS, Branches
from bridge.intents.deeds import TERM_PATTERNS, Deed
from bridge.intents.drafts import Draft, foe_in
from bridge.intents.equipment import healing_spells, weapon_in
from bridge.intents.particulars import trigger_of
from bridge.intents.parts import deeds_in, words_in
from bridge.intents.patterns import Patterns
from bridge.intents.plans import draft
from bridge.intents.spells import is_kindly, spell_of
from bridge.intents.targets import find
from bridge.intents.view import View
from bridge.intents.vocabulary.actions import AIMED, MANOEUVRES
from bridge.intents.vocabulary.details import FOR_A_CHARGE, PAUSES
from bridge.intents.vocabulary.things import ENTANGLING
from bridge.intents.words import Word, any_is, word_at

# These only lead up to the waiting: "I draw my bow and step back. If it moves, I shoot."
_FOR_A_CHARGE = Patterns(FOR_A_CHARGE)
_PRELUDES = ("creative", "move", "use", "pass", "reload", "hide")


def held_action(branches: Branches, view: View) -> Draft | None:
    """None unless the whisper waits for something."""
    holds = [deed for deed in deeds_in(branches.main + branches.later) if deed.sense == "hold"]
    if not (holds or branches.later or branches.awaited):
        return None
    # "Whoever comes near gets it", "if it moves, the axe".
    armed = any_is(branches.awaited[-2:], "gets") or (
        branches.awaited and any(word.gear for word in words_in(branches.later))
    )
    if not (holds or deeds_in(branches.later) or armed) or "hold" not in view.rules.actions:
        return None
    now = draft(branches.main, view)
    later = draft(branches.later, view) or now
    if later and later.options[0].action == "set_weapon":
        return later
    if _is_beside_the_point(branches, holds, now, armed=bool(armed)):
        return None
    if not holds and not now and later and later.options[0].action == "creative":
        return later
    said = [word for deed in holds for word in deed.words]
    awaited = branches.awaited or [
        word for before, word in pairwise(said) if before.is_("after", "for") and word.who
    ]
    awaited = awaited[1:] if any_is(awaited[:1], "after") else awaited
    trigger = trigger_of(awaited, view) if awaited else _cue_in(holds)
    # "Sleep, and I place it when it goes off" waits for nothing that a foe does.
    if not holds and not now and later and trigger and _is_no_wait(trigger, awaited):
        return later._replace(settled=any_is(awaited, "it"))
    answer = list(dropwhile(lambda word: not word.is_("gets"), awaited[2:]))
    held = _readied(said, view) or _readied(words_in(branches.later) + answer, view)
    if later and (later.options[0].action not in _PRELUDES or not held):
        held = replace(later.options[0], target=None) if later.doubt else later.options[0]
    held = held and _armed(held, words_in(branches.main + branches.later), view)
    if held and trigger:
        held, trigger = _with_one_foe(held, trigger, awaited, branches, view)
    follows = trigger and trigger.event == "acts" and trigger.who in view.own_side
    delays = follows or any_is(said, "delay", "last") or (any_is(said, "after") and not held)
    manner: tuple[Manner, ...] = ("delay",) if delays else ()
    manner += ("charging",) if not delays and not trigger and _FOR_A_CHARGE.found_in(said) else ()
    hold = Declaration("hold", manner=manner, trigger=trigger, held=held)
    # "She waits until the rag is alight, and throws" may be no more than storytelling.
    told = bool(holds) and all(deed.words[0].text == "waits" for deed in holds)
    if told and held and trigger and (trigger.event == "other" or any_is(awaited, "ALLY")):
        return Draft([later.options[0] if later else held, hold], "action")
    if told and not held and trigger and trigger.event == "other":
        return Draft([hold, Declaration("creative")], "torn")
    braces = any_is(words_in(branches.main + branches.later), "butt", "brace")
    if braces and "set_weapon" in view.rules.actions:
        return Draft([Declaration("set_weapon"), hold], "action")
    # The odds make too little of a condition that names no foe.
    return Draft([hold], settled=bool(held and SUFFERINGS.at(awaited, 1)))


def _is_beside_the_point(
    branches: Branches, holds: list[Deed], now: Draft | None, *, armed: bool
) -> bool:
    """Whether the waiting only colours what is done now, or nothing is waited to be done."""
    main, later = deeds_in(branches.main), deeds_in(branches.later)
    acts_now = now is not None and now.options[0].action not in _PRELUDES
    if armed or any(deed.plain for deed in later):
        acts_now = acts_now and any(deed.plain or any_is(deed.words, "FOE") for deed in main)
    if holds and all(deed.words[0].is_("-ing") for deed in holds):
        named = any(deed.by_name and deed.sense != "hold" for deed in main)
        peaceful = now and now.options[0].action not in (*AIMED, "cast")
        if _is_noted(branches) or (peaceful and (acts_now or named) and not branches.awaited):
            return True
    # "She waits for half a breath, and shoots."
    if acts_now and holds and not branches.awaited and all(map(_is_a_pause, holds)):
        return True
    if any(deed.plain for deed in holds) or (holds and branches.awaited):
        return False
    only_colour = not (armed or any(deed.plain or deed.grounded for deed in later))
    waits = holds or any_is(branches.awaited[:1], "ANY")
    return acts_now or (only_colour and (now is not None or not waits))


def _cue_in(holds: list[Deed]) -> Trigger | None:
    """Like "wait for the signal", which only the table can tell has come."""
    waits = (deed.words for deed in holds if deed.words[0].is_("wait"))
    cued = any(any_is(words[1:2], "for", "on") and not any_is(words, "FOE") for words in waits)
    return Trigger("other") if cued else None


def _is_no_wait(trigger: Trigger, awaited: list[Word]) -> bool:
    nobody = not any(word.who and not word.is_("it") for word in awaited)
    return (
        trigger.event in ("other", "acts") and nobody and not any_is(awaited[:1], "THING", "they")
    )


def _is_noted(branches: Branches) -> bool:
    """Whether a bracket at the end gives the name of another action and nothing else."""
    clause, deeds, _ = (branches.main or branches.later)[-1]
    named = any(deed.by_name and deed.sense not in ("hold", "cast") for deed in deeds)
    return named and clause.aside and len(clause.words) == 1


def _is_a_pause(deed: Deed) -> bool:
    return deed.words[0].is_("wait") and any_is(deed.words, *PAUSES.split())


def _readied(said: list[Word], view: View) -> Declaration | None:
    """The action that "ready my crossbow", "ready a trip" or "hold my attack" implies."""
    plan = _kind_readied(said, view)
    foe = foe_in(said)
    named = foe and foe.is_("NAMED") and not foe.is_("ANY")
    target = find(foe, view, "ranged").one if named else None
    return replace(plan, target=target.id) if plan and target else plan


def _kind_readied(said: list[Word], view: View) -> Declaration | None:
    terms = TERM_PATTERNS.among(said[:4])
    term = next(
        (
            each.key
            for each in terms
            if not any_is(said[: each.start], "PREPOSITION", "versus") and each.start
        ),
        None,
    )
    if term in (*MANOEUVRES, "charge") and term in view.rules.actions:
        return Declaration(term)
    if net := next((each for each in ENTANGLING if any_is(said, each)), None):
        return Declaration(net, weapon=weapon_in(said, view)) if net in view.rules.actions else None
    if flask := next((word for word in said if word.is_("FLASK") and word.gear["ITEM"]), None):
        return Declaration("throw", item=flask.gear["ITEM"][0])
    spell = next((word.gear["SPELL"][0] for word in said if word.gear.get("SPELL")), None)
    if spell:
        return Declaration("cast", spell=spell)
    if any_is(said, "heal", "cure") and (healing := healing_spells(view)):
        return Declaration("cast", spell=healing[0])
    name = weapon_in(said, view)
    weapon = view.actor.weapon(name)
    if any_is(said, "shot", "fire") or (weapon and not weapon.melee):
        return Declaration("shoot", weapon=name)
    return Declaration("attack", weapon=name) if name or any_is(said, "attack", "swing") else None


def _armed(held: Declaration, words: list[Word], view: View) -> Declaration:
    """In "bow drawn. If it moves, I shoot", the weapon is named apart from the deed."""
    if held.weapon or held.action not in ("attack", "shoot"):
        return held
    kind = "MELEE" if held.action == "attack" else "RANGED"
    return replace(held, weapon=weapon_in([word for word in words if word.is_(kind)], view))


def about_its_target(trigger: Trigger, awaited: list[Word], held: Declaration) -> Trigger:
    """In "heal Odo the moment he falls", he is the one who is watched."""
    pronoun = any_is(awaited[:1], "he", "she", "it")
    return replace(trigger, who=held.target) if pronoun else trigger


def _with_one_foe(
    held: Declaration, trigger: Trigger, awaited: list[Word], branches: Branches, view: View
) -> tuple[Declaration, Trigger]:
    """There is just one in "shoot the shaman if he casts" and "if the ogre moves, hit it"."""
    said = words_in(branches.later or branches.main)
    named = (word for word in said if word.is_("NAMED") and word.is_("FOE"))
    if held.target in view.own_side or any(word is not word_at(awaited, 0) for word in named):
        return held, about_its_target(trigger, awaited, held)
    if held.action in AIMED and any_is(awaited[:1], "he", "she") and not trigger.who:
        sole = view.engaged[0].id if len(view.engaged) == 1 and held.action != "shoot" else None
        return replace(held, target=held.target or sole), replace(trigger, who=held.target or sole)
    friendly = trigger.who in view.own_side
    if held.action == "cast" and trigger.who and not held.target:
        fitting = is_kindly(spell_of(held, view)) == friendly
        return replace(held, target=trigger.who if fitting else None), trigger
    # Nobody heals "whoever drops" of the foes, and the rules watch only for those.
    if trigger.event == "falls" and not trigger.who and is_kindly(spell_of(held, view)):
        return held, Trigger("other")
    if held.action in AIMED and not friendly:
        return replace(held, target=trigger.who), trigger
    return held, trigger
