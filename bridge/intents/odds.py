"""How likely each action is, by weights that were fitted to the labelled whispers.

`benchmarks/fit_odds.py` writes the weights.
"""

import json
import math
import struct
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import repeat
from operator import itemgetter, mul, sub, truediv
from pathlib import Path

# What a whisper can be besides an action: talk, or too vague for anyone to act on.
CHATTER, VAGUE = "chatter", "question"
WEIGHTS_FILE = Path(__file__).parent / "vocabulary" / "weights.json"
# The file holds whole numbers, in these parts of one.
PARTS = 20
_BITS = 32
_ZERO = 1 << _BITS - 1

Odds = dict[str, float]


class Scales:
    """Weighs signs. All of a sign's weights lie side by side in one number, to be added at once."""

    def __init__(self, weights: Mapping[str, Mapping[str, int]]) -> None:
        # An action that is newer than the weights cannot be judged by them.
        self.weighed = tuple(sorted({action for own in weights.values() for action in own}))
        places = {action: at * _BITS for at, action in enumerate(self.weighed)}
        self._packed = {
            sign: sum(weight << places[action] for action, weight in own.items())
            for sign, own in weights.items()
        }
        # Each sum starts halfway, so that none can borrow from its neighbour.
        self._empty = sum(_ZERO << place for place in places.values())
        self._layout = struct.Struct(f"<{len(places)}I")

    def odds_of(self, signs: Iterable[str], actions: Iterable[str], sureness: float = 1) -> Odds:
        """Shares of one, by a softmax over the sums of the signs' weights."""
        packed = sum(filter(None, map(self._packed.get, signs)), self._empty)
        unpacked = self._layout.unpack(packed.to_bytes(self._layout.size, "little"))
        kinds, pick = _kinds_among(self.weighed, tuple(actions))
        own = pick((*unpacked, 0))
        behind = map(sub, own, repeat(max(own)))
        powers = list(map(math.exp, map(mul, behind, repeat(sureness / PARTS))))
        return dict(zip(kinds, map(truediv, powers, repeat(sum(powers))), strict=True))


@cache
def _kinds_among(
    weighed: tuple[str, ...], actions: tuple[str, ...]
) -> tuple[tuple[str, ...], Callable[[tuple[int, ...]], tuple[int, ...]]]:
    """What a whisper can be in one game, and how to pick their sums. The last is for the new."""
    kinds = (*actions, CHATTER, VAGUE)
    return kinds, itemgetter(*(weighed.index(each) if each in weighed else -1 for each in kinds))


SCALES = Scales(json.loads(WEIGHTS_FILE.read_text(encoding="utf-8")))
