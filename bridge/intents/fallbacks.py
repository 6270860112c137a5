"""What is done if the first plan fails: "attack the orc, if it's dead charge the troll"."""

from msgspec.structs import replace

from bridge.combat.declarations import Declaration
from bridge.intents.branches import Branches
from bridge.intents.deeds import Deed
from bridge.intents.drafts import Draft, foe_in, foes_in
from bridge.intents.parts import Part, deeds_in, words_in
from bridge.intents.plans import draft
from bridge.intents.repeats import repeated
from bridge.intents.spells import is_kindly, spell_of
from bridge.intents.view import View
from bridge.intents.vocabulary.actions import AIMED
from bridge.intents.words import any_is


def with_fallbacks(main: Draft, branches: Branches, view: View) -> Draft:
    if not branches.fallback or not (branches.main or branches.later or main.borrowed):
        return main
    options = [_with_fallback(each, branches, view) for each in main.options[:9]]
    # A fallback that names a foe is too plainly meant to be dropped without a word.
    named = any_is(foes_in(words_in(branches.fallback)), "NAMED")
    lost = named and options[0].target and not options[0].fallback
    return Draft(options, main.doubt or ("sure" if lost else None))


def from_the_fallback(branches: Branches, view: View) -> Draft | None:
    """The first plan, where only the fallback has a verb."""
    alone = draft(branches.fallback, view) if deeds_in(branches.fallback) else None
    if not alone:
        return None
    # "Orc 1 first, if he's dead hit orc 2."
    model = alone.options[0]
    model = model if model.action in ("attack", "shoot", "cast") else Declaration("attack")
    first = draft(branches.main, view, model)
    if first and model.action == "shoot" and view.find(first.options[0].target) in view.engaged:
        first = draft(branches.main, view, Declaration("attack"))
    if first:
        return first
    # "If it's dead, charge the ogre", sent after the plan that it belongs to.
    if view.previous:
        return Draft([view.previous], borrowed=True)
    return Draft(alone.options, alone.doubt or "sure")


def _only_turns_aside(parts: list[Part], model: Declaration) -> bool:
    """Like "put it on the wolf" and "the wolf gets it": the same action, at another foe."""
    words, deeds = words_in(parts), deeds_in(parts)
    if model.action not in (*AIMED, "cast") or not model.target:
        return False
    vague = all(_says_no_more(deed, model) for deed in deeds)
    other = any(not word.is_("PRONOUN") for word in foes_in(words))
    things = any(word.gear or word.tags >= {"THING", "NOUN"} for word in words)
    return vague and other and not things


def _says_no_more(deed: Deed, model: Declaration) -> bool:
    if model.action in ("shoot", "throw", "cast") and any_is(deed.words[1:2], "it"):
        return not deed.by_name or deed.sense == model.action
    if deed.sense == "move":
        return any_is(deed.words[1:2], "on", "onto") or any_is(deed.clause.words[:2], "attacks")
    if model.action in ("shoot", "throw", "cast") and deed.words[0].is_("hit"):
        return True
    if deed.sense == "strike":
        return not deed.plain or model.action in ("shoot", "throw", "cast")
    return deed.sense == "gesture" or deed.sense == model.action == "cast"


def _with_fallback(plan: Declaration, branches: Branches, view: View) -> Declaration:
    parts, model = branches.fallback, plan.held or plan
    # Nobody who says "heal Odo, or else attack the orc" means to heal the orc.
    helps = model.action == "cast" and is_kindly(spell_of(model, view))
    if _only_turns_aside(parts, model) and not helps:
        parts = [part._replace(deeds=[]) for part in parts]
        second = repeated(parts, view, model, plan.target)
    else:
        model = Declaration("attack") if helps and foe_in(words_in(parts)) else model
        second = draft(parts, view, model, but=plan.target)
        # "Disarm him, and if he is unarmed hit him."
        same = all(word.is_("him", "her") for word in foes_in(words_in(parts)))
        if second and same and foe_in(words_in(parts)) and second.options[0].action != model.action:
            second = Draft([replace(second.options[0], target=plan.target)])
    deeds = deeds_in(parts)
    idle = bool(deeds) and not any(deed.plain or deed.grounded for deed in deeds)
    if not second or idle or second.doubt not in (None, "target"):
        return plan
    # Who is "the nearest" by then is for the rules to say.
    foes = [word.who for word in words_in(branches.fallback) if word.who and word.is_("FOE")]
    open_ended = any(
        who.named is None and {"nearest", "any"}.intersection(who.qualities) for who in foes
    )
    fallback = second.options[0]
    if second.doubt or open_ended:
        fallback = replace(fallback, target=None)
    return replace(plan, fallback=fallback)
