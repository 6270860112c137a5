"""The scene as the speaker knows it. Nothing past this point can tell that a creature is hidden."""

from functools import cached_property
from operator import attrgetter

from bridge.combat import ground
from bridge.combat.combatants import Combatant
from bridge.combat.fight import DOWN
from bridge.combat.gear import Item
from bridge.intents.readings import Scene

_IS_HIDDEN, _EFFECTS = attrgetter("hidden"), attrgetter("effects")


class View:
    def __init__(self, scene: Scene) -> None:
        actor = self.actor = scene.actor
        self.rules, self.previous = scene.rules, scene.previous
        self._fight, self.has_declared = scene.fight, scene.has_declared
        cast = scene.fight.combatants
        if not scene.by_gm and any(map(_IS_HIDDEN, cast.values())):
            cast = {key: each for key, each in cast.items() if not each.hidden or each is actor}
        self._by_id, self.seen = cast, list(cast.values())
        self.own_side = {each.id for each in self.seen if each.side == actor.side}
        self.targeted = self.find(scene.targeted)
        self.previous_target = self.find(scene.previous.target if scene.previous else None)

    def find(self, combatant_id: str | None) -> Combatant | None:
        return self._by_id.get(combatant_id or "")

    @cached_property
    def foes(self) -> list[Combatant]:
        """Those still up, the nearest first."""
        up = [each for each in self.seen if each.id not in self.own_side and not each.has(*DOWN)]
        return ground.by_nearness(self._fight, self.actor, up)

    @cached_property
    def allies(self) -> list[Combatant]:
        return [each for each in self.seen if each.id in self.own_side and each is not self.actor]

    @cached_property
    def items(self) -> list[Item]:
        """The speaker's own, and then those that fallen friends carry."""
        fallen = [each for each in filter(_EFFECTS, self.seen) if each.has(*DOWN)]
        theirs = [item for each in fallen if each.id in self.own_side for item in each.items]
        return [*self.actor.items, *(item for item in theirs if not self.actor.item(item.name))]

    @cached_property
    def engaged(self) -> list[Combatant]:
        """The nearest first."""
        actor, own_side = self.actor, self.own_side
        foes = [it for it in self.seen if it.id not in own_side and not ground.far_apart(actor, it)]
        near = [foe for foe in foes if self._within_reach(actor, foe) and not foe.has(*DOWN)]
        return ground.by_nearness(self._fight, self.actor, near) if len(near) > 1 else near

    def in_melee(self, one: Combatant, other: Combatant) -> bool:
        is_about = one is not other and not ground.far_apart(one, other)
        return is_about and self._within_reach(one, other)

    def _within_reach(self, one: Combatant, other: Combatant) -> bool:
        reach = max(self.rules.melee_range(one), self.rules.melee_range(other))
        return ground.within(self._fight, one, other, reach)

    def remoteness(self, other: Combatant) -> float:
        return ground.remoteness(self._fight, self.actor, other)

    def feet(self, one: Combatant, other: Combatant) -> float:
        """Infinite when nobody has said."""
        feet = ground.distance(self._fight, one, other)
        return float("inf") if feet is None else feet
