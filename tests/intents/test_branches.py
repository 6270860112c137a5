"""Fallbacks, held actions and the targets of spells, in the forms that players give them."""

import pytest

from tests.intents.ambush import ambush, cases, foe, gist, reading

FALLBACKS = """
    Maren: attack orc 1 if dead charge the troll => attack Orc 1 else charge Troll
    Maren: attack orc 1, charge the troll if it's dead => attack Orc 1 else charge Troll
    Wick: shoot the wolf, troll if it's down => shoot Wolf else shoot Troll
    Wick: shoot the wolf, if it croaks, the troll => shoot Wolf else shoot Troll
    Wick: shoot the wolf, if Odo kills it, the troll => shoot Wolf else shoot Troll
    Maren: disarm orc 1, and if he's unarmed hit him => disarm Orc 1 else attack Orc 1
    Zoë: web the wolf, if dead the troll => cast Wolf with web else cast Troll with web
"""

HELD = """
    Wick: ready my crossbow for the troll => hold to shoot Troll with light crossbow
    Wick: ready the net for the wolf => hold to net Wolf with net
    Wick: ready my oil for the first one that comes near => hold to throw with oil
    Wick: shoot the first one that comes near => hold to shoot
    Wick: shoot the first orc to come near => hold to shoot
    Wick: ready my crossbow for the first orc through the door => hold to shoot with light crossbow
    Maren: hit the first orc that moves => hold to attack
    Wick: if the first orc moves, shoot it => hold to shoot Orc 1
    Maren: ready a trip if orc 1 moves => hold to trip Orc 1
    Maren: if he moves I stab him => hold to attack Orc 1
    Zoë: if the shaman casts, magic missile => hold to cast Orc Shaman with magic missile
"""

SPELLS = """
    Zoë: magic missile on the orc by Odo => cast Orc 2 with magic missile
    Zoë: magic missile past Odo => cast Orc 2 with magic missile
    Zoë: sleep on Odo, he asked for it => cast Odo Thorn with sleep
    Odo: Maren looks bad. cure light wounds => cast Maren with cure light wounds
    Maren: give Odo my potion => use Odo Thorn with potion of healing
    Maren: drink the potion that Odo gave me => use Maren with potion of healing
"""

BYNAMES = """
    Wick: shoot the greenskin shaman => shoot Orc Shaman
    Wick: shoot skelly => shoot Skeleton
    Wick: shoot the first orc in the leg => shoot Orc 1
    Wick: shoot the warg => shoot Wolf
    Wick: shoot the gator => shoot Crocodile
    Wick: shoot the cat => shoot Lioness
"""

WORDING = """
    Wick: fire on the wolf => shoot Wolf
    Maren: go for orc 1 => attack Orc 1
    Maren: Maren goes after orc 1! => attack Orc 1
    Maren: go for the hobgoblin => question
    Maren: go after Odo => hold
"""


@pytest.mark.parametrize(("line", "meant"), cases(FALLBACKS))
def test_fallbacks(line, meant):
    assert gist(line) == meant


@pytest.mark.parametrize(("line", "meant"), cases(HELD))
def test_a_held_action_keeps_its_weapon_and_target(line, meant):
    assert gist(line) == meant


@pytest.mark.parametrize(("line", "meant"), cases(SPELLS))
def test_whom_a_spell_or_an_item_is_for(line, meant):
    assert gist(line) == meant


@pytest.mark.parametrize(("line", "meant"), cases(BYNAMES) + cases(WORDING))
def test_other_words_for_a_foe_or_a_deed(line, meant):
    assert gist(line, ambush(foe("Crocodile", [80, 80]), foe("Lioness", [90, 0]))) == meant


def test_a_name_outranks_another_creatures_byname():
    fight = ambush(foe("Lioness", [90, 0]), foe("Cat", [90, 40]))
    assert gist("Wick: shoot the cat", fight) == "shoot Cat"


def test_a_kindly_spell_that_is_held_is_not_for_the_foe_that_sets_it_off():
    plan = reading("Odo: if the troll attacks, cure light wounds").plan
    assert (plan.trigger.who, plan.held.spell, plan.held.target) == (
        "troll",
        "cure light wounds",
        None,
    )
