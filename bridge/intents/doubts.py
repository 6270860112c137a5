"""Decides what a weak reading is worth: taken as it is, put as a question, or left as talk."""

from dataclasses import replace
from itertools import pairwise

from bridge.combat.declarations import Declaration
from bridge.intents.branches import Branches
from bridge.intents.choosing import Choice
from bridge.intents.clauses import Clause
from bridge.intents.deeds import Deed, asserted
from bridge.intents.drafts import Draft, aimed, foe_in
from bridge.intents.particulars import trigger_of
from bridge.intents.parts import Part, any_has, any_link, deeds_in, narrates, words_in
from bridge.intents.patterns import Patterns
from bridge.intents.targets import find
from bridge.intents.view import View
from bridge.intents.vocabulary.actions import BLOWS
from bridge.intents.vocabulary.clues import BEYOND_A_BLOW, BEYOND_A_MOVE, COLOUR, TALK, TERMS, TERSE
from bridge.intents.words import Word, any_is, word_at

_TALK = Patterns(TALK)
_RULES = Patterns({key: each for key, each in TERMS.items() if key not in (*BLOWS, "cast")})
_BEYOND_A_BLOW, _BEYOND_A_MOVE = Patterns(BEYOND_A_BLOW), Patterns(BEYOND_A_MOVE)
_HARMLESS = ("gesture", "move", "pass", "hide", "dodge")


def unplaced(branches: Branches, view: View) -> Draft | None:
    """No action was found. Unless the words have the marks of talk, ask."""
    parts = branches.main + branches.later + branches.fallback
    if any(part.off_table or part.clause.mood == "question" for part in parts):
        return None
    if len(parts) > 1 and all(word.is_("ALLY") for word in parts[0].clause.words):
        return None
    orders = [part for part in parts if _sounds_like_an_order(part)]
    words = words_in(orders)
    intends = any(one.is_("I") and lead.is_("will", "do") for one, lead in pairwise(words))
    intends = intends or (bool(words) and words[0].is_("do") and any_is(words[1:2], "NOUN", "ANY"))
    told = _is_a_story(parts) or any(narrates(part) for part in parts if asserted(part.clause))
    remarks = any_is(words_in(parts), "REMARK", "MUSING") or len(words_in(parts)) > TERSE
    if not (told or intends) and (not orders or (remarks and len(orders) < len(parts))):
        return None
    if not (told or any_is(words, "VERB", "LEAD", "NOUN", "WHO", "WEAPON", "ITEM", "SPELL")):
        return None
    trigger = trigger_of(branches.awaited, view) if branches.awaited else None
    waiting = [Declaration("hold", trigger=trigger)] if trigger else []
    options = [*waiting, *_guesses(words, view)]
    return Draft(options, "action" if len(options) > 1 else "sure")


def _sounds_like_an_order(part: Part) -> bool:
    words = part.clause.words
    if part.clause.mood != "statement" or part.clause.other_time or _others_act(words):
        return False
    doing = any(one.is_("am", "is") and two.is_("-ing", "gonna") for one, two in pairwise(words))
    doing = doing and words[0].is_("I") and not any_is(words, "NOT", "REMARK")
    return doing or not _is_remark(words)


def second_thoughts(choice: Choice, parts: list[Part], view: View) -> list[Deed]:
    """Other actions that the words hint at, where the chosen one is not called by its name."""
    deed = choice.deeds[0]
    prose = len(words_in(parts)) > TERSE
    if not (prose or deed.sense in ("move", "dodge") or (deed.sense in BLOWS and not deed.plain)):
        return []
    same = (each for each in deeds_in(parts) if each.sense == deed.sense)
    if len(choice.deeds) > 1 or any(each.by_name and each.sense != "move" for each in same):
        return []
    live = [part for part in parts if _may_be_meant(part)]
    taken = {id(word) for each in deeds_in(parts) for word in each.words[: each.length]}
    words = words_in(live)
    matches = [each for each in _RULES.among(words) if prose and words[each.start].plain]
    if deed.sense in BLOWS and not deed.plain:
        matches += _BEYOND_A_BLOW.among(words)
    elif deed.sense == "move":
        matches += _BEYOND_A_MOVE.among(words)
    theirs = {id(word) for owner, word in pairwise(words) if owner.is_("'s", "ITS", "WHO")}
    senses = [
        match.key
        for match in matches
        if (match.key, id(words[match.start]) in theirs) != ("charge", True)
        and id(words[match.start]) not in taken
    ]
    backs_off = deed.sense in ("move", "dodge") and view.engaged and any_is(words, "back")
    senses += ["disengage"] if backs_off and not deed.plain else []
    others = [each for each in dict.fromkeys(senses) if each != deed.sense]
    return [replace(deed, sense=each) for each in others if each in view.rules.actions]


def _may_be_meant(part: Part) -> bool:
    clause = part.clause
    unreal = clause.has("NOT", "would", "could", "was", "were") or clause.other_time
    return not (unreal or part.off_table or clause.mood == "question")


def _is_torn(parts: list[Part]) -> bool:
    if any(_trails_off(part.clause) for part in parts):
        return True
    if not any_has(parts, "either", "maybe"):
        return False
    offers = any_has(parts, "either") and any_link(parts, "OR")
    return offers or sum(part.clause.words[0].is_("maybe") for part in parts if part.deeds) > 1


def with_doubts(draft: Draft, choice: Choice, parts: list[Part], view: View) -> Draft:
    """The draft, or a question about it if it rests on too little."""
    deed, words = choice.deeds[0], words_in(parts)
    if _is_only_a_start(deed, parts):
        return Draft([*draft.options[:1], *_guesses(words, view)], "action")
    # In "carve it up, failing that charge", the charge is not the plan.
    second = "ELSE" in deed.clause.links and deed.clause is not parts[0].clause
    if _is_torn(parts) or (second and foe_in(parts[0].clause.words)):
        return Draft([*draft.options[:1], *_guesses(words, view)], "torn")
    if _is_also_refused(deed, parts):
        return Draft([*draft.options[:3], Declaration("creative")], "action")
    if deed.sense == "gesture" and not _is_clearly_done(parts):
        return Draft(draft.options, "sure")
    guessed = choice.faint and (choice.weight < COLOUR or len(words) > TERSE)
    measured = any_has(parts, "FEET", "COMPASS", "move")
    if guessed and deed.sense == "move" and len(words) > TERSE and not measured:
        return Draft([*draft.options[:1], Declaration("creative")], "sure")
    harmless = deed.sense in _HARMLESS or draft.options[0].action in ("use", "creative")
    if guessed and not harmless and not draft.doubt:
        return Draft([*draft.options, Declaration("creative")], "sure")
    return draft


def is_talk(parts: list[Part], deed: Deed) -> bool:
    """Whether a faint sign of an action is outweighed by signs of talk."""
    if _is_a_story(parts):
        return False
    words = words_in(parts)
    acts = [each for each in deeds_in(parts) if _is_in_the_story(each)]
    if parts[0].clause.words[0].is_("REMARK", "ALLY") and not any_is(words, "I", "will"):
        return deed.sense == "gesture"
    if not any(map(narrates, parts)) and parts[0].clause.mood == "question":
        return not acts
    if acts or any(map(narrates, parts)) or any_is(deed.clause.words[:1], "he", "she"):
        return False
    return any(part.off_table or part.clause.mood == "question" for part in parts) or (
        _TALK.found_in(deed.clause.words if deeds_in(parts) else words)
    )


def _trails_off(clause: Clause) -> bool:
    """Like "attack or something"."""
    return "OR" in clause.links and len(clause.words) == 1 and clause.words[0].is_("ANY")


def _is_also_refused(deed: Deed, parts: list[Part]) -> bool:
    """Like "fight defensively, no attacks"."""
    refusals = (each for part in parts for each in part.deeds if each.refused)
    bare = (each for each in refusals if len(each.clause.words) < 4 and not each.grounded)
    return deed.sense in BLOWS and any(each.sense == "strike" and each.length == 1 for each in bare)


def _is_clearly_done(parts: list[Part]) -> bool:
    """Whether a verb that no rule knows has the shape of an action all the same."""
    return any(
        deed.words[0].is_("VERB")
        or deed.clause.has("I", "try")
        or any_is(deed.words[1:3], "THE", "ITS", "NAMED")
        for deed in deeds_in(parts)
    )


def _is_a_story(parts: list[Part]) -> bool:
    """A long post about the character, with nothing in it of the players' own world."""
    words = words_in(parts)
    asides = any(part.off_table or part.clause.mood == "question" for part in parts)
    return len(words) > TERSE and any_is(words, "OWN_NAME") and not (asides or any_is(words, "you"))


def _is_in_the_story(deed: Deed) -> bool:
    return any_is(deed.words, "THING") or (deed.grounded and not any_is(deed.words, "FRIEND"))


def _is_only_a_start(deed: Deed, parts: list[Part]) -> bool:
    """Whether a move or a change of weapons leads up to something that was not understood."""
    words = words_in(parts)
    if deed.sense in ("draw", "stow", "pick_up"):
        return bool(foe_in(words))
    if deed.sense != "move":
        return False
    if word_at(deed.words, 1).is_("FOE") and deed.words[0].is_("move", "back"):
        return True
    then = [
        each for each in deeds_in(parts) if each.sense == "gesture" and "and" in each.clause.links
    ]
    if not deed.plain and any(
        each.clause.sentence == deed.clause.sentence and any_is(each.words, "it", "THING")
        for each in then
    ):
        return True
    leaves = any_is(words, "away", "back", "from", "NOT", "retreat")
    return not leaves and bool(foe_in(words)) and any_is(words, "MELEE", "straight", "to_hit")


def _is_remark(words: list[Word]) -> bool:
    return _TALK.found_in(words) and not any(word.text == "target" for word in words)


def _others_act(words: list[Word]) -> bool:
    return any(one.is_("WHO", "NOUN") and verb.is_("-s") for one, verb in pairwise(words))


def _guesses(words: list[Word], view: View) -> list[Declaration]:
    """What is usually done to the foe that the words speak of, or else something for the GM."""
    if not foe_in(words):
        return [Declaration("creative")]
    found = find(foe_in(words), view, "melee")
    near = all(each in view.engaged for each in found.candidates)
    actions = ("attack",) if near else ("shoot", "charge")
    options = [each for it in actions for each in aimed(Declaration(it), found).options[:3]]
    return [*options, Declaration("creative")]
