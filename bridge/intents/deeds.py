"""Step 5: finds the verbs that the speaker means to carry out this round.

Most action words in a whisper are not that: they are refused, remembered, mused on, somebody
else's, or nouns.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import repeat

from bridge.combat.ruleset import Ruleset
from bridge.intents.clauses import Clause
from bridge.intents.patterns import Match, Patterns
from bridge.intents.stance import RUN_UP, Stance, is_done
from bridge.intents.vocabulary.actions import LOOSE, MANOEUVRES, PLAIN, SENSES
from bridge.intents.vocabulary.clues import TERMS
from bridge.intents.vocabulary.things import SHEATHS
from bridge.intents.words import Word, any_is, word_at

TERM_PATTERNS, _PLAIN = Patterns(TERMS), Patterns(PLAIN)
_LOOSE = "loose "
_LONGEST_CLAUSE = 40


@dataclass(slots=True)
class Deed:
    sense: str
    # False for a phrase that prose also uses for colour.
    plain: bool
    # From its verb up to the next one.
    words: list[Word]
    # How many of those words its pattern took.
    length: int
    clause: Clause
    refused: bool = False
    # It is said in the rule books' own words.
    by_name: bool = False
    # It is what another deed is for: "channel energy to hurt them".
    purpose: bool = False

    @property
    def grounded(self) -> bool:
        """Whether it names a creature or a piece of gear, which table talk seldom does."""
        return any_is(self.words, "WEAPON", "SPELL", "ITEM", "HINT") or any(
            word.who and not word.is_("PRONOUN") for word in self.words
        )


class Verbs:
    """The vocabulary of actions as one ruleset reads it."""

    def __init__(self, rules: Ruleset) -> None:
        own = {action: ",".join(phrases) for action, phrases in rules.words.items()}
        self.patterns = Patterns(
            {_LOOSE + sense: patterns for sense, patterns in reversed(LOOSE.items())}
            | {"creative": PLAIN["creative"]}
            | PLAIN
            | {f"own {action}": self._new(patterns) for action, patterns in own.items()},
            weak=(_LOOSE + sense for sense in LOOSE),
        )
        self._stand_ins = {
            phrase.replace(" ", "_"): action
            for action, phrases in rules.words.items()
            for phrase in phrases
        }
        self._actions = rules.actions

    @staticmethod
    def _new(patterns: str) -> str:
        return ",".join(each for each in patterns.split(",") if each.replace(" ", "_") not in PLAIN)

    @staticmethod
    def is_loose(match: Match) -> bool:
        return match.key.startswith(_LOOSE)

    def sense_of(self, match: Match) -> str:
        sense = match.key.split()[-1]
        if sense == "same" or SENSES.get(sense, sense) in self._actions:
            return sense
        stand_in = self._stand_ins.get(sense)
        return stand_in if stand_in and stand_in in self._actions else "creative"


@cache
def verbs_of(rules: Ruleset) -> Verbs:
    return Verbs(rules)


def deeds_of(clauses: list[Clause], verbs: Verbs) -> list[list[Deed]]:
    """The deeds of each clause."""
    found: list[list[Deed]] = []
    stance = Stance()
    for at, clause in enumerate(clauses):
        following = clauses[at + 1] if at + 1 < len(clauses) else None
        # "I would charge, but it is too far."
        given_up = following and "but" in following.links and clause.has("would", "could")
        unmeant = given_up or (at and (_is_advice(clauses, at) or _is_the_foes(clauses, at)))
        if clause.is_condition or clause.mood == "question" or unmeant:
            found.append([])
            continue
        stance.enter(clause)
        found.append(_deeds_in(clause, verbs, stance))
    return found


def _is_advice(clauses: list[Clause], at: int) -> bool:
    """Like "Odo, turn them!", which is for Odo to do."""
    called, verb = clauses[0].words, clauses[at].words[0]
    addressed = at == 1 and "," in clauses[at].links and len(called) == 1 and called[0].is_("ALLY")
    return addressed and verb.is_("VERB") and verb.plain and not verb.is_("SPELL", "heal", "cure")


def _is_the_foes(clauses: list[Clause], at: int) -> bool:
    """Like "rush the archer before he reloads", where nothing has been told of a he."""
    if "WHILE" not in clauses[at].links or not clauses[at].words[0].is_("he", "she"):
        return False
    earlier = [word for clause in clauses[max(at - 6, 0) : at] for word in clause.words]
    return bool(earlier) and at <= 6 and not any_is(earlier, "OWN_NAME", "he", "she", "-s")


def _deeds_in(clause: Clause, verbs: Verbs, stance: Stance) -> list[Deed]:
    words = clause.words
    starts: list[tuple[Match, bool]] = []
    at = 0
    while at < len(words):
        opens = not words[at].tags.isdisjoint(verbs.patterns.openers)
        match = _verb_at(words, at, verbs) if opens else None
        if not match or not is_done(words, match, stance, loose=verbs.is_loose(match)):
            stance.take_in(words, at)
            at += 1
            continue
        starts.append((match, stance.negated or _is_given_up(words, match)))
        if words[at].is_("CAUSE", "command"):
            stance.take_in(words, at)
        stance.opened = True
        stance.negated = stance.negated and word_at(words, match.end).is_("to")
        at = match.end
    ends = [match.start for match, _ in starts[1:]] + [len(words)]
    deeds = [
        Deed(
            _sense(words, match, verbs),
            _is_outright(words, match) and not _reports_a_roll(words, match),
            words[match.start : end],
            match.end - match.start,
            clause,
            refused,
            _is_term(words, match),
            match is not starts[0][0] and words[match.start - 1].is_("to"),
        )
        for (match, refused), end in zip(starts, ends, strict=False)
    ]
    if clause.other_time:
        return []
    return deeds + _mentioned(clause, deeds, verbs, stance) or _unlisted(clause, stance)


def overlooked(clause: Clause, action: str, rules: Ruleset) -> Iterator[Deed]:
    """Its phrases for this action that have an object, whoever the grammar took to be acting."""
    verbs, words = verbs_of(rules), clause.words
    for match in verbs.patterns.among(words[:_LONGEST_CLAUSE]):
        sense, said = verbs.sense_of(match), words[match.start :]
        if SENSES.get(sense, sense) == action and any_is(said[1:5], "NAMED"):
            yield Deed(sense, False, said, match.end - match.start, clause)


def asserted(clause: Clause) -> bool:
    """Whether it tells how things are now, and not how they are not, were or might be."""
    unreal = clause.has("NOT", "MUSING", "would", "could", "should", "might")
    unreal = unreal or clause.other_time
    return clause.mood == "statement" and not clause.is_condition and not unreal


def _is_outright(words: list[Word], match: Match) -> bool:
    """A loose phrase can begin with a plain one: "move behind the crates"."""
    first = words[match.start]
    # A potion that is spoken of is drunk, but a wand may only be held.
    if match.start and match.end == match.start + 1 and first.is_("wand") and first.is_("NOUN"):
        return False
    if not match.key.startswith(_LOOSE):
        return not {"NOUN", "MELEE"} <= words[match.start].tags or match.key not in (
            "attack",
            "strike",
        )
    shorter = _PLAIN.at(words, match.start)
    return shorter is not None and _LOOSE + shorter.key == match.key


def _is_term(words: list[Word], match: Match) -> bool:
    return any(map(TERM_PATTERNS.at, repeat(words), range(match.start, match.end)))


def _mentioned(clause: Clause, deeds: list[Deed], verbs: Verbs, stance: Stance) -> list[Deed]:
    """A rule's name that is no verb: "just a normal attack", "that is a grapple"."""
    words = clause.words
    if (
        TERM_PATTERNS.openers.isdisjoint(clause.tags)
        or stance.musing
        or (stance.describing and words[0].gear)
        or words[0].is_("WHO", "THEY", "REMARK")
        or not asserted(clause)
    ):
        return []
    taken = {id(word) for deed in deeds for word in deed.words[: deed.length]}
    for match in TERM_PATTERNS.among(words):
        term, before = words[match.start], word_at(words, match.start - 1)
        theirs = before.is_("'s", "ITS", "WHO", "THEY") or term.is_("ITS", "HIS", "-s", "-ed")
        incidental = before.is_("PREPOSITION", "THE", "NUMBER") or "THE" in term.tags
        remark = any_is(words[match.end :], "STATIVE", "will") or (
            words[0].is_("that", "this", "it") and not clause.aside
        )
        if theirs or remark or any(id(word) in taken for word in words[match.start : match.end]):
            continue
        if not (incidental or _reports_a_roll(words, match) or any_is(words, "need", "have")):
            return [
                Deed(
                    verbs.sense_of(match), not deeds, words[match.start :], 1, clause, by_name=True
                )
            ]
    return []


def _is_given_up(words: list[Word], match: Match) -> bool:
    """Like "he casts nothing", and the first spell of "convert bless to cure light wounds"."""
    after, then = word_at(words, match.end), word_at(words, match.end + 1)
    traded = "SPELL" in words[match.end - 1].tags and after.is_("to", "for", "into")
    return after.is_("nothing", "nobody") or (traded and then.is_("SPELL"))


def _verb_at(words: list[Word], at: int, verbs: Verbs) -> Match | None:
    word = words[at]
    if "NOUN" in word.tags and not word.is_("SPELL", "WEAPON", "FLASK", "ITEM"):
        return None
    match = verbs.patterns.at(words, at)
    # "Wind the crossbow, fresh bolt."
    if match and match.key == "flee" and word.is_("RANGED") and not _is_led_up_to(words, at):
        return None
    if (
        match
        and word.is_("NOUN", "WEAPON")
        and match.end == at + 1
        and not word.is_("SPELL", "ITEM")
    ):
        return None if word.is_("NOUN") else match
    going_to = "going" in word.tags and word_at(words, at + 1).is_("to")
    if going_to and word_at(words, at + 2).is_("VERB") and not word_at(words, at + 2).is_("NOUN"):
        return None
    # In "use my turn to attack" or "go for a trip", the later verb is the one that counts.
    leads = match and "LEAD" in word.tags and (match.end == at + 1 or word.is_("go"))
    later = verbs.patterns.at(words, at + 1) if leads else None
    return None if later and not verbs.is_loose(later) else match


def _is_led_up_to(words: list[Word], at: int) -> bool:
    return word_at(words, at - 1).is_("I", *RUN_UP)


def _sense(words: list[Word], match: Match, verbs: Verbs) -> str:
    if _is_done_to_a_belonging(words, match):
        return "gesture"
    if match.key != "disarm":
        return verbs.sense_of(match)
    # To "pull a javelin from her back" is not to disarm anyone.
    said = words[match.start : match.end + 3]
    own = any_is(said[1:2], "MELEE", "RANGED") and (
        said[1].is_("A", "MY", "HIS") or any_is(said[2:], *SHEATHS.split()) or said[-1].is_("out")
    )
    if own and not any_is(said, "NAMED", "hand", "grip", "grasp", "disarm"):
        return "draw" if any_is(said, "from", "out") else "disarm"
    return verbs.sense_of(match)


def _is_done_to_a_belonging(words: list[Word], match: Match) -> bool:
    """To "catch the orc's blade" is not to catch the orc."""
    owned = "WHO" in words[match.end - 1].tags and word_at(words, match.end).is_("'s")
    bodily = match.key in (*MANOEUVRES, "turn") and not _is_term(words, match)
    return owned and bodily and not word_at(words, match.end + 1).is_("BODY")


def _reports_a_roll(words: list[Word], match: Match) -> bool:
    """Like "touch attack 17" or "free attack", which go with the action and are not it."""
    before, after = word_at(words, match.start - 1), word_at(words, match.end)
    figures = after.is_("NUMBER", "roll", "bonus") or before.is_("touch", "free", "follow", "up")
    return words[match.start].is_("attack", "melee", "swing", "hit") and figures


def _unlisted(clause: Clause, stance: Stance) -> list[Deed]:
    """A verb that the vocabulary lacks, if the sentence has the shape of an action."""
    words = clause.words
    if stance.subject == "other" or stance.musing or stance.negated:
        return []
    at = next((at for at, word in enumerate(words) if not word.is_("I", *RUN_UP)), len(words))
    verb, rest = word_at(words, at), words[at + 1 :]
    made = "NOUN" in verb.tags and any_is(words[:at], "start", "make", "use", "try", "attempt")
    if not made and (not verb.text or verb.gear or verb.is_("GRAMMAR", "WHO", "NOUN", "NUMBER")):
        return []
    in_the_world = made or any(
        word.is_("THING", "NAMED", "FEET", "COMPASS") or word.gear for word in rest
    )
    intends = any_is(words[:at], "try", "attempt", "OWN_NAME")
    commands = verb.plain and word_at(rest, 0).is_("THE", "ITS") and not any_is(words[:at], "I")
    stative = any_is(rest[:3], "STATIVE") or verb.is_("-ed") or stance.describing
    if stative or verb.is_("REMARK") or not (intends or commands or in_the_world):
        return []
    sense = "move" if any_is(rest, "FEET", "COMPASS") and not any_is(rest, "FOE") else "gesture"
    return [Deed(sense, False, words[at:], 1, clause)]
