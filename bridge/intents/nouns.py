"""Step 3: a noun and what describes it become one word: "the big one on Brynn", "her old axe"."""

from bridge.intents.patterns import Patterns
from bridge.intents.pronouns import with_antecedents
from bridge.intents.relations import related
from bridge.intents.vocabulary.creatures import (
    ANY_CASTER,
    EPITHETS,
    FIGHTS,
    SIGNS,
)
from bridge.intents.vocabulary.things import BELONGINGS
from bridge.intents.words import NOTHING, Description, Word, any_is, word_at

_FIGHTS = Patterns(FIGHTS)
_CREATURE = ("WHO", "ONE", "ANY", "FRIEND", "QUALITY_NOUN", "CREATURE", "PERSON")
_GEAR = ("WEAPON", "ITEM", "SPELL")
_NOUN = frozenset({*_CREATURE, *_GEAR, "THING", "BODY", "OFF_TABLE"})
_NEEDS_NO_ARTICLE = _NOUN | {"QUALITY", "ORDINAL"}
_DESCRIBES = _NEEDS_NO_ARTICLE | {"most", "very"}
_MAY_OPEN = _NEEDS_NO_ARTICLE | {"DETERMINER", "PRONOUN"}
_CASTERS = SIGNS["caster"].split()
_ADJECTIVES = 4
_WARDING = ("parry", "block", "deflect", "dodge", "duck", "sidestep", "avoid")


def with_nouns_joined(words: list[Word]) -> list[Word]:
    phrases: list[Word] = []
    at = 0
    while at < len(words):
        before = phrases[-1] if phrases else NOTHING
        if words[at].tags.isdisjoint(_MAY_OPEN) and "'s" not in before.tags:
            at, phrase = at + 1, words[at]
        else:
            at, phrase = _phrase(words, at, before)
        phrases.append(phrase)
    return with_antecedents(related(phrases))


def _phrase(words: list[Word], start: int, before: Word) -> tuple[int, Word]:
    opener = words[start]
    owned = "'s" in before.tags
    introduced = "DETERMINER" in opener.tags
    if before.who and opener.is_("nearest", "closest"):
        return start + 1, opener
    if not (introduced or owned or opener.tags & _NEEDS_NO_ARTICLE):
        return start + 1, _pronoun(opener)
    # "At crossbow cultist".
    armed = "WEAPON" in opener.tags and before.is_("at", "on")
    run = _run(words, start + introduced, loose=introduced or owned or armed)
    heads = [index for index, word in enumerate(run) if word.tags & _NOUN]
    if heads:
        run = run[: heads[-1] + 1]
    elif not introduced or not run or run[-1].is_("OPENER") or _verb_follows(words, start, run):
        return start + 1, _pronoun(opener)
    head = run[0] if len(run) == 1 else _head_of(run, opener)
    past = start + introduced + len(run)
    if (
        opener.text in ("the", "my")
        and not head.who
        and _is_epithet(head, before, word_at(words, past))
    ):
        return past, Word(head.text, frozenset({"ME", "I", "OWN_NAME"}))
    numeral = "one" in opener.tags and (
        not word_at(words, start + 1).is_("of") or word_at(words, start + 2).is_("HIS", "MY")
    )
    if head is opener and not head.who and (numeral or ("VERB" in opener.tags and not owned)):
        return start + 1, opener
    determiners = opener.tags & {"THE", "A", "MY", "HIS", "ITS"} if introduced else frozenset()
    # Whatever "the fanatic" is, it is a creature if it is fighting somebody.
    fights = not heads and opener.is_("THE") and bool(_FIGHTS.at(words, past))
    # "Then the second."
    fights = fights or (run == [head] and "ORDINAL" in head.tags and _ends_at(words, past))
    if fights or (head.is_(*_CREATURE) and not (head.gear and not head.who)):
        return past, _creature(head, [opener, *run], determiners, word_at(words, past))
    tags = head.tags | determiners | ({"NOUN"} if introduced or owned else set())
    if not heads:
        tags = frozenset({"NOUN", "STRANGE", *determiners, *(head.tags - {"VERB"})})
    foreign = owned and not words[start - 2].is_("ME")
    foreign = foreign or _is_a_foes(head, opener, before, word_at(words, past))
    if "HIS" in opener.tags and head.is_("WEAPON", *BELONGINGS):
        tags |= {"MAYBE_THEIRS"}
    if foreign and head.is_("WEAPON", "ITEM", *BELONGINGS) and not head.is_("BODY"):
        tags |= {"THEIRS"}
    tags -= {"STATIVE", "LEAD", "MUSING"}
    if introduced and "THING" in head.tags and not opener.is_("A"):
        tags -= {"SPELL"}
    return past, Word(head.text, tags, gear=head.gear)


def _ends_at(words: list[Word], at: int) -> bool:
    return at == len(words) or words[at].is_("STOP", "PAUSE", "CLOSE", "IF", "instead")


def _is_a_foes(thing: Word, opener: Word, before: Word, after: Word) -> bool:
    """Like "its club", "parries the spear" and "at his axe arm"."""
    if "HIS" in opener.tags:
        return before.is_("at") and thing.is_("WEAPON")
    struck = before.is_("chop", "hack", "cut", "split", "attack", "hit", "strike")
    warded = before.is_(*_WARDING) or (before.is_("knock", "bat") and after.is_("aside"))
    struck = struck and opener.is_("the") and not thing.is_("MELEE", "RANGED")
    return "ITS" in opener.tags or struck or (warded and opener.is_("THE"))


def _head_of(run: list[Word], opener: Word) -> Word:
    # "My sword thing" is a sword.
    if "MY" in opener.tags and run[-1].is_("thing") and run[0].gear:
        return run[0]
    return next((word for word in reversed(run) if "WHO" in word.tags), run[-1])


def _is_epithet(noun: Word, before: Word, after: Word) -> bool:
    """Where nobody else is called that, "the dwarf" or "the old man" who acts is the speaker."""
    subject = not before.text or before.is_("STOP", "PAUSE", '"')
    acts = after.is_("-s", "will", "ADVERB") and not after.is_("STATIVE")
    acts = acts or (noun.is_("character", "char") and after.is_("is", "would"))
    return subject and acts and noun.is_("PERSON", *EPITHETS)


def _run(words: list[Word], start: int, *, loose: bool) -> list[Word]:
    """The words from here that can belong to one noun. After an article, almost any can."""
    run: list[Word] = []
    for word in words[start : start + _ADJECTIVES + 1]:
        last = run[-1] if run else None
        if "LINK" in word.tags or not (word.tags & _DESCRIBES or (loose and _is_free(word))):
            break
        if last and last.tags & _NOUN and not _compound(last, word, loose=loose):
            break
        if last and _FIGHTS.at(words, start + len(run)):
            break
        run.append(word)
    return run


def _is_free(word: Word) -> bool:
    """Whether it has no other work to do, and so may describe a noun."""
    if not word.is_("GRAMMAR", "VERB", "PRONOUN", "ME", '"'):
        return True
    return word.is_("-ing", "-ed") and not word.is_("LEAD", "STATIVE")


def _compound(first: Word, second: Word, *, loose: bool) -> bool:
    """Whether two nouns name one thing, like "campfire embers" or "goblin archer"."""
    if "WHO" in first.tags:
        kind = second.is_("ONE", "QUALITY_NOUN")
        return kind and not second.is_("VERB", "WHO", "NUMBER", "-ing", "nearest", "closest")
    if first.is_(*_CREATURE):
        leads = first.is_("QUALITY", "enemy") or (
            first.is_("whichever", "whatever") and not second.is_("ALLY")
        )
        return (leads and second.is_(*_CREATURE, "QUALITY")) or (loose and second.is_("one"))
    if "WEAPON" in first.tags:
        # "The spear orc", but not "spear orc 2".
        kind = second.is_("ONE") or (loose and second.is_("FOE"))
        return kind and not second.is_("VERB", "NUMBER")
    return (
        not first.gear and not first.is_("VERB") and second.is_("THING") and not second.is_("VERB")
    )


def _verb_follows(words: list[Word], start: int, run: list[Word]) -> bool:
    """In "a mighty swing" there is a deed, not a thing."""
    following = word_at(words, start + 1 + len(run))
    deed = following.is_("VERB") and following.plain and not following.is_("GRAMMAR")
    return deed and not words[start].is_("THE")


def _creature(head: Word, said: list[Word], determiners: frozenset[str], after: Word) -> Word:
    unknown_kind = head.is_("CREATURE", "PERSON") and not head.is_("QUALITY_NOUN")
    who = head.who or Description(frozenset() if unknown_kind else None, plural=head.is_("-s"))
    if head.is_("swordsman", "swordswoman") and not head.who:
        who.named, who.qualities = None, ["swordsman"]
    if head.is_(*ANY_CASTER) and not head.who:
        who.named, who.qualities = None, ["caster"]
    for word in said:
        who.qualities += word.qualities
        # "The crossbow guy".
        who.relation = (
            ("armed", word) if "WEAPON" in word.tags and word is not head else who.relation
        )
        who.ordinal = word.number if "ORDINAL" in word.tags else who.ordinal
    # "Their mage" is not the party's.
    if "their" in said[0].tags and head.is_("PERSON") and not head.is_("FOE"):
        who = Description(qualities=["caster" if head.text in _CASTERS else "unclear"])
        return Word(head.text, frozenset({"WHO", "FOE", *determiners}), who=who)
    # "The zombies head" lacks only its apostrophe.
    who.plural = who.plural and not (after.is_("BODY") and after.plain)
    who.partitive = said[0].is_("a", "an", "someone", "somebody")
    if "MY" in said[0].tags or ("this" in said[0].tags and len(said) == 2 and head.is_("one")):
        who.qualities.append("mine")
    side = "ALLY" if head.is_("ALLY", "FRIEND") else "FOE"
    kept = (head.tags & {"NAMED", "ANY", "PERSON", "FRIEND"}) | (said[0].tags & {"ANY"})
    kept |= {"NEXT"} if any_is(said, "next") else set()
    kept |= {head.text} if "ANY" in head.tags else set()
    # "Whoever is closest".
    kept |= (
        head.tags
        if head is said[0] and head.is_("nearest", "closest", "farthest", "weakest")
        else set()
    )
    return Word(head.text, frozenset({"WHO", side, *kept, *determiners}), who=who)


def _pronoun(word: Word) -> Word:
    if not word.is_("PRONOUN"):
        return word
    tags = frozenset({word.text, "PRONOUN", "WHO", "FOE"})
    return Word(word.text, tags, who=Description())
