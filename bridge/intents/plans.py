"""Step 8: a deed and the words round it become a declaration, or the choices for a question."""

from itertools import takewhile

from msgspec.structs import replace

from bridge.combat.declarations import Declaration
from bridge.intents import equipment, particulars
from bridge.intents.aiming import mentions_in, targeted
from bridge.intents.choosing import choose, detail_of
from bridge.intents.deeds import Deed, asserted, overlooked
from bridge.intents.doubts import is_talk, second_thoughts, with_doubts
from bridge.intents.drafts import Draft, aimed, foe_in
from bridge.intents.misaims import checked
from bridge.intents.parts import Part, deeds_in, words_in
from bridge.intents.repeats import repeated
from bridge.intents.spells import for_the_only_one, is_kindly, spell_of
from bridge.intents.targets import Found, find
from bridge.intents.view import View
from bridge.intents.vocabulary.actions import SENSES
from bridge.intents.words import NOTHING, Word, any_is

# What these deeds name is not what the action is done with, or to.
_ASIDE_FROM_IT = ("stow", "dodge", "evade", "retreat", "flee", "disengage")
_OUT_OF_USE = ("too", "useless", "lies", "past", "drop", "pack")
_OWN_GEAR = ("MELEE", "RANGED", "OWN_SPELL", "ITEM")
_MOST_RIVALS = 4


def draft(
    parts: list[Part], view: View, model: Declaration | None = None, but: str | None = None
) -> Draft | None:
    """What a branch declares. `model` supplies the action if it names only a target or weapon."""
    choice = choose(parts, view.rules.actions)
    deeds = choice.deeds
    if choice.faint and is_talk(parts, deeds[0]):
        return None
    if not deeds or (deeds[0].sense == "same" and (model or view.previous)):
        return repeated(parts, view, model or (view.previous if deeds else None), but)
    if deeds[0].sense == "same":
        attack = aimed(Declaration("attack"), find(foe_in(words_in(parts)), view, "melee"))
        # "Orc 1 again", of a foe in reach, needs no earlier plan.
        plain = (
            any_is(words_in(parts), "NAMED") and view.find(attack.options[0].target) in view.engaged
        )
        return Draft(attack.options, "same target" if attack.doubt else None if plain else "same")
    deeds = deeds + second_thoughts(choice, parts, view)
    drafts = [_of_deed(deed, parts, view, but) for deed in deeds[:_MOST_RIVALS]]
    if len(drafts) > 1 and (rivals := _between(drafts, deeds)):
        return rivals
    return with_doubts(_for_the_same(drafts[0], model, view), choice, parts, view)


def _between(drafts: list[Draft], deeds: list[Deed]) -> Draft | None:
    """A question, unless they all come to the same."""
    torn = any("OR" in deed.clause.links or deed.words[0].is_("ECHO") for deed in deeds)
    firsts = {each.options[0] for each in drafts}
    if len(firsts if torn else {(each.action, each.spell) for each in firsts}) == 1:
        return None
    options = [option for each in drafts for option in each.options[:3]]
    return Draft(options, "torn" if torn else "action")


def _for_the_same(draft: Draft, model: Declaration | None, view: View) -> Draft:
    """In "web the troll, no, sleep", the troll is still meant."""
    plan = draft.options[0]
    if not model or plan.target or draft.doubt or not plan.action == model.action == "cast":
        return draft
    alike = is_kindly(spell_of(plan, view)) == is_kindly(spell_of(model, view))
    for_one = (spell := spell_of(plan, view)) and spell.target not in ("self", "allies")
    return Draft([replace(plan, target=model.target)]) if alike and for_one else draft


def draft_as(action: str, parts: list[Part], view: View) -> Draft:
    """What the words would declare, if this were their action."""
    own = [deed for deed in deeds_in(parts) if SENSES.get(deed.sense, deed.sense) == action]
    stated = [part for part in parts if asserted(part.clause)] or parts
    own = own or [deed for part in stated for deed in overlooked(part.clause, action, view.rules)]
    if own:
        return _of_deed(max(own, key=detail_of), parts, view, None)
    telling: tuple[str, ...] = ("COMPASS", "ALLY") if action == "move" else ()
    if action == "use" and any_is(words_in(stated), "give", "feed", "pour", "administer"):
        telling = ("ALLY",)
    doing = sorted(stated, key=lambda part: (part.clause.has("STATIVE"), not part.deeds))
    things = [word for word in words_in(doing) if word.gear or word.is_(*telling)]
    deed = Deed(action, False, [NOTHING, *things[:9]], 1, stated[0].clause)
    return _of_deed(deed, parts, view, None)


def _of_deed(deed: Deed, parts: list[Part], view: View, but: str | None) -> Draft:
    others = [each for each in deeds_in(parts) if each.words is not deed.words]
    nearby, said = _words_near(deed, parts, others), words_in(parts)
    plan = equipment.equipped(_bare(deed, view), deed, nearby, view)
    if plan.action == "creative":
        foe = foe_in(deed.words)
        target = find(foe, view, "melee").one if foe else None
        return Draft([Declaration("creative", target.id if target else None)])
    plan = particulars.qualified(plan, deed, others, said, view)
    spells = equipment.spells_meant(deed, nearby, view) if plan.action == "cast" else []
    plan = replace(plan, spell=spells[0]) if spells else plan
    mentions = mentions_in(parts)
    result = targeted(plan, deed, nearby, mentions, view, but)
    if plan.action in ("cast", "use") and not (result.doubt or result.options[0].target):
        result = for_the_only_one(result.options[0], said, mentions, view)
    result = checked(result, deed, parts, mentions, view)
    if deed.sense == "heal" and len(said) == 1:
        result = aimed(plan, Found([view.actor, *view.allies], False))
    if plan.action == "cast" and len(spells) != 1:
        own = spells or [spell.name for spell in view.actor.spells]
        first = result.options[0] if result.options and not result.doubt else plan
        options = [replace(first, spell=spell) for spell in dict.fromkeys(own)]
        return Draft(options or [plan], "spell" if len(options) > 1 else None)
    return Draft([equipment.at_range(each, deed, view) for each in result.options], result.doubt)


def _bare(deed: Deed, view: View) -> Declaration:
    """The action alone."""
    sense = deed.sense
    leaving = sense in ("retreat", "flee")
    if leaving and not view.engaged and not any_is(deed.words, "melee", "combat"):
        return Declaration("move")
    walks_off = sense == "move" and view.engaged and any_is(deed.words, "away", "reach")
    if walks_off:
        return Declaration("disengage")
    aims = "aim" in deed.words[0].tags and not deed.clause.has("RANGED", "MISSILE")
    if aims and view.engaged and not any_is(deed.words, "NAMED"):
        return Declaration("attack")
    if sense == "heal" and not equipment.spells_meant(deed, [], view):
        return Declaration("use")
    return Declaration(SENSES.get(sense, sense))


def _sets_aside(part: Part) -> bool:
    """Like "the spear is too long" and "her bow lies in the mud"."""
    clause = part.clause
    return clause.has(*_OUT_OF_USE) and clause.has("WEAPON") and not clause.has("FOE")


def _words_near(deed: Deed, parts: list[Part], others: list[Deed]) -> list[Word]:
    """The rest of the branch that can fill the deed's gaps, the most telling first."""
    alone = len(parts) == 1 and parts[0].deeds and not others
    if alone and not deed.clause.has("NOT"):
        return deed.clause.words + [word for word in deed.clause.words if word.is_(*_OWN_GEAR)]
    stated = [
        part
        for part in parts
        if part.clause.mood != "question" and not part.clause.has("NOT", "OTHER_TIME")
    ]
    verbless = [
        part
        for part in stated
        if not part.deeds
        and (part.clause.has("target") or not part.clause.has("STATIVE", "-s", "-ed", "-ing"))
    ]
    action = SENSES.get(deed.sense, deed.sense)
    earlier = {
        id(each.words) for each in takewhile(lambda it: it.words is not deed.words, deeds_in(parts))
    }
    kin = sorted(
        (
            each
            for each in others
            if each.sense not in _ASIDE_FROM_IT
            and (each.sense != "move" or id(each.words) in earlier)
        ),
        key=lambda each: (SENSES.get(each.sense, each.sense) != action, each.sense == "gesture"),
    )
    lead_up = [] if deed.clause.has("NOT") else deed.clause.words
    at_hand = words_in([it for it in stated if it.clause.has(*_OWN_GEAR) and not _sets_aside(it)])
    gear = [word for word in at_hand if word.is_(*_OWN_GEAR)]
    # A spear that is lowered for a charge is not put away.
    stowed = (each for each in others if each.sense == "stow")
    stowed = (each for each in stowed if not (action == "charge" and each.words[0].is_("lower")))
    spent = {id(word) for each in stowed for word in each.words}
    # "Halberd, not sword", with no comma.
    chosen = [
        part.clause.words[0]
        for part in parts
        if "WEAPON" in part.clause.words[0].tags
        and any_is(part.clause.words[1:2], "NOT")
        and any_is(part.clause.words[2:3], "WEAPON")
    ]
    return [
        *chosen,
        *words_in(verbless),
        *(word for each in kin for word in each.words),
        *lead_up,
        *(word for word in gear if id(word) not in spent),
    ]
