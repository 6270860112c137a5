"""Finds where a whisper takes back what it has said."""

from bridge.intents.parts import Part, any_has, any_link, foes_named, words_in
from bridge.intents.words import any_is

# Beside a second name, these take back the first.
_SLIPS = ("er", "erm", "typo", "autocorrect", "meant", "rather", "better", "hang_on", "hold_up")
_SIGNS = ("no", "sorry", "instead", "make", *_SLIPS)


def last_correction(parts: list[Part]) -> int:
    """Where the last correction begins that goes on to say something."""
    if not (any_link(parts, "CORRECTION", "wait") or any_has(parts, *_SIGNS)):
        return 0
    says_something = False
    for index in range(len(parts) - 1, 0, -1):
        clause, deeds, _ = parts[index]
        terse = len(clause.words) < 4 and clause.has("NAMED", "WEAPON")
        terse = terse and not (clause.words[0].is_("sorry") and clause.has("ALLY"))
        acts = any(deed.sense != "gesture" and not deed.refused for deed in deeds)
        says_something = says_something or acts or (terse and not clause.has("STATIVE"))
        takes_back = not clause.links.isdisjoint({"CORRECTION", "wait"}) or (
            clause.words[0].is_("no", "sorry")
            and "OR" not in clause.links
            and (len(clause.words) == 1 or bool(deeds) or terse or clause.words[0].is_("sorry"))
            and not any(deed.refused for deed in deeds)
            and not _is_an_apology(parts, index)
        )
        # "Shoot orc 2. Orc 1, sorry."
        takes_back = takes_back or _regrets(parts, index)
        if says_something and takes_back:
            return index + is_a_plain_no(parts[index])
        if acts and clause.words[-1].is_("instead") and not _is_conditional(parts, index):
            # "She points at the orc and casts sleep instead" is all one thought.
            led_up = not any(deed.plain for deed in parts[index - 1].deeds)
            return index - ("and" in clause.links and led_up)
    return 0


def _regrets(parts: list[Part], index: int) -> bool:
    """Whether a foe is named here in place of an earlier one: "er, the troll", "troll, sorry"."""
    said = parts[index].clause.words
    if len(said) > 4 or not foes_named(said) or any_is(said, "NOT"):
        return False
    before, onward = parts[index - 1].clause.words, words_in(parts[index : index + 2])
    slip = (len(before) < 3 and before[-1].is_(*_SLIPS)) or (
        any_is(said, *_SLIPS) and not any_is(said, "STATIVE")
    )
    slip = slip or (len(onward) == 2 and onward[1].is_("sorry"))
    slip = slip or (said[0].is_("make") and any_is(said[1:2], "it"))
    earlier = foes_named(words_in(parts[max(index - 4, 0) : index]))
    return slip and bool(earlier) and not _is_conditional(parts, index)


def _is_an_apology(parts: list[Part], index: int) -> bool:
    """Like "sorry if it is a waste" and "sorry for the delay", which take nothing back."""
    said = parts[index].clause.words
    following = (part.clause for part in parts[index + 1 : index + 2])
    excused = any(each.is_condition or each.words[0].is_("ALLY") for each in following)
    return said[0].is_("sorry") and (excused or any_is(said[1:2], "for", "about", "to"))


def is_a_plain_no(part: Part) -> bool:
    return all(word.is_("no", "nope", "sorry") for word in part.clause.words)


def _is_conditional(parts: list[Part], index: int) -> bool:
    nearby = (part.clause for part in parts[max(index - 3, 0) : index + 2])
    return any(each.is_condition or not each.links.isdisjoint({"ELSE", "OR"}) for each in nearby)
