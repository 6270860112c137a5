"""The scene as the speaker knows it. Nothing past this point can tell that a creature is hidden."""

from functools import cached_property

from bridge.combat import ground
from bridge.combat.combatants import Combatant
from bridge.combat.fight import DOWN
from bridge.combat.gear import Item
from bridge.intents.readings import Scene


class View:
    def __init__(self, scene: Scene) -> None:
        self.actor, self.rules, self.previous = scene.actor, scene.rules, scene.previous
        self._fight, self.has_declared = scene.fight, scene.has_declared
        self.seen = [
            each for each in scene.fight if scene.by_gm or not each.hidden or each is scene.actor
        ]
        self._by_id = {each.id: each for each in self.seen}
        self.own_side = {each.id for each in self.seen if each.side == self.actor.side}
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
        fallen = [each for each in self.seen if each.effects and each.has(*DOWN)]
        theirs = [item for each in fallen if each.id in self.own_side for item in each.items]
        return [*self.actor.items, *(item for item in theirs if not self.actor.item(item.name))]

    @cached_property
    def engaged(self) -> list[Combatant]:
        """The nearest first."""
        foes = [each for each in self.seen if each.id not in self.own_side]
        near = [foe for foe in foes if self.in_melee(self.actor, foe) and not foe.has(*DOWN)]
        return ground.by_nearness(self._fight, self.actor, near) if len(near) > 1 else near

    def in_melee(self, one: Combatant, other: Combatant) -> bool:
        if one is other or ground.far_apart(one, other):
            return False
        reach = max(self.rules.melee_range(one), self.rules.melee_range(other))
        return ground.within(self._fight, one, other, reach)

    def remoteness(self, other: Combatant) -> float:
        return ground.remoteness(self._fight, self.actor, other)

    def feet(self, one: Combatant, other: Combatant) -> float:
        """Infinite when nobody has said."""
        feet = ground.distance(self._fight, one, other)
        return float("inf") if feet is None else feet
