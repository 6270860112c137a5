"""A word or short phrase of a whisper, with everything that is known about it."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct, field


class Description(Struct):
    """What was said of a creature, before anyone asks which one it is."""

    # The ids that its name fits; None if it was not named.
    named: frozenset[str] | None = None
    # Those whose whole name it is.
    exact: frozenset[str] = frozenset()
    ordinal: int | None = None
    qualities: list[str] = field(default_factory=list)
    # "The one on Brynn": how it stands to another creature or a weapon.
    relation: "tuple[str, Word] | None" = None
    plural: bool = False
    # "One of the goblins", "someone".
    partitive: bool = False
    # Whom a pronoun may stand for, the latest first.
    antecedents: "tuple[Word, ...]" = ()

    @property
    def is_blank(self) -> bool:
        told = self.ordinal or self.qualities or self.relation or self.plural
        return self.named is None and not told


class Word(Struct):
    text: str
    # Its text, its plain form, its ending ("-ing") and its classes ("WEAPON").
    tags: frozenset[str]
    capital: bool = False
    number: int | None = None
    # The names of the weapons, spells or items that it may mean, by class.
    gear: dict[str, tuple[str, ...]] = field(default_factory=dict)
    who: Description | None = None

    def is_(self, *tags: str) -> bool:
        """Whether it has any of these tags."""
        return not self.tags.isdisjoint(tags)

    @property
    def plain(self) -> bool:
        """Whether it has no ending."""
        return self.tags.isdisjoint(("-s", "-ing", "-ed"))

    @property
    def qualities(self) -> list[str]:
        """What it says of a creature."""
        tags = self.tags if "QUALITY" in self.tags else ()
        return sorted([tag[8:] for tag in tags if tag.startswith("quality:")])


_TAGS = attrgetter("tags")
NOTHING = Word("", frozenset())


def word_at(words: list[Word], index: int) -> Word:
    return words[index] if 0 <= index < len(words) else NOTHING


def tags_in(words: Iterable[Word]) -> frozenset[str]:
    return NOTHING.tags.union(*map(_TAGS, words))


def any_is(words: Iterable[Word], *tags: str) -> bool:
    for word in words:  # noqa: SIM110 - a generator is twice as slow, and this is the hot path
        if not word.tags.isdisjoint(tags):
            return True
    return False
