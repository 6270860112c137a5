"""Ties each pronoun to the creatures before it, or to the thing in "grab a rock, throw it"."""

from bridge.intents.vocabulary.things import ENTANGLING, HANDLING
from bridge.intents.words import Word, word_at


def with_antecedents(words: list[Word]) -> list[Word]:
    creatures: tuple[Word, ...] = ()
    thing: Word | None = None
    for index, word in enumerate(words):
        if word.tags.isdisjoint(("WHO", "NOUN", "STOP")):
            continue
        before = word_at(words, index - 1)
        if word.is_("it", "them") and thing and not before.is_("PREPOSITION"):
            words[index] = Word(thing.text, thing.tags | {"NOUN"}, gear=thing.gear)
            if word.who and thing.is_("MELEE", "RANGED") and not _is_handled(before, words, index):
                words[index] = word
        # "She runs to his side."
        sided = word.is_("side", "shoulder") and word.is_("HIS") and before.is_("to", "at")
        if sided and (friend := next((each for each in creatures if each.is_("ALLY")), None)):
            words[index] = friend
        elif word.who and "PRONOUN" in word.tags:
            word.who.antecedents = creatures
        elif word.who and "FOE" in word.tags and word.who.is_blank:
            # "The brute" is no better than "him".
            word.who.antecedents = creatures if word.is_("THE") else ()
        elif word.who and not (("from" in before.tags or "SPARED" in word.tags) and creatures):
            creatures, thing = (word, *creatures[:3]), None
        elif "STOP" in word.tags:
            thing = thing if thing and thing.is_("ITEM", "WEAPON") else None
        elif word.is_("ITEM", *ENTANGLING) and word.is_("NOUN"):
            thing = word
        elif word.is_("THING", "WEAPON", "OFF_TABLE") and word.is_("NOUN") and before.text:
            precious = thing and thing.is_("ITEM", "MELEE", "RANGED", *ENTANGLING)
            incidental = before.is_("PREPOSITION") and (
                precious or not before.is_("of", "up", "out")
            )
            kept = incidental or (thing and word.is_("THEIRS") and thing.is_("MELEE", "RANGED"))
            thing = thing if kept else word
    return words


def _is_handled(verb: Word, words: list[Word], at: int) -> bool:
    """Whether "it" is the weapon in hand, as in "swings it at", and not the foe."""
    goes_somewhere = word_at(words, at + 1).is_("at", "into", "toward", "against", "-ing") or (
        word_at(words, at + 1).is_("down", "over", "through", "on") and at + 2 < len(words)
    )
    return goes_somewhere or verb.is_(*HANDLING.split())
