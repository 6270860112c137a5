"""Finds phrases among the words of a clause.

    knock FOE down|over   words in a row; `|` gives alternatives, and capitals name a class
    up?                   a word that may be left out
    ...                   up to four words, none of them a "not"
    !about                the next word is not this one
    $                     the clause ends here

Adverbs and stray articles between two words of a pattern are passed over.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from bridge.intents.words import Word, word_at

_GAP = 4
_SPELLED_OUT = 1.1
# One step reaches no further than this, and two no further than this.
_NEAR, _SIGHT = 3, _GAP + 3
_FILLER = frozenset({"ADVERB", "THE", "A", "MY", "HIS", "ITS", "'s", "please"})
_ARTICLES = frozenset({"my", "the", "a"})
_AFTERTHOUGHT = frozenset({"ADVERB", "INTERJECTION", "this_round", "this_turn", "for_now"})


class _Step(NamedTuple):
    kind: Literal["word", "optional", "gap", "not"]
    tags: frozenset[str]


# A step's kind and tags, and then the steps that follow.
_Steps = tuple[str, frozenset[str], "_Steps"] | None
# A pattern past its first word: its rank, key and steps, and the weight that it has so far.
_Rest = tuple[int, str, _Steps, float]


class _Rests:
    """The patterns that share a first word, filed by a later one that each cannot do without."""

    def __init__(self) -> None:
        self._always: list[_Rest] = []
        self._by_next: dict[str, list[_Rest]] = {}
        self._by_later: dict[str, list[_Rest]] = {}
        self._next: set[str] = set()
        self._later: set[str] = set()

    def add(self, rest: _Rest, steps: tuple[_Step, ...]) -> None:
        for step, index, tags in zip(
            steps, (self._by_next, self._by_later), (self._next, self._later), strict=False
        ):
            if step.kind == "word" and step.tags.isdisjoint({"$", *_ARTICLES}):
                tags.update(step.tags)
                for tag in step.tags:
                    index.setdefault(tag, []).append(rest)
                return
        self._always.append(rest)

    def worth_trying(self, words: list[Word], at: int) -> list[_Rest]:
        rests = self._always
        for word in words[at : at + _NEAR] if self._next else ():
            for tag in word.tags & self._next:
                rests = rests + self._by_next[tag]
            if word.tags.isdisjoint(_FILLER):
                break
        for word in words[at : at + _SIGHT] if self._later else ():
            for tag in word.tags & self._later:
                rests = rests + self._by_later[tag]
        return rests


class Match(Struct, frozen=True, gc=False):
    key: str
    start: int
    end: int
    # How many words the pattern accounts for. One spelled out counts for more than a class.
    weight: float


class Patterns:
    """Patterns by key. Between two that fit equally well, the later key wins.

    One of the `weak` keys must account for a whole word more to win.
    """

    def __init__(self, patterns: Mapping[str, str] | str, weak: Iterable[str] = ()) -> None:
        handicaps = dict.fromkeys(weak, 0.5)
        keyed = {"": patterns} if isinstance(patterns, str) else patterns
        self._by_first: dict[str, _Rests] = defaultdict(_Rests)
        for rank, (key, text) in enumerate(keyed.items()):
            for pattern in filter(str.strip, re.split("[,\n]", re.sub(r"\|\n *", "|", text))):
                steps = tuple(map(_step, pattern.split()))
                for at, first in enumerate(steps, 1):
                    chain = _chained(steps[at:])
                    for tag in first.tags:
                        weight = (1 if tag.isupper() else _SPELLED_OUT) - handicaps.get(key, 0)
                        self._by_first[tag].add((rank, key, chain, weight), steps[at:])
                    if first.kind != "optional":
                        break
        self.openers = frozenset(self._by_first)

    def at(self, words: list[Word], start: int) -> Match | None:
        """The best fit that begins at this word."""
        if not 0 <= start < len(words):
            return None
        best: tuple[float, int, str, int] | None = None
        for tag in words[start].tags & self.openers:
            for rank, key, steps, weight in self._by_first[tag].worth_trying(words, start + 1):
                if fit := _fit(steps, words, start + 1) if steps else (0, start + 1):
                    found = (fit[0] + weight, rank, key, fit[1])
                    best = found if best is None or found > best else best
        return Match(best[2], start, best[3], best[0]) if best else None

    def among(self, words: list[Word]) -> Iterator[Match]:
        for start, word in enumerate(words):
            if not word.tags.isdisjoint(self.openers) and (match := self.at(words, start)):
                yield match

    def found_in(self, words: list[Word]) -> bool:
        for start, word in enumerate(words):
            if not word.tags.isdisjoint(self.openers) and self.at(words, start):
                return True
        return False


def _step(text: str) -> _Step:
    tags = frozenset(text.strip("!?").split("|"))
    if text == "...":
        return _Step("gap", frozenset())
    if text.startswith("!"):
        return _Step("not", tags)
    return _Step("optional" if text.endswith("?") else "word", tags)


def _chained(steps: tuple[_Step, ...]) -> _Steps:
    return (steps[0].kind, steps[0].tags, _chained(steps[1:])) if steps else None


def _fit(steps: _Steps, words: list[Word], at: int) -> tuple[float, int] | None:
    """The weight of the steps and the index past them, if they fit from here."""
    if not steps:
        return 0, at
    kind, tags, rest = steps
    if kind == "gap":
        return _fit_past_a_gap(rest, words, at)
    if kind == "not":
        return _fit(rest, words, at) if word_at(words, at).tags.isdisjoint(tags) else None
    past = at
    for word in words[at : at + _NEAR]:
        past += 1
        if (shared := word.tags & tags) and (fit := _fit(rest, words, past) if rest else (0, past)):
            return fit[0] + (1 if all(map(str.isupper, shared)) else _SPELLED_OUT), fit[1]
        if word.tags.isdisjoint(_FILLER) or "NOUN" in word.tags or "WHO" in word.tags:
            break
    # A noun has taken in its "my" or "the".
    if not tags.isdisjoint(_ARTICLES) and "NOUN" in word_at(words, at).tags:
        return _fit(rest, words, at)
    if "$" in tags and _ends(words, at):
        return 0.05, at
    return _fit(rest, words, at) if kind == "optional" else None


def _fit_past_a_gap(steps: _Steps, words: list[Word], at: int) -> tuple[float, int] | None:
    for end in range(at, min(at + _GAP + 1, len(words))):
        # "Try rebuking rather than turning" does not try turning.
        if (fit := _fit(steps, words, end)) or "NOT" in words[end].tags:
            return fit
    return None


def _ends(words: list[Word], at: int) -> bool:
    return len(words) - at <= _GAP and all(word.tags & _AFTERTHOUGHT for word in words[at:])
