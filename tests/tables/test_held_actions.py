"""A held action, or a move for afterwards, does in the round what its receipt said."""

import pytest

from bridge.rules import rulesets
from tests.casts import encounter, hero, monster, started

ARMS = ["short sword", "dagger", "light crossbow", "spear"]


def field(app, ruleset, *foes):
    """Wick acts first."""
    wick = hero("Wick", "Ada", at=[0, 0], weapons=ARMS, hp=200)
    table = started(app, encounter(wick, *foes, ruleset=ruleset))
    table.gm("!rk option stops none")
    for name, initiative in [("Wick", 10), *((foe["name"], 5 - n) for n, foe in enumerate(foes))]:
        table.gm(f"!rk set {name} init {initiative}")
    return table


@pytest.mark.parametrize("ruleset", list(rulesets()))
def test_a_held_shot_is_with_the_crossbow_and_not_the_dagger(app, ruleset):
    table = field(app, ruleset, monster("Troll", at=[100, 0]))
    assert "within 80 ft" in table.whisper("Ada", "if the troll comes near I shoot it").to("Ada")
    told = table.gm("!rk go").public
    assert "Wick shoots" in told
    assert "dagger" not in told


def test_a_held_shot_warns_of_an_empty_crossbow(app):
    table = field(app, "cnc-house", monster("Troll", at=[150, 0]))
    table.whisper("Ada", "shoot the troll")
    table.gm("!rk go")
    assert "only reload" in table.whisper("Ada", "if the troll moves I shoot it").to("Ada")


def test_a_spear_set_against_a_charge_waits_for_the_charger(app):
    foes = monster("Newt", at=[0, 5]), monster("Imp", at=[-20, 0]), monster("Troll", at=[50, 0])
    table = field(app, "d20house", *foes)
    assert "only if it charges" in table.whisper("Ada", "set my spear against a charge").to("Ada")
    table.gm("!rk as Imp attack Wick")
    table.gm("!rk as Troll charge Wick")
    told = table.gm("!rk go").public
    assert "Wick sets the spear against Troll" in told
    assert "Wick attacks" not in told


@pytest.mark.parametrize(
    ("whisper", "note", "at"),
    [
        ("stab the troll, then move 20 ft north", "then a move", [0, -20]),
        ("stab the troll, then move 5 ft north", "then a 5-ft step", [0, -5]),
        ("dagger the troll, then move 20 ft north", "no time for a move afterwards", [0, 0]),
    ],
)
def test_a_move_after_the_action_is_in_the_receipt(app, whisper, note, at):
    table = field(app, "d20house", monster("Troll", at=[5, 0]))
    assert note in table.whisper("Ada", whisper).to("Ada")
    table.gm("!rk go")
    assert table.who("Wick")["at"] == at


@pytest.mark.parametrize("ruleset", list(rulesets()))
@pytest.mark.parametrize("launcher", ["light crossbow", "shortbow"])
def test_nobody_reloads_a_dagger(app, ruleset, launcher):
    wick = hero("Wick", "Ada", weapons=["dagger", launcher])
    table = started(app, encounter(wick, monster("Troll"), ruleset=ruleset))
    assert f"oad {launcher}" in table.whisper("Ada", "reload").to("Ada")
