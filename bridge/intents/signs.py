"""The signs that a whisper shows, for `odds` to weigh: its words, pairs of words, and deeds.

They leave out what the grammar concludes, so that the odds do not share its mistakes.
"""

import re
from functools import lru_cache

from bridge.intents.branches import Branches
from bridge.intents.clauses import Clause
from bridge.intents.dictionary import base_of
from bridge.intents.parts import Part, deeds_in
from bridge.intents.view import View
from bridge.intents.vocabulary.clues import TELLING_CLASSES, TERSE
from bridge.intents.vocabulary.topics import TOPICS
from bridge.intents.words import any_is

_RANKS = {name: rank for rank, name in enumerate(TELLING_CLASSES.split())}
_ENDING = re.compile("(?<=...)(?:ing|ed|es|e|(?<!s)s)$")


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    """Rough, but the same for "grab", "grabs" and "grabbing" whether or not they are listed."""
    bare = _ENDING.sub("", word)
    return bare[:-1] if bare[-1:] == bare[-2:-1] else bare


_TOPICS_OF: dict[str, list[str]] = {}
for _topic, _words in TOPICS.items():
    for _each in set(map(_stem, _words.split())):
        _TOPICS_OF.setdefault(_each, []).append(_topic)


def meant_of(parts: list[Part], branches: Branches) -> list[Part]:
    """Without what is taken back, or the excuse in "sorry, was afk, shoot the wolf"."""
    parts = parts[len(branches.withdrawn) :] or parts
    if not any(it.off_table or it.clause.other_time for it in parts):
        return parts
    plain = (deed for deed in deeds_in(parts) if deed.plain)
    if not any(deed.by_name or any_is(deed.words, "NAMED") for deed in plain):
        return parts
    return [it for it in parts if it.deeds or not (it.off_table or it.clause.other_time)]


def signs_in(meant: list[Part], branches: Branches, view: View) -> set[str]:
    later, fallback = (branches.later, "then "), (branches.fallback, "else ")
    roles = {id(part.clause): role for parts, role in (later, fallback) for part in parts}
    signs: set[str] = set()
    length = 0
    for clause, deeds, _ in meant:
        length += len(clause.words)
        role = roles.get(id(clause), "")
        signs.update(_of_clause(clause, role, view))
        for deed in deeds:
            said = "not" if deed.refused else "plain" if deed.plain else "loose"
            signs.add(f"{role}{said} deed {deed.sense}")
            if deed.by_name and not (deed.refused or role):
                signs.add(f"{'noted' if clause.aside else 'named'} deed {deed.sense}")
    in_hand = view.actor.weapon(view.actor.in_hand)
    signs.add("prose" if length > TERSE else "terse")
    signs.add("engaged" if view.engaged else "unengaged")
    signs.add("caster" if view.actor.spells else "no caster")
    signs.add("bow in hand" if in_hand and not in_hand.melee else "no bow in hand")
    return signs


def _of_clause(clause: Clause, role: str, view: View) -> list[str]:
    asked = "? " if clause.mood == "question" else "later " if clause.other_time else ""
    setting = "if " if clause.is_condition else role if role == "else " else asked
    signs, before = [f"mood {setting}{role}{clause.mood}", *_of_links(clause.links)], "^"
    for word in clause.words:
        own, broadly = _of_word(word.text, word.tags, setting)
        signs += own
        signs.append(f"{before}+{broadly}" if role != "else " else "else")
        before = broadly
        if "NOT" in word.tags:
            setting = "not "
        elif word.who and word.who.named and "FOE" in word.tags:
            near = any(foe.id in word.who.named for foe in view.engaged)
            signs.append("foe near" if near else "foe far")
    return signs


@lru_cache(maxsize=1024)
def _of_links(links: frozenset[str]) -> tuple[str, ...]:
    return tuple(f"link {link}" for link in links - {"LINK", "GRAMMAR", ""})


@lru_cache(maxsize=16384)
def _of_word(text: str, tags: frozenset[str], setting: str) -> tuple[tuple[str, ...], str]:
    """Its own signs, and what it counts as in a pair."""
    classes = sorted(tags.intersection(_RANKS), key=_RANKS.__getitem__)
    # Names belong to one table, so they count only by their class.
    if classes and not tags.isdisjoint(("NAMED", "OWN_NAME", "OWN_SPELL", "NUMBER")):
        return tuple(setting + each for each in classes), classes[0]
    stem = _stem(base_of(text))
    own = [setting + each for each in (stem, *classes, *_TOPICS_OF.get(stem, ()))]
    is_noun = classes and not tags.isdisjoint(("WHO", "NOUN", "WEAPON", "UNKNOWN"))
    # Its first letters carry over to its kin, and to its typos.
    return (*own, f"{stem[:4]}~"), classes[0] if is_noun else stem
