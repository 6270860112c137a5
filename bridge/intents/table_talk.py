"""Drops the deeds that belong to the players' own world, or to a question about the rules."""

from bridge.intents.clauses import Clause
from bridge.intents.deeds import Deed
from bridge.intents.parts import Part, narrates, words_in
from bridge.intents.patterns import Patterns
from bridge.intents.vocabulary.actions import AIMED, SENSES
from bridge.intents.vocabulary.clues import DISCLAIMERS, SMALL_TALK, TERSE
from bridge.intents.vocabulary.grammar import DOUBTS
from bridge.intents.words import Word, any_is, word_at

_DOUBTS, _SMALL_TALK = Patterns(DOUBTS), Patterns(SMALL_TALK)
_DISCLAIMERS = Patterns(DISCLAIMERS)


def without_table_talk(parts: list[Part]) -> list[Part]:
    if _is_disclaimed(parts):
        return [Part(part.clause, [], off_table=True) for part in parts]
    off_table = {part.clause.sentence for part in parts if "OFF_TABLE" in part.clause.tags}
    # A sentence that tells what the character does is in the story, whatever "sheet" is in it.
    off_table -= {part.clause.sentence for part in parts if off_table and narrates(part)}
    kept = []
    for clause, deeds, _ in _without_requests(parts):
        if off_table and not narrates(Part(clause, deeds)):
            deeds = [deed for deed in deeds if not _is_errand(deed, clause.sentence in off_table)]
        aside = _is_small_talk(clause)
        kept.append(Part(clause, [] if aside else deeds, aside or clause.sentence in off_table))
    return kept


def _without_requests(parts: list[Part]) -> list[Part]:
    """Keeps what is asked leave for only where that is as good as an order."""
    if not any(part.clause.mood == "request" or "IF_SO" in part.clause.links for part in parts):
        return parts
    doubted = {part.clause.sentence for part in parts if _doubts(part)}
    confirmed = any("IF_SO" in part.clause.links and not _acts(part) for part in parts)
    stated = any(_acts(part) for part in parts if part.clause.mood == "statement")
    kept = []
    for clause, deeds, _ in parts:
        if clause.mood == "request" and not confirmed:
            refused = stated or clause.sentence in doubted
            labels = [deed for deed in deeds if stated and _is_a_label(deed)]
            deeds = labels if refused else [deed for deed in deeds if _is_specific(deed)]
        kept.append(Part(clause, [] if "IF_SO" in clause.links and confirmed else deeds))
    return kept


def is_plainly_talk(parts: list[Part]) -> bool:
    """Whether the grammar can say why this is no action, and has not just failed to see one."""
    words = words_in(parts)
    if all(word.is_("NUMBER", "UNIT", "GRAMMAR") for word in words) and any_is(words, "NUMBER"):
        return True
    if all(word.is_("INTERJECTION", "REMARK") for word in words):
        return True
    if _is_disclaimed(parts) or (any_is(words, "BY_THE_WAY") and len(parts) < 3):
        return True
    if any_is(words, "MELEE", "RANGED", "OWN_SPELL", "MY", "gets") or len(words) > TERSE:
        return False
    # "Odo, hit it!"
    advises = (words[0].is_("ALLY") and not any_is(words, "I")) or any_is(words[:2], "you_should")
    of_a_rule = words[0].is_("VERB", "SPELL") and word_at(words, 1).tags >= {"RULE_VERB", "-s"}
    if advises or of_a_rule or (len(parts) == 1 and _is_a_forecast(words)):
        return True
    general = any(word.is_("A", "ANY") and word.who for word in words)
    asks = ("question", "request") if general else ("question",)
    elsewhere = not any(word.is_("FOE") and word.is_("NAMED") for word in words)
    return all((part.off_table and elsewhere) or part.clause.mood in asks for part in parts)


def _is_a_forecast(words: list[Word]) -> bool:
    """Like "that orc hits hard" and "the troll is going to charge"."""
    acts = any(word.is_("VERB") and not word.is_("get", "-ed", "-ing") for word in words[1:6])
    return words[0].is_("FOE") and any_is(words[1:2], "-s", "is", "will") and acts


def _is_disclaimed(parts: list[Part]) -> bool:
    """Like "not declaring yet", unless "I" or the character is said to do something even so."""
    return any(part.clause.says(_DISCLAIMERS) for part in parts) and not any(
        _acts(part) and (narrates(part) or part.clause.words[0].is_("I", "this_round", "for_now"))
        for part in parts
        if part.clause.mood == "statement"
    )


def _is_small_talk(clause: Clause) -> bool:
    opens = not clause.links.isdisjoint({"STOP", "PAUSE", "SO"}) and not clause.is_condition
    return (
        opens
        and _SMALL_TALK.at(clause.words, clause.first_past("INTERJECTION", "just")) is not None
    )


def _acts(part: Part) -> bool:
    return any(deed.plain and deed.sense != "same" and not deed.refused for deed in part.deeds)


def _doubts(part: Part) -> bool:
    clause = part.clause
    hedged = not clause.links.isdisjoint({"WHILE", "OR"}) or clause.is_condition
    return clause.mood == "request" and (hedged or clause.says(_DOUBTS))


def _is_a_label(deed: Deed) -> bool:
    """Like "overbear, I guess?" after the character's doings have been told."""
    said = [word for word in deed.clause.words if not word.is_("INTERJECTION")]
    return deed.by_name and len(said) <= deed.length and deed.words[0].plain


def _is_specific(deed: Deed) -> bool:
    """Asking to "trip the wolf" is an order, and asking to "trip a wolf" is about the rules."""
    general = any(
        word.who and not word.who.relation and (word.is_("A", "ANY") or word.who.plural)
        for word in deed.words
    )
    needs_foe = SENSES.get(deed.sense, deed.sense) in AIMED
    return deed.plain and not general and (any_is(deed.words, "WHO", "HIS", "MY") or not needs_foe)


def _is_errand(deed: Deed, same_sentence: bool) -> bool:
    if any(word.is_("NAMED") and word.is_("FOE") for word in deed.words):
        return False
    if deed.plain and deed.words[0].is_("attack") and any_is(deed.words[:2], "FOE"):
        return False
    if deed.words[0].is_("-ed") or (same_sentence and deed.clause.has("would")):
        return True
    if any_is(deed.words, "OFF_TABLE"):
        return not (deed.plain and any(any(word.gear.values()) for word in deed.words[1:]))
    # Beside a headset or a phone, "it" is no foe.
    if same_sentence and deed.words[-1].is_("it") and deed.sense == "charge":
        return True
    obliged = deed.clause.has("need", "gotta", "have_to", "must")
    everyday = deed.sense in ("gesture", "creative", "move", "flee") or not deed.plain
    placed = deed.plain or any_is(deed.words, "FEET", "COMPASS", "ALLY")
    wanted = obliged and not any(word.gear for word in deed.words[1:])
    return (wanted or not deed.grounded) and (everyday or obliged) and (same_sentence or not placed)
