"""Step 9: a second opinion. The grammar's reading stands only if the odds bear it out."""

import math
from itertools import filterfalse

from msgspec.structs import replace

from bridge.combat.declarations import Declaration
from bridge.intents.branches import Branches
from bridge.intents.deeds import Deed
from bridge.intents.drafts import Draft
from bridge.intents.holding import about_its_target
from bridge.intents.odds import CHATTER, SCALES, VAGUE, Odds
from bridge.intents.particulars import trigger_of
from bridge.intents.parts import Part, any_link, deeds_in, narrates, words_in
from bridge.intents.plans import draft_as
from bridge.intents.signs import meant_of, signs_in
from bridge.intents.stance import RUN_UP
from bridge.intents.table_talk import is_plainly_talk
from bridge.intents.view import View
from bridge.intents.vocabulary.actions import AIMED, ALIKE, MANOEUVRES, SENSES
from bridge.intents.vocabulary.clues import TERSE
from bridge.intents.words import any_is

# An order of so few words, with a verb that names the action, leaves little to mistake.
_BARE = 5
# Where an order is avowed, as in "I attack the orc", this share of the odds of chatter is left.
_FOR_AN_AVOWAL = 0.05
# The least odds at which the grammar's action stands, and at which the odds' own is taken.
_TO_STAND, _TO_PREVAIL = 0.6, 0.75
# Prose has so many signs that the odds are surer of it than they should be.
_FOR_PROSE = 0.6
_TO_STAND_BY_NAME = 0.3
_TOO_VAGUE = 0.4
# The least odds of chatter: where it looks like talk, where the grammar has found nothing, and
# where it has found something faint.
_PLAINLY, _TALK, _TALK_ALL_THE_SAME = 0.3, 0.6, 0.8
# Or it is this many times as likely as any action.
_UNRIVALLED = 5
# Such odds outweigh whatever the grammar has against them.
_BEYOND_DOUBT = 0.95
# A creative action must be this many times as likely as talk.
_UNLIKE_TALK = 2
# A plan in one of these manners is told partly in the words of another action.
_TAKEN_IN = {"charging": "charge", "stand_first": "stand"}
_LEAVING = ("disengage", "retreat", "flee")
_BESIDE_A_MOVE = ("turn", "rebuke", "channel", "total_defense", "dodge")
# What a wait is most often for.
_KEPT_BACK = ("attack", "shoot", "throw", "cast", "turn", *MANOEUVRES)


def reviewed(
    draft: Draft | None, parts: list[Part], branches: Branches, view: View
) -> Draft | None:
    if not parts or (draft and _is_beyond_the_odds(draft)):
        return draft
    meant = meant_of(parts, branches)
    if draft and draft.doubt in (None, "target") and _is_bare(meant, branches):
        return draft
    sureness = _FOR_PROSE if len(words_in(parts)) > TERSE else 1
    odds = SCALES.odds_of(signs_in(meant, branches, view), view.rules.actions, sureness)
    if draft and any(map(_is_beyond_talk, deeds_in(meant))):
        odds = _favouring(CHATTER, odds, _FOR_AN_AVOWAL)
    if _is_talk(draft, odds, meant):
        return None
    if draft and odds[VAGUE] > _TOO_VAGUE:
        return draft._replace(doubt=draft.doubt or "sure")
    if draft and _stands(draft, odds, meant, view):
        return draft
    options = draft.options if draft else []
    # A fallback has no say in what comes first.
    second = {id(part.clause) for part in branches.fallback} if branches.main else set()
    meant = [part for part in meant if id(part.clause) not in second] or meant
    return _by_the_odds(options, odds, meant, view) or _asked(options, odds, meant, view)


def _is_beyond_the_odds(draft: Draft) -> bool:
    unweighed = draft.options[0].action not in SCALES.weighed
    return (
        unweighed
        or draft.borrowed
        or draft.settled
        or draft.doubt in ("same", "same target", "torn")
    )


def _is_bare(parts: list[Part], branches: Branches) -> bool:
    """One verb that names the action or has a foe for its object, with nothing to change it."""
    deeds, words = deeds_in(branches.main), words_in(branches.main)
    if branches.later or not all(map(_opens_with_its_deed, parts)):
        return False
    if len(deeds) != 1:
        return len(words) <= TERSE and _go_together(deeds)
    deed = deeds[0]
    # "Knock him out" is a set phrase and nothing else, but "shield up" may be a spell.
    if deed.plain and deed.length == len(words) > 1:
        return deed.by_name or not any_is(words, "SPELL", "HINT", "ECHO")
    if deed.sense == "strike" and _is_to_go_for(deed):
        return True
    # "Stab the orc with my dagger" says it three times over.
    armed = any_is(deed.words, "MELEE", "RANGED", "OWN_SPELL") and any_is(deed.words[1:2], "NAMED")
    if (deed.by_name or (armed and deed.plain and deed.length == 1)) and len(branches.main) == 1:
        return len(words) <= (TERSE if deed.grounded else 2)
    return len(words) <= _BARE and deed.plain and any_is(deed.words[1:2], "NAMED")


def _go_together(deeds: list[Deed]) -> bool:
    """Like "drop my sword and draw my bow" and "drink my potion and attack the orc".

    The odds would take such a pair for something else, or for its lesser half.
    """
    if [deed.sense for deed in deeds] == ["stow", "draw"]:
        return all(len(deed.words) == deed.length for deed in deeds)
    plain = [deed for deed in deeds if deed.plain]
    if any(deed.sense == "use" and any_is(deed.words[1:2], "potion") for deed in deeds):
        return any(map(_is_a_bare_blow, plain)) or any(it.sense in _LEAVING for it in plain)
    # "Turn undead, then move west."
    named = [deed for deed in plain if _is_a_rule(deed)]
    return len(deeds) == 2 and bool(named) and any(deed.sense == "move" for deed in plain)


def _is_a_rule(deed: Deed) -> bool:
    """One that goes with a move, in this game or, as a creative action, in the other."""
    turns = deed.words[0].is_("turn") and deed.length > 1
    return (deed.by_name or turns) and deed.sense in (*_BESIDE_A_MOVE, "creative")


def _is_a_bare_blow(deed: Deed) -> bool:
    is_aimed = SENSES.get(deed.sense, deed.sense) in AIMED
    return is_aimed and (len(deed.words) == 1 or deed.words[1].is_("FOE"))


def _is_to_go_for(deed: Deed) -> bool:
    """Like "go for orc 2", which names no action and yet is never anything but an attack."""
    verb, foe = deed.words[0], deed.words[-1]
    return len(deed.words) == deed.length == 3 and verb.is_("go") and foe.is_("NAMED")


def _favouring(action: str, odds: Odds, times: float) -> Odds:
    total = 1 + odds[action] * (times - 1) or 1
    return {each: share * (times if each == action else 1) / total for each, share in odds.items()}


def _stands(draft: Draft, odds: Odds, meant: list[Part], view: View) -> bool:
    plan = draft.options[0]
    if draft.doubt in ("action", "sure") or plan.action == "creative":
        return False
    # In melee, walking off and disengaging are not alike.
    leaves = plan.action in ("move", "disengage") and view.engaged
    own = (deed for deed in deeds_in(meant) if deed.sense == plan.action)
    named = any(deed.by_name or (deed.plain and deed.words[0].is_("OWN_SPELL")) for deed in own)
    least = _TO_STAND_BY_NAME if named else _TO_STAND
    return (odds[plan.action] if leaves else _support(plan, odds)) >= least


def _by_the_odds(
    options: list[Declaration], odds: Odds, meant: list[Part], view: View
) -> Draft | None:
    """The grammar is in doubt, has found no rule, or is not borne out. The odds may know better."""
    action = _likeliest(odds)
    fitting = [each for each in options if each.action == action]
    # The GM reads the words of a creative action, so it is enough that they are no mere talk.
    if fitting and action == "creative":
        unlike_talk = odds[action] > _UNLIKE_TALK * (odds[CHATTER] + odds[VAGUE])
        return Draft(fitting[:1]) if unlike_talk else None
    # A foe's name alone does not say what is done to it.
    if odds[action] < _TO_PREVAIL or len(words_in(meant)) < 2:
        return None
    sure = odds[action] >= _BEYOND_DOUBT
    if not (options or _may_be_an_order(meant, sure=sure)) or _is_contested(action, meant):
        return None
    if len(fitting) == 1 and action not in (*AIMED, "cast"):
        return Draft(fitting)
    if action == "hold":
        return _held(options, meant, view, sure=sure)
    found = draft_as(action, meant, view)
    plan = found.options[0]
    # The odds do not tell what is used, and a net that was only spoken of makes no shot a throw.
    strayed = plan.action in MANOEUVRES and plan.action != action
    return None if strayed or (action == "use" and not plan.item) else found


def _is_contested(action: str, meant: list[Part]) -> bool:
    """Whether the words give a reason against it that the odds cannot see."""
    said = {SENSES.get(deed.sense, deed.sense): deed for deed in deeds_in(meant) if deed.plain}
    if action in said or action == "hold":
        return False
    # A manoeuvre is often told in the words of a blow, which the odds then take it for.
    manoeuvre = action in ("attack", "shoot") and not said.keys().isdisjoint(MANOEUVRES)
    return manoeuvre or any(deed.by_name and deed.clause.aside for deed in said.values())


def _held(options: list[Declaration], meant: list[Part], view: View, *, sure: bool) -> Draft | None:
    """The grammar's action, kept back for the one condition that the whisper names."""
    conditions = [part.clause.words for part in meant if part.clause.is_condition]
    kept = [each for each in options if each.action in _KEPT_BACK]
    if len({(each.action, each.spell) for each in kept}) > 1:
        return None
    if not sure and (len(conditions) != 1 or not kept):
        return None
    trigger = trigger_of(conditions[0], view) if conditions else None
    held = next((each if len(kept) == 1 else replace(each, target=None) for each in kept), None)
    if held and trigger:
        trigger = about_its_target(trigger, conditions[0], held)
    return Draft([Declaration("hold", trigger=trigger, held=held)])


def _may_be_an_order(parts: list[Part], *, sure: bool) -> bool:
    """What is only asked, refused, put off or remarked on must not replace a plan."""
    if any(deed.refused for part in parts for deed in part.deeds):
        return False
    if is_plainly_talk(parts) and not (sure and any(part.off_table for part in parts)):
        return False
    if any(part.clause.mood != "statement" or part.clause.other_time for part in parts):
        return False
    remarks = any_is(words_in(parts), "STATIVE", "MUSING", "NOT", "you")
    return sure or not remarks or any(map(narrates, parts))


def _opens_with_its_deed(part: Part) -> bool:
    """Words before the verb can change its sense, as in "one charge from the wand"."""
    if not part.deeds:
        return not any(word.gear or word.is_("NAMED", "VERB", "NOT") for word in part.clause.words)
    lead_up = part.clause.words[: -len(part.deeds[0].words)] if len(part.deeds) == 1 else []
    return all(word.is_("I", "OWN_NAME", *RUN_UP) for word in lead_up)


def _is_talk(draft: Draft | None, odds: Odds, parts: list[Part]) -> bool:
    # "Is fireball too much? Doing it anyway."
    if any_link(parts, "IF_SO"):
        return False
    talk = odds[CHATTER]
    if draft and talk < _PLAINLY:
        return False
    if draft:
        faint = draft.doubt in ("action", "sure") or draft.options[0].action == "creative"
        said = any(deed.plain for deed in deeds_in(parts))
        if talk >= (_BEYOND_DOUBT if said or not faint else _TALK_ALL_THE_SAME):
            return True
        return faint and not said and talk >= _PLAINLY and is_plainly_talk(parts)
    # "Don't shoot the wolf!" has every sign of a shot.
    refuses = len(parts) == 1 and any(deed.refused for deed in parts[0].deeds)
    if refuses and [word.text for word in parts[0].clause.words[:2]] == ["do", "not"]:
        return True
    # Few words give weak odds, but "thx" has no rival.
    if talk >= _TALK or talk > _UNRIVALLED * max(odds[_likeliest(odds)], odds[VAGUE]):
        return True
    # "Do the thing" has the shape of a question, and a stunt or an order may speak of a cat.
    doubted = odds[VAGUE] + odds["creative"] >= _TO_STAND or any(part.off_table for part in parts)
    return (talk >= _PLAINLY or not doubted) and is_plainly_talk(parts)


def _is_beyond_talk(deed: Deed) -> bool:
    """Whatever else is said round "I attack the orc", that is an order."""
    return deed.plain and any_is(deed.clause.words[:3], "I") and deed.grounded


def _support(plan: Declaration, odds: Odds) -> float:
    alike = {plan.action}.union(*(each for each in ALIKE if plan.action in each))
    alike.update(_TAKEN_IN[manner] for manner in plan.manner if manner in _TAKEN_IN)
    return math.fsum(odds[action] for action in alike & odds.keys())


def _likeliest(odds: Odds) -> str:
    return max(filterfalse((CHATTER, VAGUE).__contains__, odds), key=odds.__getitem__)


def _asked(options: list[Declaration], odds: Odds, parts: list[Part], view: View) -> Draft:
    """A question that offers the likeliest action along with these."""
    likeliest = _likeliest(odds)
    if all(each.action != likeliest for each in options):
        rivals = draft_as(likeliest, parts, view).options[:3]
        options = list(dict.fromkeys([*options[:5], *rivals]))
    options = sorted(options, key=lambda each: each.action != likeliest)
    return Draft(options, "action" if len(options) > 1 else "sure")
