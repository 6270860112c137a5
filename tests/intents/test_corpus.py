"""A change to the vocabulary must not undo what the tuning whispers have taught."""

import json
from collections import Counter
from pathlib import Path

import pytest

from benchmarks.understanding import judge, scene_of
from bridge.intents.reader import read

FOLDER = Path(__file__).parents[2] / "benchmarks" / "whispers"


@pytest.mark.parametrize(
    ("style", "least_right", "most_wrong"), [("plain", 0.94, 0.015), ("forum", 0.89, 0.03)]
)
def test_the_tuning_whispers(style, least_right, most_wrong):
    lines = (FOLDER / "tuning.jsonl").read_text(encoding="utf-8").splitlines()
    verdicts = Counter()
    for case in map(json.loads, lines[::3]):
        if case["style"] == style:
            scene = scene_of(FOLDER, case)
            verdicts[judge(case, read(case["text"], scene), scene)[0]] += 1
    assert verdicts["right"] / verdicts.total() >= least_right
    assert verdicts["wrong"] / verdicts.total() <= most_wrong
