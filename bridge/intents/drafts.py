"""A declaration in the making, and the foes that its words hold."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from bridge.combat.declarations import Declaration
from bridge.intents.targets import Found
from bridge.intents.words import Word, word_at

_BY_THE_WAY = ("over", "from", "around", "round", "under", "behind", "beside", "off", "between")


class Draft(NamedTuple):
    """One declaration, or with `doubt` those to choose from."""

    options: list[Declaration]
    doubt: str | None = None
    # Its action comes from an earlier plan.
    borrowed: bool = False
    # The grammar has ruled out what the odds would take it for.
    settled: bool = False


def aimed(plan: Declaration, found: Found) -> Draft:
    options = [replace(plan, target=each.id) for each in found.candidates]
    if plan.heading and plan.heading.way == "toward" and plan.action in ("move", "sneak"):
        options = [replace(each, heading=replace(plan.heading, of=each.target)) for each in options]
    return Draft(options or [plan], None if found.sure or not options else "target")


def foes_in(words: list[Word]) -> Iterator[Word]:
    for at, word in enumerate(words):
        if "FOE" in word.tags and not _is_passed_over(words, at):
            yield word


def _is_passed_over(words: list[Word], at: int) -> bool:
    """Like the orc in "not the orc", "over the orc's head at the wolf", "from the orc to it"."""
    before = word_at(words, at - 1)
    if before.is_("NOT", "past", "than") or "SPARED" in words[at].tags:
        return True
    if before.tags.isdisjoint(_BY_THE_WAY):
        return False
    onward = pairwise(words[at + 1 : at + 6])
    return any(way.is_("at", "to", "into", "onto") and foe.is_("FOE") for way, foe in onward)


def foe_in(words: list[Word]) -> Word | None:
    for at, word in enumerate(words):
        if "FOE" in word.tags and not _is_passed_over(words, at):
            return word
    return None
