"""Fits the weights of the whisper reader's second opinion to the tuning whispers.

python benchmarks/fit_odds.py

Run it after adding whispers, or after a large change to the vocabulary.
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.understanding import scene_of
from bridge.intents.branches import branches_of
from bridge.intents.odds import CHATTER, PARTS, VAGUE, WEIGHTS_FILE
from bridge.intents.reader import parts_of, words_of
from bridge.intents.signs import meant_of, signs_in
from bridge.intents.view import View

TUNING = Path(__file__).parent / "whispers" / "tuning.jsonl"
PASSES, BATCH, STEP = 40, 128, 0.45
# One run's luck decides many a close case, so several are averaged.
RUNS = 5
# Each pass hides this share of a whisper's signs, so that no one sign is relied on.
HIDDEN = 0.7
# With no sign hidden the sums are larger, and the odds too sure. This share of a weight is kept.
KEPT = 0.45
# Smaller weights are left out of the file.
SMALLEST = 2


class Example(NamedTuple):
    signs: list[str]
    possible: tuple[str, ...]
    accepted: list[str]


def examples_in(file):
    for case in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        scene = scene_of(file.parent, case)
        view = View(scene)
        parts = parts_of(words_of(case["text"], scene, view), view)
        branches = branches_of(parts)
        signs = signs_in(meant_of(parts, branches), branches, view)
        yield Example(sorted(signs), (*scene.rules.actions, CHATTER, VAGUE), case["accept"])


def fitted(examples):
    seen = Counter(sign for example in examples for sign in example.signs)
    signs = {sign: at for at, sign in enumerate(sorted(each for each in seen if seen[each] > 1))}
    actions = sorted({action for example in examples for action in example.possible})
    shown = [np.array([signs[each] for each in it.signs if each in signs]) for it in examples]
    possible = np.array([[each in it.possible for each in actions] for it in examples])
    accepted = np.array([[each in it.accepted for each in actions] for it in examples]) & possible
    runs = [_run(shown, possible, accepted, len(signs), seed) for seed in range(RUNS)]
    whole = np.rint(np.mean(runs, axis=0) * KEPT * PARTS).astype(int).tolist()
    return {sign: own for sign, at in signs.items() if (own := _worth_keeping(actions, whole[at]))}


def _run(shown, possible, accepted, signs, seed):
    """Softmax regression by AdaGrad. Any accepted action counts as right."""
    actions = possible.shape[1]
    weights, moved = np.zeros((signs, actions)), np.ones(signs)
    chance = np.random.default_rng(seed)
    for _ in range(PASSES):
        order = chance.permutation(np.flatnonzero(accepted.any(axis=1)))
        for batch in np.array_split(order, len(order) // BATCH + 1):
            lists = [shown[at] for at in batch]
            rows = np.repeat(np.arange(len(batch)), list(map(len, lists)))
            kept = chance.random(len(rows)) > HIDDEN
            rows, columns = rows[kept], np.concatenate(lists)[kept]
            sums = np.zeros((len(batch), actions))
            np.add.at(sums, rows, weights[columns])
            errors = _shares(sums, accepted[batch]) - _shares(sums, possible[batch])
            np.add.at(moved, columns, 0.3 * (errors**2).sum(axis=1)[rows])
            np.add.at(weights, columns, STEP * errors[rows] / np.sqrt(moved[columns, None]))
    return weights


def _shares(sums, among):
    sums = np.where(among, sums, -np.inf)
    powers = np.exp(sums - sums.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def _worth_keeping(actions, weights):
    pairs = zip(actions, weights, strict=True)
    return {action: weight for action, weight in pairs if abs(weight) >= SMALLEST}


def main():
    weights = fitted(list(examples_in(TUNING)))
    lines = (
        f"{json.dumps(sign)}:{json.dumps(own, separators=(',', ':'))}"
        for sign, own in weights.items()
    )
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")
    print(f"{sum(map(len, weights.values()))} weights for {len(weights)} signs")


if __name__ == "__main__":
    main()
