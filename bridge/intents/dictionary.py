"""What the vocabulary says of a single word: its plain form, its classes, its likely spelling."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bridge.intents.patterns import Patterns
from bridge.intents.tokens import Token
from bridge.intents.vocabulary import actions, clues, creatures, details, english, grammar, things
from bridge.intents.vocabulary.bynames import BYNAMES
from bridge.intents.words import Word

_GRAMMAR = grammar.LINKS | grammar.DETERMINERS | grammar.SMALL_WORDS
_OPENERS = Patterns(actions.PLAIN).openers | Patterns(actions.LOOSE).openers
_UNINFLECTED = frozenset(
    " ".join([*grammar.DETERMINERS.values(), grammar.SMALL_WORDS["PREPOSITION"]]).split()
) - {"down", "near"}
_CLASSES = {
    **_GRAMMAR,
    **creatures.STAND_INS,
    **creatures.KINDS,
    **things.NOUNS,
    **things.OUTSIDE,
    **{f"quality:{quality}": words for quality, words in creatures.QUALITIES.items()},
    **{f"way:{way}": words for way, words in details.COMPASS.items()},
    "QUALITY": " ".join(creatures.QUALITIES.values()),
    "QUALITY_NOUN": creatures.QUALITY_NOUNS,
    "COMPASS": " ".join(details.COMPASS.values()),
    "LINK": " ".join(grammar.LINKS.values()),
    "DETERMINER": " ".join(grammar.DETERMINERS.values()),
    "GRAMMAR": " ".join([*_GRAMMAR.values(), "'s"]),
    **grammar.ROLES,
    "OPENER": " ".join(filter(str.islower, _OPENERS)),
    "VERB": " ".join(filter(str.islower, _OPENERS - set(grammar.NO_VERBS.split()))),
}
CLASSES_OF: dict[str, set[str]] = defaultdict(set)
for _class, _members in _CLASSES.items():
    for _member in _members.split():
        CLASSES_OF[_member].add(_class)

PHRASES = frozenset(tuple(member.split("_")) for member in CLASSES_OF if "_" in member)
NUMBERS = {word: number for number, word in enumerate(grammar.NUMBERS.split())} | grammar.TENS
ORDINALS = {word: number for number, word in enumerate(grammar.ORDINALS.split(), 1)}
_PATTERNS = [
    *actions.PLAIN.values(),
    *actions.LOOSE.values(),
    *creatures.RELATIONS.values(),
    *creatures.SIGNS.values(),
    *details.EVENTS.values(),
    *(patterns for _, patterns in details.MANNERS.values()),
    *clues.TERMS.values(),
    *clues.HINTS.values(),
    clues.SMALL_TALK,
    details.GONE,
    details.UNARMED,
    details.EMPTY_HANDS,
    grammar.QUESTIONS,
    grammar.DOUBTS,
]
KNOWN = frozenset(
    re.findall("[a-z]+", " ".join([*_PATTERNS, *CLASSES_OF, english.EVERYDAY]))
).union(NUMBERS, ORDINALS, things.WEAPON_WORDS, things.ITEM_WORDS)
# Only these, names and gear are worth mending a typo for.
KEY_WORDS = frozenset(details.OFTEN_MISTYPED.split())
_NOUNS = {"ONE", "FRIEND", "THING", "BODY", *creatures.KINDS}
_BYNAMES = frozenset(re.findall("[a-z]+", BYNAMES))
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_DIGITS, _DRAWL = re.compile("[0-9]+"), re.compile(r"(.)\1{2,}")


class Entry(NamedTuple):
    # As it should have been spelled.
    text: str
    tags: frozenset[str]
    number: int | None


def word_for(token: Token, own_words: frozenset[str]) -> Word:
    """`own_words` are those of the scene's names and gear, which change few entries."""
    forms, entry = _usual_entry(token.text)
    if entry is None or not own_words.isdisjoint(forms):
        entry = _own_entry(token.text, own_words)
    return Word(entry.text, entry.tags, token.capital, entry.number)


@lru_cache(maxsize=16384)
def _usual_entry(word: str) -> tuple[tuple[str, ...], Entry | None]:
    """The forms that a scene could know better, and the entry if the word is surely no typo."""
    forms = (word, *(stem for stem, _ in _stems(word)))
    is_sure = not _may_be_mended(word) or plain_form(word, ())
    return forms, _entry(word, frozenset()) if is_sure else None


@lru_cache(maxsize=8192)
def _own_entry(word: str, own_words: frozenset[str]) -> Entry:
    return _entry(_respelled(word, own_words), own_words)


def _entry(text: str, own_words: frozenset[str]) -> Entry:
    tags, digits = _tags_of(text, own_words), _DIGITS.match(text)
    number = int(digits[0]) if digits else ORDINALS.get(text, NUMBERS.get(text))
    if number is None:
        return Entry(text, tags, None)
    ordinal = text in ORDINALS or (digits and not text.isdigit())
    return Entry(text, tags | ({"ORDINAL"} if ordinal else {"NUMBER", str(number)}), number)


def plain_form(word: str, known: Collection[str]) -> tuple[str, str] | None:
    """The known word that this is a form of, and its ending."""
    if word in grammar.PAST_FORMS:
        return grammar.PAST_FORMS[word], "-ed"
    if word in grammar.ODD_FORMS:
        return grammar.ODD_FORMS[word], "-ing" if word.endswith("ing") else "-s"
    for stem, ending in _stems(word):
        if (stem in KNOWN or stem in known) and stem not in _UNINFLECTED:
            return stem, ending
    return (word, "") if word in KNOWN or word in known else None


@lru_cache(maxsize=8192)
def base_of(word: str) -> str:
    return (plain_form(word, ()) or (word,))[0]


def _tags_of(word: str, own_words: frozenset[str]) -> frozenset[str]:
    found = plain_form(word, own_words)
    is_noun = word in own_words or word in CLASSES_OF or word in _BYNAMES
    if word.endswith("ly") and len(word) > 4 and not is_noun:
        return frozenset({word, "ADVERB", "GRAMMAR"})
    if not found and word not in CLASSES_OF:
        return frozenset({word} if word[0].isdigit() else {word, "UNKNOWN", *_ending(word)})
    base, ending = found or (word, "")
    # A menace is a creature and a fire is a thing, but "menacing" and "firing" are neither.
    inherited = CLASSES_OF.get(base, set()) - (_NOUNS if ending in ("-ing", "-ed") else set())
    return frozenset({word, base, ending, *inherited, *CLASSES_OF.get(word, ())})


def _may_be_mended(word: str) -> bool:
    return 4 <= len(word) <= 24 and word.isalpha()


def _respelled(word: str, own_words: frozenset[str]) -> str:
    """The word that was meant, if this is no word and is one slip away from just one."""
    if not _may_be_mended(word) or plain_form(word, own_words):
        return word
    guesses = [_DRAWL.sub(keep, word) for keep in (r"\1", r"\1\1")] if _DRAWL.search(word) else []
    for guess in guesses + [f"{word}g"] * word.endswith("in"):
        if plain_form(guess, own_words):
            return guess
    spellings = _spellings(own_words)
    for stem, ending in ((word, ""), *_stems(word)):
        alike = sorted({*spellings.get(stem[0], ()), *spellings.get(_letters(stem), ())})
        near = process.extract(stem, alike, scorer=OSA.distance, score_cutoff=1 + (len(stem) > 6))
        best = [each for each, slips, _ in near if slips == near[0][1] and _likely(stem, each)]
        if len({each.rstrip("s") for each in best}) == 1:
            return _inflected(min(best), ending)
    # One letter can stray by more than one place: "gouhl".
    jumbled = spellings.get(_letters(word), []) if len(word) > 4 else []
    return min((each for each in jumbled if each in own_words and each[0] == word[0]), default=word)


@lru_cache(maxsize=512)
def _spellings(own_words: frozenset[str]) -> dict[str, list[str]]:
    """The words that a typo may be of, by their first letter and by all their letters."""
    spellings = defaultdict(list)
    for word in KEY_WORDS | own_words:
        for key in (word[0], _letters(word)) if len(word) > 3 else ():
            spellings[key].append(word)
    return spellings


def _letters(word: str) -> str:
    return "".join(sorted(word))


def _likely(typed: str, meant: str) -> bool:
    """Short words have many neighbours, so only a slip that fingers really make counts."""
    if sorted(typed) == sorted(meant):
        return True
    if typed[0] != meant[0] or len(typed) < 4:
        return False
    if OSA.distance(typed, meant) > 1:
        # Two slips make a misspelling only if they bring in hardly a new letter.
        return len(set(typed) ^ set(meant)) <= 1
    if len(typed) != len(meant) or len(typed) > 5:
        return True
    slip = next(one + other for one, other in zip(typed, meant, strict=True) if one != other)
    return any(slip in row or slip[::-1] in row for row in (*_KEY_ROWS, "aeiouy"))


def _inflected(base: str, ending: str) -> str:
    return (base if ending in ("", "-s") else base.removesuffix("e")) + ending[1:]


def _ending(word: str) -> list[str]:
    return [ending for _, ending in _stems(word)][:1]


@lru_cache(maxsize=256)
def _stems(word: str) -> tuple[tuple[str, str], ...]:
    """Looking a new word up asks for these several times over."""
    return tuple(_guessed_stems(word)) if word.endswith(("s", "ing", "ed")) else ()


def _guessed_stems(word: str) -> Iterator[tuple[str, str]]:
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        yield word[:-1], "-s"
        if re.search("(?:[sxzoi]|[cs]h)es$", word):
            yield word[:-3] + "y" if word.endswith("ies") else word[:-2], "-s"
    for ending in ("ing", "ed"):
        stem = word.removesuffix(ending)
        doubled_e = stem.endswith("e") and ending == "ed"
        if stem != word and len(stem) > 2 and re.search("[aeiouy]", stem) and not doubled_e:
            undoubled = stem[:-1] if stem[-1] == stem[-2] else stem
            for guess in (f"{stem}e", stem, undoubled, re.sub("i$", "y", stem)):
                yield guess, f"-{ending}"


@lru_cache(maxsize=1024)
def together(names: frozenset[str], gear: frozenset[str]) -> frozenset[str]:
    """One object for each scene's own words, so that look-ups by it are quick."""
    return names | gear
