"""Catches a target that the rest of the whisper speaks against, and asks instead."""

from itertools import pairwise

from bridge.combat.combatants import Combatant
from bridge.intents.aiming import PURPOSES
from bridge.intents.deeds import Deed
from bridge.intents.drafts import Draft, aimed, foe_in
from bridge.intents.parts import Part, any_link, deeds_in, words_in
from bridge.intents.spells import spell_called
from bridge.intents.targets import Found, Purpose, find, wielding
from bridge.intents.view import View
from bridge.intents.vocabulary.actions import AIMED
from bridge.intents.vocabulary.clues import TERSE
from bridge.intents.vocabulary.creatures import SIGNS
from bridge.intents.words import Word, any_is

_MOST_MENTIONS = 20
_TAKING = ("disarm", "sunder")
_ONWARD = ("AND", "WHILE", "SO")
_AT_HAND = ("overbear", "trip", "disarm", "bull_rush", "overrun", "sunder")


def checked(draft: Draft, deed: Deed, parts: list[Part], mentions: list[Word], view: View) -> Draft:
    if len(parts) > 1 and (labelled := _labelled(draft, parts, view)):
        return labelled
    if draft.doubt == "target":
        return _pointed_out(draft, deed, parts, mentions, view)
    own = foe_in(deed.words)
    if draft.options[0].action in _TAKING and not (draft.doubt or any_is(mentions, "NAMED")):
        draft = _at_its_holder(draft, deed, view)
    far_apart = len(words_in(parts)) > TERSE or parts[0].clause.sentence != deed.clause.sentence
    recalled = own and own.who and own.who.antecedents and draft.options[0].action == "attack"
    if far_apart or (recalled and all(each.sense == "gesture" for each in deeds_in(parts[:1]))):
        draft = _among_many(draft, deed, mentions, view)
    plan, target = draft.options[0], view.find(draft.options[0].target)
    if draft.doubt or plan.action not in (*AIMED, "cast") or plan.target in view.own_side:
        return draft
    foes = [word for word in mentions[:_MOST_MENTIONS] if "FOE" in word.tags]
    if not target:
        rivals = _left_unsaid(plan.spell, deed, foes, view)
        return aimed(plan, Found(rivals, len(rivals) == 1)) if rivals else draft
    rivals = _offered_too(parts, view) if any_link(parts, "OR") else []
    rivals = rivals or _added(target, draft, deed, parts, view)
    rivals = rivals or _said_twice(target, deed, parts, view)
    if not rivals and (rivals := _ruled_out(target, deed, parts, view)):
        near = [each for each in rivals if each in view.engaged and plan.action not in PURPOSES]
        return aimed(plan, Found(near if len(near) == 1 else [*rivals, target], len(near) == 1))
    rivals = rivals or _named_instead(target, plan.action, deed, foes, view)
    rivals = rivals or _shot_elsewhere(target, plan.action, deed, parts, foes, view)
    options = list({each.id: each for each in (*rivals, target)}.values()) if rivals else []
    return aimed(plan, Found(options, False)) if len(options) > 1 else draft


def _labelled(draft: Draft, parts: list[Part], view: View) -> Draft | None:
    """A closing "target: the wolf" outweighs the prose."""
    plan = draft.options[0]
    if plan.action not in AIMED or plan.more_targets or draft.doubt not in (None, "target"):
        return None
    said = (part.clause.words for part in parts[1:])
    labels = [words[1] for words in said if len(words) == 2 and words[0].text == "target"]
    meant = _fitting([word for word in labels[-1:] if word.tags >= {"FOE", "NAMED"}], view)
    return aimed(plan, Found(meant, True)) if len(meant) == 1 else None


def _pointed_out(
    draft: Draft, deed: Deed, parts: list[Part], mentions: list[Word], view: View
) -> Draft:
    """The deed leaves its target open, but the rest of the whisper aims at one foe or has one."""
    plan, own = draft.options[0], foe_in(deed.words)
    if plan.target in view.own_side or (own and own.who and own.who.plural):
        return draft
    foes = [word for word in mentions if word.is_("FOE") and _is_definite(word)][:_MOST_MENTIONS]
    pointed = [word for word in foes if word.is_("AIMED_AT")]
    meant = _fitting(pointed or foes, view, PURPOSES.get(plan.action, "melee"))
    if len(meant) != 1:
        # "The club rings off her helm, and she repays the man": he is the one with a club.
        taking = plan.action in _TAKING
        arms = [word for word in words_in(parts) if word.is_("WEAPON") and not word.is_("MY")]
        theirs = [
            word
            for word in arms[:_MOST_MENTIONS]
            if word.is_("THEIRS")
            or (taking and word.is_("MAYBE_THEIRS"))
            or (word.is_("THE") and (taking or not word.is_("MELEE", "RANGED")))
        ]
        pool = [
            each for each in meant or view.foes if any(each.id == it.target for it in draft.options)
        ]
        meant = next(filter(None, (wielding(word, pool) for word in theirs)), [])
    offered = [each for each in draft.options if [view.find(each.target)] == meant]
    return Draft(offered[:1]) if offered else draft


def _at_its_holder(draft: Draft, deed: Deed, view: View) -> Draft:
    """To "break that greataxe" is to aim at whoever has one."""
    prizes = (word for word in deed.words if word.tags >= {"WEAPON", "THE"})
    prize = next((word for word in prizes if not word.is_("MELEE", "RANGED")), None)
    holders = wielding(prize, view.foes) if prize else []
    if not holders or view.find(draft.options[0].target) in holders:
        return draft
    return aimed(draft.options[0], Found(holders, len(holders) == 1))


def _shot_elsewhere(
    target: Combatant, action: str, deed: Deed, parts: list[Part], foes: list[Word], view: View
) -> list[Combatant]:
    """Every foe, if a missile goes to the one in reach only because no other was made out."""
    if action not in ("shoot", "throw") or target not in view.engaged or target is view.targeted:
        return []
    if target in _fitting([word for word in foes if _is_definite(word)], view):
        return []
    aimed_off = any_is(deed.words, "at") and not foe_in(deed.words)
    return view.foes if aimed_off or len(words_in(parts)) > TERSE else []


def _among_many(draft: Draft, deed: Deed, mentions: list[Word], view: View) -> Draft:
    """A long post speaks of many foes, so one is taken for the target only if that is plain."""
    plan, target = draft.options[0], view.find(draft.options[0].target)
    foes = [word for word in mentions if word.is_("FOE") and _is_definite(word)][:_MOST_MENTIONS]
    if draft.doubt or not target or target.id in view.own_side or plan.more_targets:
        return draft
    is_object = any(word.is_("FOE") and word.is_("NAMED") for word in deed.words)
    if plan.action in AIMED and plan.action not in PURPOSES:
        if not view.engaged or target in view.engaged or "half_move" in plan.manner:
            return draft
        if is_object and plan.action != "attack":
            return draft
        # It cannot be struck from here, and another can.
        astray = not is_object and view.feet(view.actor, target) > view.actor.speed
        # Or the one in reach is spoken of too, and nothing is said of leaving it.
        astray = astray or (not is_object and view.engaged[0] in _fitting(foes, view, "melee"))
        settled = astray and len(view.engaged) == 1 and plan.action == "attack"
        return aimed(plan, Found(view.engaged + [target] * (not settled), settled))
    if is_object or foe_in(deed.words) or plan.action not in PURPOSES:
        return draft
    named = [(word, one) for word in foes if (one := find(word, view, "ranged").one)]
    pointed = {one.id: one for word, one in named if word.is_("AIMED_AT")}
    meant = pointed or {one.id: one for _, one in named}
    return aimed(plan, Found(list(meant.values()), len(meant) == 1)) if meant else draft


def _left_unsaid(name: str | None, deed: Deed, foes: list[Word], view: View) -> list[Combatant]:
    """Whom a harmful spell may be for, if the words point at somebody who is not made out."""
    listed = view.rules.spells.get(name or "")
    spell = listed or spell_called(name, view)
    if not spell or "foe" not in spell.target:
        return []
    single = [word for word in foes if word.who and not word.who.plural]
    if len(single) < len(foes) and (spell.area or not listed):
        return []
    somebody = ("FOE", "mr", "STRANGE", "UNKNOWN") if listed else ("FOE", "mr")
    pointed = any(
        word.is_("at", "on", "upon", "into") and after.is_(*somebody) and after.plain
        for word, after in pairwise(deed.words)
    )
    spoken_of = {id(word) for word in deed.clause.words}
    pointed = pointed or any(word.is_("AIMED_AT") or id(word) in spoken_of for word in single)
    named = _fitting([word for word in foes if word.is_("NAMED")], view) if listed else []
    return named or (view.foes if pointed else [])


def _offered_too(parts: list[Part], view: View) -> list[Combatant]:
    """The second of "shoot orc 1 or 2"."""
    bare = (part.clause for part in parts[1:] if len(part.clause.words) == 1)
    offered = [clause.words[0] for clause in bare if "OR" in clause.links]
    return _fitting([word for word in offered[:_MOST_MENTIONS] if word.is_("NAMED")], view)


def _added(
    target: Combatant, draft: Draft, deed: Deed, parts: list[Part], view: View
) -> list[Combatant]:
    """Another foe whose bare name ends a short order may be a correction or a fallback."""
    clause, deeds, _ = parts[-1]
    last = clause.words[-1]
    if clause is deed.clause or deeds or len(clause.words) > 3 or draft.options[0].more_targets:
        return []
    if len(words_in(parts)) > TERSE or not last.tags >= {"FOE", "NAMED"} or last.is_("SPARED"):
        return []
    if clause.has("NOT", "PREPOSITION", "-ing") or not clause.links.isdisjoint(_ONWARD):
        return []
    named = _fitting([last], view)
    return [] if target in named else named


def _said_twice(target: Combatant, deed: Deed, parts: list[Part], view: View) -> list[Combatant]:
    """In "shoot the troll. Fine, shoot the wolf", either may stand."""
    verb = deed.words[0].text
    if len(deeds_in(parts)) < 2:
        return []
    twins = [
        each
        for each in deeds_in(parts[:_MOST_MENTIONS])
        if each.plain and each.words[0].text == verb and each.clause.links.isdisjoint(_ONWARD)
    ]
    objects = (foe_in(each.words[:3]) for each in twins) if len(twins) > 1 else ()
    named = (find(word, view, "ranged").one for word in objects if word and word.is_("NAMED"))
    return [each for each in named if each and each is not target]


def _ruled_out(target: Combatant, deed: Deed, parts: list[Part], view: View) -> list[Combatant]:
    """Every other foe, after "not mine" or "forget the orc" has been said of this one."""
    for clause, *_ in parts[:_MOST_MENTIONS]:
        for word, after in pairwise(clause.words) if clause.has("NOT", "SPARED") else ():
            if not (word.is_("NOT") or after.is_("SPARED")) or after is foe_in(deed.words):
                continue
            if (after.is_("mine") and target in view.engaged) or (
                _is_definite(after) and _fitting([after], view) == [target]
            ):
                return [each for each in view.foes if each is not target]
    return []


def _named_instead(
    target: Combatant, action: str, deed: Deed, foes: list[Word], view: View
) -> list[Combatant]:
    """The foes that are named, if the target is only the one at hand and is not among them."""
    own = foe_in(deed.words)
    if own and own.who and ("NAMED" in own.tags or own.who.relation or own.who.qualities):
        return []
    # In "go through him to get at the shaman", he is the one in reach.
    unnamed = own and own.who and not own.who.antecedents
    if unnamed and action in _AT_HAND and target not in view.engaged:
        return view.engaged
    # Nobody charges a foe who is already in reach.
    if action == "charge" and target in view.engaged:
        return view.foes
    named = [word for word in foes if _is_definite(word)]
    fitting = _fitting(named, view)
    if any(word.who and target.id in (word.who.named or ()) for word in named) or target in fitting:
        return []
    reached = (each for each in fitting if view.feet(view.actor, each) <= view.actor.speed)
    return fitting if action in PURPOSES or any_is(named, "AIMED_AT") else list(reached)


def _is_definite(word: Word) -> bool:
    who = word.who
    if not who:
        return False
    looks = word.is_("THE", "ITS") and not who.plural and SIGNS.keys() & who.qualities
    return bool(word.is_("NAMED") or who.relation or looks)


def _fitting(words: list[Word], view: View, purpose: Purpose = "ranged") -> list[Combatant]:
    found = (each for word in words for each in find(word, view, purpose).candidates)
    return list({each.id: each for each in found}.values())
