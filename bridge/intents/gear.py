"""Recognises weapons, spells and items: the actor's own first, then the ruleset's lists."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from rapidfuzz.distance import OSA

from bridge.combat.combatants import Combatant
from bridge.combat.gear import Item, Spell, Weapon
from bridge.combat.ruleset import Ruleset
from bridge.intents.dictionary import CLASSES_OF, KNOWN
from bridge.intents.tokens import name_words
from bridge.intents.vocabulary.things import FLASKS, ITEM_WORDS, WEAPON_WORDS
from bridge.intents.words import Word, any_is, word_at

_LONGEST = 5
_ROOT = 7
_CASTING = ("cast", "spell")
_HOLDERS = ("wand", "scroll", "potion")
_Named = Weapon | Item | Spell


class Kit(NamedTuple):
    """The names of what the actor carries and knows."""

    weapons: tuple[str, ...]
    spells: tuple[str, ...]
    items: tuple[str, ...]


class Gear:
    def __init__(self, kit: Kit, rules: Ruleset) -> None:
        # By phrase, with the spaces left out, and then by class.
        self._meanings: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
        # Everyday words, which name a spell only next to "cast" or "spell".
        self._shy: set[str] = set()
        self._spells = kit.spells
        lists: tuple[tuple[str, tuple[str, ...], dict[str, str], Mapping[str, _Named]], ...] = (
            ("WEAPON", kit.weapons, WEAPON_WORDS, rules.weapons),
            ("ITEM", kit.items, ITEM_WORDS, rules.items),
            ("SPELL", kit.spells, {}, rules.spells),
        )
        for kind, own, loose_words, listed in lists:
            self._learn(kind, ((_key(name), name) for name in own))
            self._learn(kind, ((_key(alias), each.name) for alias, each in listed.items()), own)
            self._learn(kind, _loosely(own, loose_words))
            self._learn(kind, ((part, name) for name in own for part in _parts(name, kind)))
            self._learn(kind, ((_key(alias), each.name) for alias, each in listed.items()))
            for word in loose_words:
                self._meanings[word].setdefault(kind, ())
        whole = self._spell_keys = [_key(name) for name in kit.spells]
        self._shy = {key for key in self._meanings if key in KNOWN and key not in whole}
        self._keys = frozenset(self._meanings)
        self._openings = {key[:end] for key in self._meanings for end in range(1, len(key) + 1)}
        parts = (word for name in kit.spells for word in name_words(name))
        self._long_words = [word for word in parts if len(word) > _ROOT and word in self._meanings]
        self._spell_letters = {word[:1] for word in (*whole, *self._long_words)}
        owned = [name for names in kit for name in names]
        self.words = frozenset(word for name in owned for word in (*name_words(name), _key(name)))
        self.words |= frozenset(key for key in self._meanings if key.isalpha() and len(key) < 12)

    def _learn(
        self, kind: str, pairs: Iterable[tuple[str, str]], only: tuple[str, ...] | None = None
    ) -> None:
        """Add what phrases may mean, unless an earlier call gave them a meaning."""
        fresh: dict[str, dict[str, None]] = defaultdict(dict)
        for key, name in pairs:
            if only is None or name in only:
                fresh[key][name] = None
        for key, names in fresh.items():
            self._meanings[key].setdefault(kind, tuple(names))

    def _by_its_root(self, word: Word) -> str:
        """The spell that "invis", "invisible" or "enfeeble" stands for."""
        if len(word.text) < 5 or not (word.is_("UNKNOWN") or len(word.text) > _ROOT):
            return ""
        return next((each for each in self._long_words if each.startswith(word.text[:_ROOT])), "")

    def _misspelt(self, pair: list[Word]) -> str:
        """The spell that "fairy fire" stands for."""
        if len(pair) < 2 or not any_is(pair, "UNKNOWN"):
            return ""
        said = pair[0].text + pair[1].text
        keys = (key for key in self._spell_keys if key[0] == said[0] and len(key) > _ROOT + 1)
        half = (key for key in keys if key.endswith(pair[1].text) or key.startswith(pair[0].text))
        return next((key for key in half if OSA.distance(key, said) <= 3), "")

    def _meant(
        self, key: str, words: list[Word], start: int, end: int
    ) -> dict[str, tuple[str, ...]]:
        """Those meanings of a phrase that fit the words round it."""
        meanings = dict(self._meanings[key])
        # One who knows magic missile means the wand of it only by saying "wand".
        if set(meanings.get("SPELL", ())) & set(self._spells) and not key.startswith(_HOLDERS):
            meanings = meanings if key in ITEM_WORDS else _without(meanings, "ITEM")
        casting = word_at(words, start - 1).is_(*_CASTING) or word_at(words, end).is_(*_CASTING)
        if "SPELL" in meanings and casting:
            meanings = {"SPELL": meanings["SPELL"]}
        elif key in self._shy and (spells := meanings.pop("SPELL", None)):
            everyday = words[start].is_("VERB", "THING", "BODY", "GRAMMAR", "ONE", "CREATURE")
            everyday = everyday or key == "magic"
            meanings |= {"HINT": spells} if spells[0] in self._spells and not everyday else {}
            if everyday and spells[0] in self._spells and _key(spells[0]).startswith(key):
                meanings["ECHO"] = spells
        return meanings

    def may_begin(self, first: Word, following: Word) -> bool:
        return (
            not first.tags.isdisjoint(self._keys)
            or first.text + following.text.lstrip("'")[:1] in self._openings
            or (bool(self._spells) and self._may_be_a_garbled_spell(first, following))
        )

    def _may_be_a_garbled_spell(self, first: Word, following: Word) -> bool:
        if "UNKNOWN" in first.tags or "UNKNOWN" in following.tags:
            return first.text[0] in self._spell_letters
        return len(first.text) > _ROOT and first.text[0] in self._spell_letters

    def at(self, words: list[Word], start: int) -> tuple[int, Word] | None:
        """The index past the gear that is named here, and the one word that stands for it."""
        key, end, said = "", start, ""
        for index, word in enumerate(words[start : start + _LONGEST], start + 1):
            for form in (*_other_forms(word, first=not said), word.text):
                if said + form in self._meanings:
                    key, end = said + form, index
            said += word.text.lstrip("'")
            if said not in self._openings:
                break
        if not key and (key := self._by_its_root(words[start])):
            end = start + 1
        if end <= start + 1 and (spell := self._misspelt(words[start : start + 2])):
            key, end = spell, start + 2
        meanings = self._meant(key, words, start, end) if key else {}
        if not meanings:
            return None
        tags = {key, *meanings, *(words[start].tags if end == start + 1 else ())}
        tags.update(word for name in meanings.get("ITEM", ()) for word in _item_tags(name))
        tags.update(_item_tags(key) if "ITEM" in meanings else ())
        return end, Word(key, frozenset(tags - {"UNKNOWN"}), gear=meanings)


def _other_forms(word: Word, *, first: bool) -> list[str]:
    forms = [word.text[:-1]] if not first and word.text.endswith("ed") else []
    if not word.is_("-s", "-ing"):
        return forms
    # A morning is no morningstar.
    known = KNOWN.intersection(word.tags) if first and not word.is_("-s") else word.tags
    return sorted(known - {""}) + forms


def gear_of(actor: Combatant, items: list[Item], rules: Ruleset) -> Gear:
    weapons, spells = tuple(map(_name, actor.weapons)), tuple(map(_name, actor.spells))
    return _gear_of(Kit(weapons, spells, tuple(map(_name, items))), rules)


_name = attrgetter("name")
_gear_of = lru_cache(maxsize=1024)(Gear)


def _without(meanings: dict[str, tuple[str, ...]], kind: str) -> dict[str, tuple[str, ...]]:
    return {each: names for each, names in meanings.items() if each != kind}


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return "".join(name_words(name)).replace("'", "")


def _item_tags(name: str) -> Iterator[str]:
    words = {*name_words(name), _key(name)}
    yield from words & {"potion", "scroll", "wand"}
    if words.intersection(FLASKS.split()) and not words & {"potion", "scroll", "wand"}:
        yield "FLASK"


def _loosely(own: tuple[str, ...], loose_words: dict[str, str]) -> Iterator[tuple[str, str]]:
    """What "blade" or "bolt" means to someone who carries these."""
    for word, endings in loose_words.items():
        for ending in endings.split():
            fitting = [name for name in own if ending in _key(name)]
            yield from ((word, name) for name in fitting)
            if fitting:
                break


def _parts(name: str, kind: str) -> Iterator[str]:
    """The pieces of a name that can stand for it: "cure light", "cure mod", "missile", "CLW"."""
    words = [word for word in name_words(name) if word.isalpha()]
    main = [word for word in words if "GRAMMAR" not in CLASSES_OF.get(word, ())]
    for start in range(len(main)):
        for end in range(start + 2, len(main) + 1):
            yield "".join(main[start:end])
            yield "".join(reversed(main[start:end]))
    if len(main) == 3:
        yield main[0] + main[2]
    for cut, letters in product(range(len(words)), (3, 4, 5, 6) if kind == "SPELL" else ()):
        shortened = [*words[:cut], words[cut][:letters], *words[cut + 1 :]]
        yield from ("".join(shortened[:end]) for end in range(2, len(words) + 1))
    # "Jav", "scim", "falch".
    clipped = (main[-1][:letters] for letters in (3, 4, 5) if kind == "WEAPON" and main)
    yield from (each for each in clipped if each not in KNOWN)
    for word in main:
        is_noun = word == main[-1] and (kind == "WEAPON" or "of" not in words)
        if kind == "SPELL" or is_noun or word not in KNOWN:
            yield word
    initials = "".join(word[0] for word in words)
    if kind == "SPELL" and len(initials) > 1 and initials not in KNOWN:
        yield from (initials, f"{initials}s")
