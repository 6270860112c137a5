"""Recognises the names of the creatures that the speaker can see."""

from collections import defaultdict
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from bridge.combat.combatants import Combatant
from bridge.intents.tokens import name_words
from bridge.intents.vocabulary.bynames import BYNAMES
from bridge.intents.vocabulary.creatures import EPITHETS, PET_ENDINGS, SIGNS
from bridge.intents.words import Description, Word, any_is, word_at

_LONGEST = 6
_PET_ENDINGS = PET_ENDINGS.split()
_JOINERS = ("the", "of", "'s", "a", "and")
_BYNAMES: dict[str, list[str]] = defaultdict(list)
for _said, _meant in (line.split(":") for line in BYNAMES.strip().splitlines()):
    for _word in _meant.split():
        _BYNAMES[_word] += _said.split()
_KINDS = [word for word in {*_BYNAMES, *" ".join(SIGNS.values()).split()} if len(word) > 3]
Ids = frozenset[str]
_NOBODY: Ids = frozenset()


class Nameplate(NamedTuple):
    id: str
    name: str
    nicknames: tuple[str, ...]
    character_class: str | None
    player: str | None

    @property
    def known_as(self) -> list[str]:
        """These count only where no name does."""
        return [self.character_class or "", self.player] if self.player else []


_plate_of = attrgetter(*Nameplate._fields)


class Names:
    def __init__(self, plates: tuple[Nameplate, ...]) -> None:
        self._whole: dict[str, set[str]] = defaultdict(set)
        self._parts: dict[str, set[str]] = defaultdict(set)
        self._aliases: dict[str, set[str]] = defaultdict(set)
        # The last word of a name says what the creature is: "Troll Butcher", "Jade Idol".
        self._heads: set[str] = set()
        self._initials: dict[str, set[str]] = defaultdict(set)
        # "2" for "Goblin 2", "b" for "Orc B".
        self._labels: dict[str, str] = {}
        for plate in plates:
            self._add(plate)
        self.words = frozenset(self._parts)
        self._openings = {whole[:end] for whole in self._whole for end in range(len(whole) + 1)}
        self._single_words = {*self._whole, *self._parts, *self._aliases} - {""}

    def _add(self, plate: Nameplate) -> None:
        words = name_words(plate.name)
        if len(words) > 1 and (words[-1].isdigit() or len(words[-1]) == 1):
            words, self._labels[plate.id] = words[:-1], words[-1].lstrip("0")
        for whole in (words, *map(name_words, plate.nicknames)):
            self._whole["".join(whole)].add(plate.id)
        parts = [word for word in words if word not in _JOINERS]
        self._initials["".join(part[0] for part in parts)].add(plate.id)
        self._heads.update(parts[-1:])
        for part in parts:
            self._parts[part].add(plate.id)
        others = [word for other in plate.known_as for word in name_words(other) if len(word) > 2]
        # A bloodhound is a hound.
        others += [kind for kind in _KINDS for part in parts if part[3:].endswith(kind)]
        bynames = [byname for word in (*parts, *others) for byname in _BYNAMES.get(word, ())]
        for alias in (*others, *bynames):
            self._aliases[alias].add(plate.id)

    def may_begin(self, first: Word, following: Word) -> bool:
        return (
            not first.tags.isdisjoint(self._single_words)
            or "UNKNOWN" in first.tags
            or following.number is not None
            or "NUMBERED" in following.tags
            or first.text + following.text[:1].strip('"') in self._openings
        )

    def at(self, words: list[Word], start: int) -> tuple[int, Description] | None:
        """The index past the name that begins here, and whom it fits."""
        end, exact = self._whole_name(words, start)
        reach, named = self._run_of_parts(words, start)
        if reach > end:
            end, exact = reach, frozenset()
        named = exact | named if reach == end else exact
        named = named or self._short_code(words, start)
        if not named:
            return None
        end = max(end, start + 1)
        past, label = self.label_at(words, end, named)
        if label is not None:
            named = frozenset(each for each in named if self._labels.get(each) == label)
            return past, Description(named, exact & named)
        whole = bool(exact) or words[start].text in self._heads
        if end == start + 1 and not _used_as_name(words, start, whole=whole):
            return None
        last = words[end - 1]
        plural = (
            "-s" in last.tags and last.text not in self._parts and last.text not in self._aliases
        )
        return end, Description(named, exact, plural=plural)

    def label_at(self, words: list[Word], at: int, among: Ids) -> tuple[int, str | None]:
        """The number or letter that picks out one of several copies."""
        at += "NUMBERED" in word_at(words, at).tags
        word, following = word_at(words, at), word_at(words, at + 1)
        labels = set(map(self._labels.get, among))
        if word.number is not None and not word.is_("ORDINAL") and not following.is_("UNIT"):
            spelled_out = not word.text.isdigit()
            return at + 1, None if spelled_out and labels == {None} else str(word.number)
        is_word = word.is_("a", "i") and not word.capital and at + 1 < len(words)
        lettered = word.text in labels and not (is_word and not following.is_("GRAMMAR"))
        return at + 1, word.text if lettered else None

    def labelled(self, label: str) -> Ids:
        return frozenset(each for each, own in self._labels.items() if own == label)

    def kin_of(self, ids: Ids) -> Ids:
        """These and their numbered copies."""
        return ids.union(*(copies for copies in self._whole.values() if copies & ids))

    def _whole_name(self, words: list[Word], start: int) -> tuple[int, Ids]:
        best, said = (start, _NOBODY), ""
        for end, word in enumerate(words[start : start + _LONGEST], start + 1):
            for form in word.tags if end > start + 1 or "-s" in word.tags else (word.text,):
                if form and said + form in self._whole and word.text[0] not in '"(),.':
                    best = end, frozenset(self._whole[said + form])
            said += "" if word.text == '"' and said else word.text
            if said not in self._openings:
                break
        return best

    def _run_of_parts(self, words: list[Word], start: int) -> tuple[int, Ids]:
        named, end = self._fitting(words[start]), start + 1
        while named and end < min(len(words), start + _LONGEST):
            narrowed = named & self._fitting(words[end])
            if not narrowed or words[end].text == words[end - 1].text:
                break
            named, end = narrowed, end + 1
        return (end if named else start), named

    def _fitting(self, word: Word) -> Ids:
        forms = word.tags if "-s" in word.tags else (word.text,)
        for index in (self._parts, self._aliases):
            if known := index.keys() & forms:
                return _NOBODY.union(*map(index.__getitem__, known))
        if "UNKNOWN" not in word.tags:
            return frozenset()
        if len(word.text) > 1 and word.text in self._initials:
            return frozenset(self._initials[word.text])
        stems = [word.text, *(word.text.removesuffix(ending) for ending in _PET_ENDINGS)]
        stems += [stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]]
        if byname := next((stem for stem in stems if stem in self._aliases), None):
            return frozenset(self._aliases[byname])
        # "Trollface".
        stem = word.text.removesuffix("face").removesuffix("boy").removesuffix("man")
        if stem in self._parts:
            return frozenset(self._parts[stem])
        return self._beginning(*(stem for stem in stems if len(stem) > 2))

    def _short_code(self, words: list[Word], start: int) -> Ids:
        """The letters of "g2" or "sk 11"."""
        word, following = words[start], word_at(words, start + 1)
        numbered = following.text.isdigit() or following.text == "#"
        is_word = word.is_("GRAMMAR", "VERB") and (len(word.text) > 1 or word.is_("a", "i"))
        if not numbered or is_word or word_at(words, start + 2).is_("UNIT"):
            return frozenset()
        labelled = self._labels.keys()
        by_initials = frozenset(self._initials.get(word.text, set()) & labelled)
        return by_initials or frozenset(self._beginning(word.text) & labelled)

    def _beginning(self, *stems: str) -> Ids:
        fitting = (ids for part, ids in self._parts.items() if part.startswith(stems))
        return _NOBODY.union(*fitting)


def names_of(seen: list[Combatant]) -> Names:
    return _names_of(tuple(map(_plate_of, seen)))


@lru_cache(maxsize=512)
def _names_of(plates: tuple[tuple[Any, ...], ...]) -> Names:
    return Names(tuple(map(Nameplate._make, plates)))


def _used_as_name(words: list[Word], at: int, *, whole: bool) -> bool:
    """Whether a word that has an everyday sense too, like Will or Guard, is a name here."""
    word, before, after = words[at], word_at(words, at - 1), word_at(words, at + 1)
    if before.is_("i", "she", "he", "we") and word.is_("LEAD"):
        return False
    if "THE" in before.tags and after.is_(*EPITHETS) and not word.is_("CREATURE", "UNKNOWN"):
        return whole or word.capital
    # The first half of "bull rush" is no minotaur.
    if not whole and word.is_("OPENER") and not word.is_("VERB") and after.is_("VERB"):
        return before.is_("THE")
    if not word.is_("GRAMMAR", "VERB", "THING", "QUALITY", "BODY") or word.is_("CREATURE"):
        return True
    if word.is_("QUALITY_NOUN") or after.is_("'s"):
        return True
    if word.is_("QUALITY"):
        return whole or not after.is_("CREATURE", "ONE", "UNKNOWN")
    described = before.is_("-ing", "ORDINAL", "QUALITY", "NUMBER") and word_at(words, at - 2).is_(
        "THE"
    )
    if whole and before.is_("MY", "'s"):
        return not word.is_("BODY", "GRAMMAR") and not word_at(words, at - 2).is_("PREPOSITION")
    if before.is_("THE", "a") or (described and not before.is_("QUALITY_NOUN")):
        return whole or not word.is_("THING", "BODY") or any_is(words[max(at - 3, 0) : at], "at")
    if not before.text or before.is_("LINK", '"'):
        acts = after.is_("-s", "will", "would", "is") or not word.is_("VERB", "GRAMMAR")
        acts = acts or (after.is_("VERB") and not word.is_("VERB", "LEAD"))
        alone = bool(before.text) and after.is_("IF") and not word.is_("GRAMMAR")
        return whole and (acts or alone)
    goal = before.is_("to") and not word_at(words, at - 2).is_("LEAD", "ready", "wait")
    if goal and whole and (not after.text or after.is_("LINK")):
        return True
    is_object = before.is_("VERB", "PREPOSITION", "-ing") and not before.is_("I", "to")
    if (
        is_object
        and not before.is_("LEAD", "PREPOSITION")
        and (not after.text or after.is_("LINK"))
    ):
        return whole or not word.is_("THING", "BODY", "GRAMMAR")
    return word.capital or (whole and (is_object or not word.is_("VERB", "LEAD")))
