"""Step 4: the words fall into clauses, each knowing how it hangs on the one before."""

from dataclasses import dataclass, field
from typing import Literal

from bridge.intents.patterns import Patterns
from bridge.intents.vocabulary.grammar import CONFIRMATIONS, PAIRS, QUESTIONS, REQUESTS
from bridge.intents.words import Word, any_is, word_at

_OPENERS = Patterns({"question": QUESTIONS, "request": REQUESTS})
_PAIRS, _CONFIRMS = Patterns(PAIRS), Patterns(CONFIRMATIONS)
_ALSO_NOUNS = ("close", "back", "fire", "melee", "spell", "reach", "next")
_LOST = ("dead", "gone", "down", "already", "range", "sight")
_STATES = ("possible", "dead", "able", "blocked", "finished", "gone")
_MARKS = frozenset(",.;!?()")
_MAY_LINK = ("LINK", "should", "wait")
_CONDITIONAL = frozenset({"IF", "UNLESS", "UNTIL"})


@dataclass(slots=True)
class Clause:
    sentence: int
    # The tags of the punctuation and joining words before it.
    links: frozenset[str]
    # In brackets, or marked out of character.
    aside: bool
    words: list[Word] = field(default_factory=list)
    # It is about another round: "next round she will pop up and shoot".
    other_time: bool = False
    mood: Literal["statement", "request", "question"] = "statement"
    # Those of all its words, so that most questions about it need no walk through them.
    tags: set[str] = field(default_factory=set)

    @property
    def is_condition(self) -> bool:
        return not self.links.isdisjoint(_CONDITIONAL)

    def has(self, *tags: str) -> bool:
        return not self.tags.isdisjoint(tags)

    def first_past(self, *tags: str) -> int:
        """The index of its first word that has none of these tags, or else 0."""
        for at, word in enumerate(self.words):
            if word.tags.isdisjoint(tags):
                return at
        return 0

    def says(self, patterns: Patterns) -> bool:
        return not patterns.openers.isdisjoint(self.tags) and patterns.found_in(self.words)


def clauses_of(words: list[Word]) -> list[Clause]:
    clauses: list[Clause] = []
    links: set[str] = {"STOP"}
    asked: set[int] = set()
    sentence, aside = 0, False
    for at, word in enumerate(words):
        if clauses and "ELSE" in word.tags and _trails(words, at):
            clauses[-1].links |= {"ELSE"}
        elif word.text in _MARKS or (not word.tags.isdisjoint(_MAY_LINK) and _is_link(words, at)):
            # "Sound good?" asks for nothing but a nod.
            if "?" in word.tags and clauses and not _is_a_tag(clauses[-1]):
                asked.add(len(clauses) - 1)
            links = (links - _CONDITIONAL if "STOP" in word.tags else links) | word.tags
            links |= {"IF"} if "should" in word.tags else set()
            aside = "OPEN" in word.tags or (aside and not word.is_("CLOSE"))
            continue
        if not links and (word.who or words[at - 1].who or clauses[-1].is_condition):
            links = _unspoken_link(words, at, clauses[-1])
        if links:
            sentence += "STOP" in links
            clauses.append(Clause(sentence, frozenset(links), aside))
            links = set()
        clauses[-1].words.append(word)
        clauses[-1].tags |= word.tags
    if "IF_SO" in links and clauses:
        clauses[-1].links |= {"IF_SO"}
    # "The troll, I mean."
    if not links.isdisjoint({"i_mean", "i_meant"}) and clauses and len(clauses[-1].words) == 1:
        clauses[-1].links |= {"CORRECTION"} if clauses[-1].words[0].is_("NAMED") else set()
    _set_moods(clauses, asked and asked - _as_conditions(clauses, asked))
    _set_confirmations(clauses)
    _set_times(clauses)
    return clauses


def _trails(words: list[Word], at: int) -> bool:
    """Like "the wolf as backup", where the fallback comes before the word that marks it."""
    start = at - word_at(words, at - 1).is_("as")
    before, after = word_at(words, start - 1), word_at(words, at + 1)
    ends = not after.text or after.is_("STOP", "IF", "CLOSE")
    return ends and not before.is_("LINK") and not words[at].is_("if_not", "if_no", "else")


def _is_link(words: list[Word], at: int) -> bool:
    word, before, after = words[at], word_at(words, at - 1), word_at(words, at + 1)
    if "and" in word.tags:
        weapons = before.is_("WEAPON") and after.is_("WEAPON")
        paired = at > 0 and _PAIRS.at(words, at - 1)
        creatures = (
            before.is_("WHO")
            and after.is_("WHO", "myself")
            and not word_at(words, at + 2).is_("-s")
        )
        return not (weapons or creatures or paired)
    if "then" in word.tags and before.is_("by"):
        return bool(after.text) and not after.is_("LINK")
    if "so" in word.tags:
        return not before.is_("is", "are", "am", "was")
    if "never_mind" in word.tags:
        return not after.is_("WHO", "NOUN")
    if word.is_("as", "before"):
        return not before.is_("same")
    if "where" in word.tags and before.is_("stay", "remain", "stand", "ADVERB"):
        return False
    if word.is_("when", "where"):
        return not after.is_("is", "do", "can", "will", "are", "did", "would")
    if "should" in word.tags:
        return (not before.text or before.is_("LINK", "NAMED")) and after.is_(
            "WHO", "he", "she", "they"
        )
    if "actually" in word.tags:
        return not (before.is_("I", "LEAD", "STATIVE", "one") or after.is_("-s", "-ed"))
    if "once" in word.tags:
        return after.is_("WHO", "I", "THEY", "NUMBER")
    if "wait" in word.tags:
        # "Wait, ..." takes something back; "I wait" and "wait for" hold an action.
        opens = not before.text or before.is_("STOP", "PAUSE", "INTERJECTION", "CORRECTION")
        return opens and word.plain and not after.is_("for", "to", "IF", "UNTIL", "AND", "here")
    return "LINK" in word.tags


def _unspoken_link(words: list[Word], at: int, clause: Clause) -> set[str]:
    """Where a new clause begins with nothing to mark it."""
    word, before = words[at], words[at - 1]
    after = word_at(words, at + 1)
    # "Shoot it after Odo goes."
    if "after" in before.tags and word.is_("WHO") and after.is_("goes", "acts", "moves", "attacks"):
        return {"IF", "when"}
    if "WHO" in word.tags and "for" in before.tags and word_at(words, at - 2).is_("wait", "watch"):
        return {"UNTIL"}
    if clause.is_condition:
        asks = word.is_("do", "can", "will", "would") and after.is_("I", "THEY", "it", "that")
        return {"PAUSE"} if asks or _ends_condition(clause, word, before) else set()
    awaits = before.who and _awaited(before, word, after)
    return {"IF", "RELATIVE"} if awaits and not any_is(clause.words[-3:], "MUSING") else set()


def _awaited(creature: Word, word: Word, after: Word) -> bool:
    """Like "anyone who comes near", which is not here yet."""
    if not (creature.is_("ANY") or (creature.who and creature.who.ordinal == 1)):
        return False
    verb = after if word.is_("RELATIVE") else word
    coming = verb.is_("-s") or (word.is_("to") and after.is_("come", "get", "move", "step"))
    return coming and not verb.is_("STATIVE")


def _ends_condition(clause: Clause, word: Word, before: Word) -> bool:
    """In "if it moves I shoot" and "if it's dead charge", the answer begins here."""
    if len(clause.words) < 2 and not before.is_(*_STATES, "needed", "necessary"):
        return False
    if word.is_("FOE", "i", "at", "MELEE", "RANGED") and before.is_(*_LOST):
        return True
    if word.is_("I"):
        # "If it comes near I shoot", but "if it comes near Maren".
        governed = before.is_("PREPOSITION") and not word.is_("i")
        governed = governed or (word.is_("OWN_NAME") and before.is_("VERB", "-s"))
        return not (governed or before.is_("RELATIVE", "do", "can", "will", "would"))
    bound = before.is_("to", "not", "LEAD", "I", "STATIVE", "PREPOSITION") and not before.is_(
        "up", "down", "in", "can", "near", "off", "out", "-s"
    )
    if before.is_("gets", "get", "take") and word.is_("hit", "hurt", "damage"):
        return False
    owned = before.is_("her") and any_is(clause.words[-2:], "of")
    if (
        owned
        or before.is_("can", "not", "been", "has", "DETERMINER")
        or (before.is_("free", "ADVERB") and any_is(clause.words[-2:], "A"))
    ):
        return False
    order = word.is_("VERB", "SPELL") and word.plain and not word.is_("NOUN", "PREPOSITION")
    return order and not bound and (before.is_(*_STATES) or not word.is_(*_ALSO_NOUNS))


def _is_a_tag(clause: Clause) -> bool:
    words = clause.words
    return len(words) == 1 and words[0].is_("INTERJECTION") and not words[0].is_("right", "yes")


def _as_conditions(clauses: list[Clause], asked: set[int]) -> set[int]:
    """Makes "if it is dead, charge" of "dead? then charge", and returns those that it changed."""
    changed = set()
    for index in asked - {0, len(clauses) - 1}:
        clause, answer = clauses[index], clauses[index + 1]
        if len(clause.words) < 5 and clause.words[-1].is_("dead", "down", "gone", "far"):
            clause.links |= {"IF"}
            clause.sentence = answer.sentence
            changed.add(index)
    return changed


def _set_confirmations(clauses: list[Clause]) -> None:
    """In "how do I get away? I do that", the question holds the order."""
    asked = [clause for clause in clauses if clause.mood != "statement"]
    for clause in clauses if asked else ():
        if clause.sentence > asked[0].sentence and clause.says(_CONFIRMS):
            clause.links |= {"IF_SO"}
            for each in asked:
                each.mood = "request"
            return


def _set_times(clauses: list[Clause]) -> None:
    carried = False
    for clause in clauses:
        if not (carried or clause.has("OTHER_TIME")):
            continue
        now = clause.has("same", "like", "this_round", "this_turn", "now", "for_now")
        carried = carried and not now and clause.links.isdisjoint({"STOP", "but", "SO", "CLOSE"})
        clause.other_time = carried or (clause.has("OTHER_TIME") and not now)
        carried = carried or (clause.other_time and any_is(clause.words[:2], "OTHER_TIME"))


def _set_moods(clauses: list[Clause], asked: set[int]) -> None:
    last = {clause.sentence: index for index, clause in enumerate(clauses)}
    for index, clause in enumerate(clauses):
        previous = clauses[index - 1] if index else None
        opener = _OPENERS.at(clause.words, clause.first_past("INTERJECTION"))
        relative = previous and previous.sentence == clause.sentence and index not in asked
        relative = relative and (
            last[clause.sentence] not in asked or any_is(clause.words[:1], "RELATIVE")
        )
        if opener and not clause.is_condition:
            if opener.key == "request":
                clause.mood = "request"
            elif (
                previous and previous.is_condition and not any_is(clause.words[:1], "RELATIVE")
            ) or not (relative and any_is(clause.words[:1], "RELATIVE", "STATIVE")):
                clause.mood = "question"
        elif previous and previous.sentence == clause.sentence and "SO" not in clause.links:
            clause.mood = previous.mood
    for clause in clauses if asked else ():
        ending = clauses[last[clause.sentence]]
        if last[clause.sentence] in asked and clause.mood == ending.mood == "statement":
            # In "disarm, I think that is AC 18?" only the afterthought is asked.
            afterthought = clause is not ending and any_is(
                ending.words[:2], "I", "that", "it", "INTERJECTION"
            )
            stated = clause.aside or (clause.words[0].is_("I") and any_is(ending.words, "STATIVE"))
            spared = (ending.aside and not clause.aside) or (afterthought and stated)
            clause.mood = "statement" if spared else "request"
