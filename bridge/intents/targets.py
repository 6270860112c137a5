"""Works out which creature a description means, and admits it when that is not plain."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from bridge.combat.combatants import Combatant
from bridge.combat.fight import DOWN
from bridge.combat.wording import words_of
from bridge.intents.view import View
from bridge.intents.vocabulary.creatures import SIGNS
from bridge.intents.vocabulary.things import WEAPON_WORDS
from bridge.intents.words import Description, Word

# What the target is wanted for, which decides who is the natural one.
Purpose = Literal["melee", "ranged", "approach", "help"]
# With nobody in melee with Odo, "the one by Odo" may be this many feet off.
_NEAR_ENOUGH = 25
_CAUGHT = ("netted", "grappled", "lassoed", "pinned", "entangled")


class Found(NamedTuple):
    """One creature if `sure`; otherwise those to offer."""

    candidates: list[Combatant]
    sure: bool

    @property
    def one(self) -> Combatant | None:
        return self.candidates[0] if self.sure else None


def find(word: Word | None, view: View, purpose: Purpose, but: str | None = None) -> Found:
    """Whom a word means; with no word, whom the scene makes plain. `but` is ruled out."""
    if word and "ME" in word.tags:
        return Found([view.actor], True)
    who = word.who if word and word.who else Description()
    if who.named and len(who.named) == 1 and not (who.qualities or who.relation):
        return Found(list(filter(None, map(view.find, who.named))), True)
    helping = purpose == "help" or bool(word and "ALLY" in word.tags)
    for earlier in who.antecedents:
        if earlier.is_("ALLY") == helping and (found := find(earlier, view, purpose, but)).sure:
            return found
        if earlier.is_("ALLY") == helping and found.candidates:
            return found
    everyone = [each for each in (view.allies if helping else view.foes) if each.id != but]
    pool = everyone if who.named is None else _named(who, view, everyone)
    narrowed = _described(who, pool, view)
    # After one orc, "the other one" and "the second" are orcs too.
    if (
        (first := view.find(but))
        and who.named is None
        and (who.ordinal or "other" in who.qualities)
    ):
        narrowed = [each for each in narrowed if each.kind == first.kind] or narrowed
    if not narrowed:
        return Found(pool or everyone, len(pool) == 1 and bool(who.named))
    if len(narrowed) > 1 and not who.plural:
        narrowed = _in_context(who, narrowed, view, purpose)
    # "The orc with the bow" may be shot with one, so the bow only breaks a tie.
    if len(narrowed) > 1 and who.relation and who.relation[0] == "perhaps_armed":
        narrowed = wielding(who.relation[1], narrowed) or narrowed
    # Whoever asks for the nearest does not mind which of two it is.
    if "nearest" in who.qualities and not who.plural:
        narrowed = narrowed[:1]
    return Found(narrowed, len(narrowed) == 1)


def caught(view: View) -> list[Combatant]:
    """The foes that somebody has hold of."""
    return _having("caught", view.foes, view)


def wielding(weapon: Word, pool: list[Combatant]) -> list[Combatant]:
    """Those who have such a weapon in hand."""
    names = (weapon.text, *WEAPON_WORDS.get(weapon.text, "").split())
    held = [(each, "".join(words_of(each.in_hand or ""))) for each in pool]
    fits = ([each for each, in_hand in held if name in in_hand] for name in names)
    return next(filter(None, fits), [])


def crowd(group: list[Combatant], radius: int, view: View) -> list[Combatant]:
    """A group, led by the one on whom a burst catches most of it and fewest friends."""

    def worth(centre: Combatant) -> int:
        friends = sum(view.feet(centre, each) <= radius for each in (*view.allies, view.actor))
        return sum(view.feet(centre, each) <= radius for each in group[:30]) - 3 * friends

    centre = max(group[:30], key=worth)
    return [centre, *(each for each in group if each is not centre)]


def _named(who: Description, view: View, wanted: list[Combatant]) -> list[Combatant]:
    fitting = [each for each in view.seen if each.id in (who.named or ())]
    exact = [each for each in fitting if each.id in who.exact]
    if len(exact) == 1 and not (who.qualities or who.relation or who.plural or who.ordinal):
        unnumbered = exact[0].name == exact[0].kind
        if unnumbered and (exact[0] in wanted or not any(each in wanted for each in fitting)):
            return exact
    return [each for each in wanted if each.id in (who.named or ())] or fitting


def _described(who: Description, pool: list[Combatant], view: View) -> list[Combatant]:
    if who.ordinal is not None and not who.qualities:
        pool = [each for each in pool if words_of(each.name)[-1:] == [str(who.ordinal)]]
    elif who.ordinal not in (None, 1):
        return []
    if who.relation and who.relation[0] != "perhaps_armed":
        pool = _related(*who.relation, pool, view)
        if len(pool) == 1 and "other" not in who.qualities:
            return pool
    # A superlative chooses among those that the other qualities leave.
    for quality in sorted(who.qualities, key=lambda each: each in ("nearest", "farthest", "any")):
        # "The little pest" is abuse, not a measurement.
        abuse = quality == "smallest" and any(each in view.engaged for each in pool)
        pool = pool if abuse else _having(quality, pool, view)
    return pool


def _related(relation: str, party: Word, pool: list[Combatant], view: View) -> list[Combatant]:
    if relation == "armed":
        return wielding(party, pool)
    if relation == "owning":
        return wielding(party, pool) or pool
    # "The one on her" may be on the speaker, or on a friend who was just spoken of.
    own = _near(relation, view.actor, pool, view) if party.is_("ME", "I", "her", "him") else []
    if party.is_("ME", "I") or (party.is_("her", "him") and not _after_ally(party)):
        return own
    other = find(party, view, "help" if party.is_("PRONOUN") else "ranged").one
    theirs = _near(relation, other, pool, view) if other else []
    return own + [each for each in theirs if each not in own]


def _near(relation: str, other: Combatant, pool: list[Combatant], view: View) -> list[Combatant]:
    pool = [each for each in pool if each is not other]
    beside = [each for each in pool if view.in_melee(each, other)]
    if relation == "beside":
        if beside or other is view.actor:
            return beside
        pool = [each for each in pool if view.feet(each, other) <= _NEAR_ENOUGH]
    return _least(pool, lambda each: view.feet(each, other))


def _after_ally(pronoun: Word) -> bool:
    return bool(pronoun.who and any(each.is_("ALLY") for each in pronoun.who.antecedents[:2]))


def _having(quality: str, pool: list[Combatant], view: View) -> list[Combatant]:
    """Only what anyone at the table can see: damage taken, but never hit points left."""
    usual = [each for each in (view.previous_target, *view.engaged) if each]
    measures: dict[str, Callable[[Combatant], float]] = {
        "nearest": view.remoteness,
        "farthest": lambda each: -view.remoteness(each),
        "biggest": lambda each: -each.size_step,
        "smallest": lambda each: each.size_step,
    }
    tests: dict[str, Callable[[Combatant], object]] = {
        "unhurt": lambda each: each.hp >= each.max_hp,
        "swordsman": lambda each: wielding(Word("sword", frozenset()), [each]),
        "prone": lambda each: each.has("prone"),
        "caught": lambda each: each.has(*_CAUGHT),
        "asleep": lambda each: each.has("asleep", "sleep", *DOWN),
        "other": lambda each: each not in usual[:1],
        "same": lambda each: each in usual[:1],
        "free": lambda each: (
            not any(view.in_melee(each, one) for one in (view.actor, *view.allies))
        ),
        "not_mine": lambda each: each not in view.engaged,
        "mine": lambda each: each in (view.engaged or usual),
        "unclear": lambda each: view.engaged == [each],
    }
    if quality in measures:
        return _least(pool, measures[quality])
    if quality == "hurt":
        wounded = [each for each in pool if each.hp < each.max_hp]
        return _least(wounded, lambda each: each.hp - each.max_hp)
    if quality == "any":
        return pool[:1]
    return list(filter(tests.get(quality) or (lambda each: _shows(quality, each)), pool))


def _shows(quality: str, creature: Combatant) -> bool:
    looks = f"{creature.name} {creature.character_class or ''} {creature.type}"
    weapon = creature.weapon(creature.in_hand)
    shoots = quality == "archer" and weapon is not None and not weapon.melee
    return shoots or _looks_it(quality, looks)


@lru_cache(maxsize=4096)
def _looks_it(quality: str, looks: str) -> bool:
    signs = SIGNS[quality].split()
    # A forgemaster is a master.
    endings = tuple(sign for sign in signs if len(sign) > 4)
    return any(word in signs or word.endswith(endings) for word in words_of(looks))


def _least(pool: list[Combatant], measure: Callable[[Combatant], float]) -> list[Combatant]:
    measures = list(map(measure, pool))
    least = min(measures, default=0)
    return [each for each, own in zip(pool, measures, strict=True) if own == least]


def _in_context(
    who: Description, pool: list[Combatant], view: View, purpose: Purpose
) -> list[Combatant]:
    """Narrow by who is targeted, engaged or was the last target, keeping all if none is."""
    if purpose == "help":
        return [each for each in pool if each is view.targeted] or pool
    previous, engaged = [view.previous_target], view.engaged
    clues: dict[Purpose, tuple[Sequence[Combatant | None], ...]] = {
        "melee": (engaged, previous),
        "ranged": (previous, engaged),
        "approach": ([each for each in pool if each not in engaged], previous),
    }
    for clue in ([view.targeted], *clues[purpose]):
        if meant := {each.id for each in clue if each}:
            pool = [each for each in pool if each.id in meant] or pool
    # Of several skeletons, only one may be near enough to strike this round.
    held = view.actor.weapon(view.actor.in_hand)
    if purpose == "melee" and who.named and not who.partitive and (not held or held.melee):
        near = [each for each in pool if view.feet(view.actor, each) <= view.actor.speed]
        pool = near if len(near) == 1 else pool
    exact = [each for each in pool if each.id in who.exact]
    return exact if len(exact) == 1 else pool
