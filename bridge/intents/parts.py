"""A clause with its deeds, which is what the later steps sort and weigh."""

from itertools import pairwise
from typing import NamedTuple

from bridge.intents.clauses import Clause
from bridge.intents.deeds import Deed
from bridge.intents.words import Word


class Part(NamedTuple):
    clause: Clause
    deeds: list[Deed]
    # Its sentence is about the players' own world.
    off_table: bool = False


def deeds_in(parts: list[Part]) -> list[Deed]:
    return [deed for part in parts for deed in part.deeds if not deed.refused] if parts else []


def words_in(parts: list[Part]) -> list[Word]:
    words: list[Word] = []
    for part in parts:
        words += part.clause.words
    return words


def any_has(parts: list[Part], *tags: str) -> bool:
    for part in parts:  # noqa: SIM110 - as in any_is
        if not part.clause.tags.isdisjoint(tags):
            return True
    return False


def any_link(parts: list[Part], *links: str) -> bool:
    for part in parts:  # noqa: SIM110 - as in any_is
        if not part.clause.links.isdisjoint(links):
            return True
    return False


def narrates(part: Part) -> bool:
    """Whether it tells, in the third person, what the character does."""
    return part.clause.has("OWN_NAME", "he", "she") and any(
        name.is_("OWN_NAME", "he", "she")
        and (verb.is_("-s", "will") or (name.is_("OWN_NAME") and verb.is_("-ed")))
        and (verb.is_("take", "give") or not verb.is_("STATIVE", "'s"))
        for name, verb in pairwise(part.clause.words)
    )


def foes_named(words: list[Word]) -> set[frozenset[str] | None]:
    return {word.who.named for word in words if word.who and word.tags >= {"FOE", "NAMED"}}
