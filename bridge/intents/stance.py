"""Follows who a sentence is about, to tell what the speaker does from all its other verbs."""

from itertools import pairwise

from bridge.intents.clauses import Clause
from bridge.intents.patterns import Match
from bridge.intents.words import NOTHING, Word, any_is, word_at

_LOOK = 8
# Past a clause's subject, only these bear on what follows.
_BEARING = frozenset({"I", "NOT", "ONLY", "by", "CAUSE", "command", "that", "MUSING", "STATIVE"})
RUN_UP = ("LEAD", "ADVERB", "INTERJECTION")


class Stance:
    """Who the sentence is about so far, and whether it tells what they do."""

    def __init__(self) -> None:
        self.subject: str | None = None
        self.musing = self.negated = self.delegated = self.describing = self.apposed = False
        # Whether the clause is past the place for its subject.
        self.opened = False

    def enter(self, clause: Clause) -> None:
        # In "she picks one, Orc 2, and cuts at it", the orc does no cutting.
        self.apposed = self.subject == "me" and len(clause.words) == 1 and "," in clause.links
        fresh = not clause.links.isdisjoint(
            {"STOP", "OPEN", "CLOSE", "SO", "CORRECTION", "but", ":"}
        )
        opener = clause.words[clause.first_past("ADVERB")]
        if fresh or (opener.plain and self.subject == "other") or opener.is_("I", "will"):
            self.subject = None
        fresh = fresh or "PAUSE" in clause.links or opener.is_("will", "I", "-s", "now")
        self.musing = self.musing and not fresh
        self.negated = self.negated and "OR" in clause.links
        # "I have sleep and web left."
        self.describing = self.describing and "and" in clause.links and bool(opener.gear)
        self.delegated = self.opened = False

    def take_in(self, words: list[Word], at: int) -> None:
        """Note a word that is no deed."""
        if self.opened and words[at].tags.isdisjoint(_BEARING):
            return
        word, before, after = words[at], word_at(words, at - 1), word_at(words, at + 1)
        is_object = "PREPOSITION" in before.tags or ("OWN_NAME" in word.tags and before.is_("VERB"))
        if "I" in word.tags and not is_object and not after.is_("'s"):
            # In "the blow he aims" or "I think she charges" a new clause begins unmarked.
            self.subject, self.opened = "me", True
            self.negated = self.delegated = False
            # "Whatever I am holding" only describes.
            self.describing = before.is_("WHO") and after.is_("am", "is")
        elif "NOT" in word.tags:
            self.negated = not (word.is_("no") and (after.is_("I") or _says_no_first(words, at)))
        elif "ONLY" in word.tags:
            self.negated = self.negated and before.is_("NOT")
        elif "by" in word.tags:
            self.delegated = False
        elif word.is_("CAUSE", "command") and after.is_("WHO", "THEY", "NOUN"):
            self.delegated = True
        elif not self.opened and not is_object and not word.is_(*RUN_UP, "PREPOSITION"):
            self._open_with(word)
        # What follows "shouts that" is what is shouted.
        self.musing |= "that" in word.tags and any_is(words[max(at - _LOOK, 0) : at], "SOCIAL")
        self.musing |= "MUSING" in word.tags and not (word.is_("hope") and after.is_("to"))
        self.describing |= word.is_("is", "are", "am", "has", "have") and not after.is_(
            "-ing", "to", "ME", "NOT", *RUN_UP[1:], "gonna", "about_to"
        )

    def _open_with(self, word: Word) -> None:
        self.opened = True
        own = word.is_("WEAPON", "BODY", "SPELL", "ITEM") and not word.is_("THEIRS")
        if own:
            self.subject = "me"
        elif word.is_("WHO", "NOUN", "THEY", "OTHERS", "that") and not self.apposed:
            self.subject = "other"


def is_done(words: list[Word], match: Match, stance: Stance, *, loose: bool) -> bool:
    """Whether this verb is something that the speaker does, or refuses to."""
    verb = words[match.start]
    if stance.musing or stance.delegated or _is_remarked_on(words, match, stance):
        return False
    if stance.subject == "other":
        return stance.opened and _follows_bare_name(words, match)
    earlier = words[max(match.start - _LOOK, 0) : match.start]
    run_up = 0
    while run_up < len(earlier) and earlier[-1 - run_up].is_(*RUN_UP, "NOT"):
        run_up += 1
    before, nearest = word_at(earlier, len(earlier) - 1 - run_up), word_at(words, match.start - 1)
    following = words[match.start : match.end + 3]
    aimed = any(word.is_("WHO", "BODY") or word.gear for word in following[1:])
    if nearest.is_("'s", "ITS") or (
        "THE" in nearest.tags and (not aimed or not verb.plain or before.is_("PREPOSITION"))
    ):
        chosen = before.is_("for", "with") and any_is(earlier, "go", "opt", "try", "stick")
        return word_at(words, match.end).is_("action") or chosen
    if earlier and _is_counted(words, match, earlier):
        return False
    if stance.describing and not nearest.is_("to"):
        return False
    if not before.text or before.is_("I") or (nearest.is_("just") and before.is_("VERB")):
        return True
    if before.is_("PREPOSITION") and not any_is(earlier[len(earlier) - run_up :], "to"):
        return not verb.is_("THING") and before.is_(
            "with", "into", "by", "for", "in", "up", "out", "off", "over", "around"
        )
    if before.is_("ME") or (before.is_("WHO") and not run_up):
        return verb.plain
    # "Careful retreat", "quick stab".
    if len(words) == match.end == 2 and verb.plain and not loose:
        return not nearest.is_("REMARK", "MUSING", "NOUN", "THING", "OFF_TABLE", "UNIT", "NUMBER")
    return (
        aimed or nearest.is_("to") or bool(verb.gear) or (stance.subject == "me" and not verb.plain)
    )


def _is_counted(words: list[Word], match: Match, earlier: list[Word]) -> bool:
    """Like "one charge left" and "for a better shot", where the word is a noun."""
    if any_is(earlier[-1:], "a") and words[match.start].is_("hit") and match.end == len(words):
        return True
    if any_is(earlier[-1:], "NUMBER") and word_at(words, match.end).is_("-ed", "left"):
        return True
    wanted = any(one.is_("for") and two.is_("a") for one, two in pairwise(earlier[-3:]))
    return wanted and not any_is(earlier, "go", "opt", "try")


def _says_no_first(words: list[Word], at: int) -> bool:
    """Like "no attack the orc", as against "no attack this round"."""
    return at == 0 and word_at(words, 1).plain and any_is(words[2:4], "WHO")


def _follows_bare_name(words: list[Word], match: Match) -> bool:
    """Like "goblin 2 attack", the target first and then the order."""
    verb = words[match.start]
    terse = match.start == 1 and len(words) == 2 and words[0].is_("FOE") and words[0].is_("NAMED")
    return terse and verb.plain and not (words[0].who and words[0].who.plural)


def _is_remarked_on(words: list[Word], match: Match, stance: Stance) -> bool:
    """Like "charging is risky", which is about the verb."""
    if stance.subject == "me" and stance.opened and not words[match.start].is_("SPELL"):
        return False
    if words[match.start].is_("SPELL", "-ing") and word_at(words, match.end).is_("will", "NOT"):
        return True
    # "Cleave triggers on a kill", "that fireball nearly killed Odo".
    after = next(
        (word for word in words[match.end : match.end + 2] if not word.is_("MUSING", "ADVERB")),
        NOTHING,
    )
    if after.is_("-s", "-ed") and after.is_("RULE_VERB") and stance.subject is None:
        return True
    for word in words[match.end : match.end + _LOOK]:
        if word.is_("I", "RELATIVE", "PRONOUN", "THEY", "to", "ANY", "what") or (
            "NOUN" in word.tags and words[match.start].plain and not word.is_("STATIVE")
        ):
            return False
        if "STATIVE" in word.tags:
            return True
    return False
