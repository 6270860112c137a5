"""Step 6: sorts the clauses into the plan, its fallback, and what waits for something to happen."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from bridge.intents.clauses import Clause
from bridge.intents.corrections import last_correction
from bridge.intents.parts import Part, any_link, deeds_in, foes_named, words_in
from bridge.intents.patterns import Patterns
from bridge.intents.vocabulary.clues import LESSER
from bridge.intents.vocabulary.details import AILS, EVENTS, FEASIBLE, GONE, SUFFERS
from bridge.intents.words import Word, any_is

EVENT_PATTERNS, _SUFFERS = Patterns(EVENTS), Patterns(SUFFERS)
SUFFERINGS = Patterns(f"{SUFFERS}, {AILS}")
_PRELUDES = {*LESSER, "creative"} - {"close", "sneak", "climb", "use"}
_BRANCHING = ("IF", "UNLESS", "UNTIL", "ELSE")
_AT_ONCE = ("the_moment", "the_instant", "the_second_that", "as_soon_as")
_NOT_BEFORE = ("only_when", "at_the_first_sign_of", "at_the_first_hint_of")
_GONE, _FEASIBLE, _LEAVING = Patterns(GONE), Patterns(FEASIBLE), Patterns(EVENTS["moves"])


@dataclass
class Branches:
    main: list[Part] = field(default_factory=list)
    fallback: list[Part] = field(default_factory=list)
    # What is to be done when `awaited` comes true.
    later: list[Part] = field(default_factory=list)
    awaited: list[Word] = field(default_factory=list)
    # What a correction took back. It still supplies whatever the correction leaves out.
    withdrawn: list[Part] = field(default_factory=list)
    # "Until it drops".
    lasting: bool = False


def branches_of(parts: list[Part]) -> Branches:
    cut = last_correction(parts) if len(parts) > 1 else 0
    if not any_link(parts, *_BRANCHING):
        return Branches(main=parts[cut:], withdrawn=parts[:cut])
    branches = Branches(withdrawn=parts[:cut])
    for _, sentence in groupby(parts[cut:], key=lambda part: part.clause.sentence):
        for limb in _limbs(list(sentence)):
            _place(limb, branches)
    if branches.later and any(deed.sense == "hold" for deed in deeds_in(branches.main)):
        branches.later += branches.main
    return branches


def _limbs(sentence: list[Part]) -> list[list[Part]]:
    """Split a sentence so that each condition stands with just what depends on it."""
    last_act = max((at for at, part in enumerate(sentence) if _says_what(part)), default=-1)
    limbs: list[list[Part]] = []
    for at, part in enumerate(sentence):
        clause = part.clause
        set_off = not clause.links.isdisjoint({"PAUSE", "OPEN", "AND", "OR"})
        following = sentence[at + 1].clause.links if at + 1 < len(sentence) else {"ELSE"}
        answered = at < last_act and following.isdisjoint({"ELSE", "OR", "IF", "CLOSE"})
        acted = bool(limbs) and bool(deeds_in(limbs[-1][-6:]))
        leads = (
            clause.is_condition and answered and (set_off or acted) and "UNTIL" not in clause.links
        )
        alternative = not clause.links.isdisjoint({"ELSE", "OR", "IF_SO"})
        continues = bool(limbs) and limbs[-1][-1].clause.is_condition and "OR" in clause.links
        # "Shoot the worg, troll if it's down": a bare name before a condition is its answer.
        answers = at and not part.deeds and len(clause.words) < 3
        answers = (
            answers and clause.words[-1].is_("NAMED", "FOE") and not clause.words[-1].is_("PRONOUN")
        )
        aims = acted or (at == 1 and sentence[0].clause.has("NAMED"))
        if answers and "IF" in following and not clause.is_condition and aims:
            alternative = True
        if acted and set_off and "IF" in following and not clause.is_condition:
            alternative = alternative or _turns_to_another(sentence[at - 1 : at + 2])
        # "Cast defensively if needed, sleep on the orcs."
        if acted and not set_off and clause.words[-1].is_("needed", "necessary", "required"):
            leads = False
        # "Hit it, and if it gets up, again."
        leads = leads or (acted and clause.is_condition and clause.links >= {"and", ","})
        if not limbs or leads or (alternative and not (continues and len(limbs[-1]) == 1)):
            limbs.append([])
        limbs[-1].append(part)
    return limbs


def _turns_to_another(parts: list[Part]) -> bool:
    """Like "shoot orc 1, switch to the wolf if he drops"."""
    first, second, condition = (part.clause for part in parts)
    before, after = foes_named(first.words), foes_named(second.words)
    return bool(before and after) and before.isdisjoint(after) and _kind(condition) == "gone"


def _says_what(part: Part) -> bool:
    words = part.clause.words
    return bool(part.deeds) or (not part.clause.is_condition and any_is(words[:2], "FOE"))


def _place(limb: list[Part], branches: Branches) -> None:
    conditions = [part.clause for part in limb if part.clause.is_condition]
    rest = [part for part in limb if not part.clause.is_condition]
    links = limb[0].clause.links
    has_plan = any(deed.sense not in ("gesture", "hold") for deed in deeds_in(branches.main))
    kind = _kind(conditions[0]) if conditions else None
    kind = _with_no_plan(conditions[0]) if kind == "gone" and not has_plan else kind
    waits = any(deed.sense == "hold" for deed in deeds_in(rest) + deeds_in(branches.main[-6:]))
    if conditions and "UNTIL" in conditions[0].links and _is_put_off(rest):
        waits, rest = True, [_affirmed(part) for part in rest]
    if (
        kind in ("event", "fine")
        and not waits
        and _is_about_the_target(conditions[0], rest, branches)
    ):
        kind = "gone"
    if kind == "gone" and not branches.main and "UNLESS" not in conditions[0].links:
        rest = _without_the_plan(limb, branches)
    if conditions and "UNTIL" in conditions[0].links and not waits:
        branches.lasting = True
        cut = len(rest) - _ends_with_the_next_foe(limb)
        branches.main += rest[:cut]
        branches.fallback += rest[cut:]
    elif "ELSE" in links and branches.later and not has_plan and not conditions:
        branches.fallback += rest
    elif conditions and (waits or (kind == "event" and not _has_major(branches.main))):
        branches.later += rest
        branches.awaited = branches.awaited or _awaited(limb)
    elif kind == "gone" and "UNLESS" in conditions[0].links:
        branches.main += rest
    elif kind == "gone" or (("ELSE" in links or (conditions and "OR" in links)) and has_plan):
        taken = bool(branches.fallback) and kind != "gone" and not has_plan
        (branches.main if taken else branches.fallback).extend(rest)
    elif kind == "event":
        branches.later += rest
        branches.awaited = branches.awaited or conditions[0].words
    elif ("ELSE" in links and branches.later) or (
        conditions and _has_major(branches.main) and not (branches.fallback or _asks_leave(limb))
    ):
        branches.fallback += rest
    elif not (conditions and _has_major(branches.main)) or _asks_leave(limb):
        branches.main += _split_at_unless(limb, branches)


def _ends_with_the_next_foe(parts: list[Part]) -> bool:
    """Like "shoot the shaman until he drops, then the wolf"."""
    last = parts[-1].clause
    return len(parts) > 1 and len(last.words) == 1 and "then" in last.links and last.has("FOE")


def _without_the_plan(limb: list[Part], branches: Branches) -> list[Part]:
    """Takes the plan from "shoot it, if it is dead, flee" and "shoot it, flee if it is dead"."""
    at = next(at for at, part in enumerate(limb) if part.clause.is_condition)
    after = [part for part in limb[at:] if not part.clause.is_condition]
    cut = at if after else at - 1
    branches.main += limb[: max(cut, 0)]
    return limb[max(cut, 0) : at] + after


def _with_no_plan(condition: Clause) -> str:
    """The kind of a condition that sounds as if a plan were gone, where there is none yet."""
    if condition.says(_LEAVING):
        # "Trample him if he will not move."
        return "fine" if condition.has("not") else "event"
    if "when" in condition.links:
        return "event" if condition.says(_GONE) else "fine"
    return "gone"


def _is_put_off(parts: list[Part]) -> bool:
    """Like "do not shoot until" and "keep the web back until"."""
    words = words_in(parts[:1])
    kept = any_is(words, "keep") and any_is(words, "back")
    refused = any(deed.refused for part in parts[:1] for deed in part.deeds)
    return (
        kept
        or any_is(words[:2], "hang")
        or (refused and any_is(words, "not") and not any_is(words, "stop", "quit"))
    )


def _affirmed(part: Part) -> Part:
    return part._replace(deeds=[replace(deed, refused=False) for deed in part.deeds])


def _is_about_the_target(condition: Clause, rest: list[Part], branches: Branches) -> bool:
    """Whatever happens in "shoot the wolf, if it croaks, the troll", the troll comes second."""
    if "if" not in condition.links or foes_named(condition.words):
        return False
    first, second = foes_named(words_in(branches.main)), foes_named(words_in(rest))
    another = bool(first and second) and first.isdisjoint(second)
    if condition.says(_FEASIBLE):
        return False
    return another and condition.has("PRONOUN", "he", "she", "that", "ALLY", "ANY")


def _has_major(parts: list[Part]) -> bool:
    return any(
        (deed.plain or deed.length > 1) and deed.sense not in (*_PRELUDES, "hold")
        for deed in deeds_in(parts)
    )


def _asks_leave(limb: list[Part]) -> bool:
    """Like "(a back attack, if you allow it)", where the condition is an afterthought."""
    conditions = [part.clause for part in limb[1:] if part.clause.is_condition]
    return any(
        _takes_for_granted(each) or any_is(each.words, "you", "allowed", "possible", "god", "luck")
        for each in conditions
    )


def _split_at_unless(limb: list[Part], branches: Branches) -> list[Part]:
    """In "shoot it unless it's dead, then the ogre", what follows is the fallback."""
    for at, part in enumerate(limb):
        if "UNLESS" in part.clause.links and at:
            branches.fallback += limb[at + 1 :]
            return limb[:at]
    return [part for part in limb if not part.clause.is_condition]


def _awaited(limb: list[Part]) -> list[Word]:
    """Its first condition, with the "anything" of "hit anything that moves"."""
    at, condition = next((at, it.clause) for at, it in enumerate(limb) if it.clause.is_condition)
    if "RELATIVE" in condition.links and at:
        return [limb[at - 1].clause.words[-1], *condition.words]
    return condition.words


def _is_a_state(words: list[Word]) -> bool:
    return any(word.is_("STATIVE", "'s") and not word.is_("take") for word in words[:3])


def _takes_for_granted(condition: Clause) -> bool:
    return not condition.links.isdisjoint({"assuming", "provided", "as_long_as", "so_long_as"})


def _is_awaited(condition: Clause) -> bool:
    """Whether its link alone says that something is waited for."""
    links, subject = condition.links, condition.words[0]
    at_once = not links.isdisjoint(_AT_ONCE) and subject.is_("FOE", "they", "he", "she")
    gathering = not links.isdisjoint({"when", "once"}) and subject.is_("they")
    gathering = gathering and not _is_a_state(condition.words)
    # "If Odo is hurt" asks how he is now, and "when Odo is hurt" waits for it.
    harm = _SUFFERS if "if" in links else SUFFERINGS
    suffers = subject.is_("ALLY", "ME", "I") and harm.at(condition.words, 1) is not None
    return at_once or gathering or suffers or not links.isdisjoint(_NOT_BEFORE)


def _kind(condition: Clause) -> str:
    """Whether it says that the plan is `gone`, that it is `fine`, or names an `event`."""
    words = condition.words
    negative = any_is(words, "not", "no", "unable", "never", "nobody", "nothing", "none")
    gone, feasible = _GONE.found_in(words), _FEASIBLE.found_in(words)
    if "UNLESS" in condition.links or (_takes_for_granted(condition) and not gone):
        return "fine"
    if _is_awaited(condition) and not gone:
        return "event"
    if gone and not (words[0].is_("i", "OWN_NAME") and any_is(words, "can")):
        return "fine" if negative else "gone"
    if negative:
        return "gone"
    if "when" in condition.links and any_is(words[:1], "FOE") and any_is(words[:2], "-s"):
        return "fine" if _is_a_state(words) else "event"
    if feasible or words[0].is_("i", "we", "you") or _is_a_state(words):
        return "fine"
    happens = any_is(words, "-s") or EVENT_PATTERNS.found_in(words)
    return "event" if happens else "fine"
