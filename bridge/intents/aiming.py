"""Picks the target of an action from all the creatures that a whisper speaks of."""

from itertools import pairwise

from msgspec.structs import replace

from bridge.combat.declarations import Declaration
from bridge.intents.deeds import Deed
from bridge.intents.drafts import Draft, aimed, foe_in, foes_in
from bridge.intents.parts import Part, words_in
from bridge.intents.spells import is_kindly, left_open, objects_of, spell_of
from bridge.intents.stunts import object_of
from bridge.intents.targets import Found, Purpose, caught, crowd, find
from bridge.intents.view import View
from bridge.intents.vocabulary.actions import AIMED
from bridge.intents.words import NOTHING, Description, Word, any_is, word_at

PURPOSES: dict[str, Purpose] = {
    "shoot": "ranged", "throw": "ranged", "net": "ranged", "lasso": "ranged", "cast": "ranged",
    "charge": "approach", "close": "approach",
}  # fmt: skip
_NEAR = 200
_MAY_BE_AIMED = ("cast", "use", "set_weapon", "escape", "rebuke", "bolster", "move", "sneak")


def targeted(
    plan: Declaration,
    deed: Deed,
    nearby: list[Word],
    mentions: list[Word],
    view: View,
    but: str | None,
) -> Draft:
    if plan.action in AIMED:
        if not foe_in([word for word in deed.words + nearby if "PRONOUN" not in word.tags]):
            foes = [word for word in mentions if word.is_("FOE")]
            nearby = nearby + ([word for word in foes if word.is_("NAMED")] or foes)
        return _at_a_foe(plan, deed, nearby, view, but)
    if plan.action not in _MAY_BE_AIMED:
        return Draft([plan])
    spell, moving = spell_of(plan, view), plan.action in ("move", "sneak")
    kindly = is_kindly(spell) or (plan.action == "use" and not spell)
    words = deed.words if moving or plan.action in ("use", "escape") else deed.words + nearby
    objects = objects_of(plan, deed, words, nearby, mentions, view)
    if plan.action == "cast" and (unsure := left_open(objects, mentions, spell, view)):
        return aimed(plan, Found(unsure, False))
    if not objects or (moving and not (plan.heading and plan.heading.way == "toward")):
        return Draft([plan])
    word = min(objects[:3], key=_vagueness)
    if word.is_("FOE") and word.is_("NAMED") and not moving:
        settled = _settled(word, nearby, view, "ranged", but)
        if settled.sure:
            plan = _with_more_targets(plan, words, word, view)
            return aimed(_shared_out(plan, mentions, view), settled)
    found = find(word, view, "help" if kindly and not word.is_("NAMED") else "ranged", but)
    vague = not word.is_("NAMED") or (word.who and word.who.plural)
    area = bool(spell and (spell.area or spell.target in ("foes", "allies")))
    # "One of them" is a choice that the player has left open, and is asked now.
    vague = vague and not (word.who and word.who.partitive)
    if spell and area and word.is_("FOE") and word.who and word.who.plural and word.who.named:
        first, *rest = crowd(found.candidates, spell.area, view)
        return Draft([replace(plan, target=first.id, more_targets=tuple(each.id for each in rest))])
    if not found.sure and (vague or area or plan.action not in ("cast", "use")):
        return Draft([plan])
    return aimed(_with_more_targets(plan, words, word, view), found)


def mentions_in(parts: list[Part]) -> list[Word]:
    """Every creature that the branch speaks of, but for those that it passes over."""
    words = words_in([part for part in parts if not part.clause.other_time])
    onward = {id(word) for it in parts if "then" in it.clause.links for word in it.clause.words}
    return [
        word
        for before, word in pairwise([NOTHING, *words[:_NEAR]])
        if word.who
        and not word.is_("PRONOUN", "ANY", "SPARED")
        and not before.is_("NOT", "past", "than", "avoid", "miss")
        and not ("FOE" in word.tags and before.is_("from", "about"))
        and not (before.is_("toward", "towards") and id(word) in onward)
    ]


def _vagueness(word: Word) -> tuple[bool, bool]:
    """The likes of "the guy", "my boy" and the "undead" of "rebuke undead" tell of nobody."""
    who = word.who
    telling = who and (who.named or who.relation or set(who.qualities) - {"mine", "undead"})
    return word.is_("PRONOUN"), bool(who and not (telling or word.is_("ALLY")))


def _at_a_foe(
    plan: Declaration, deed: Deed, nearby: list[Word], view: View, but: str | None
) -> Draft:
    thing, foe = object_of(deed), foe_in(deed.words)
    if "ALLY" in thing.tags and thing.is_("NAMED") and not foe and deed.words[0].is_(plan.action):
        named = find(thing, view, "help")
        return aimed(plan, Found(named.candidates + view.engaged, False))
    # In "run over him to get at the shaman", he is the one who is run over.
    if plan.action == "overrun" and (
        first := next((it for it in deed.words if it.is_("FOE")), None)
    ):
        foe, nearby = first, [] if find(first, view, "melee").sure else nearby
    found = _settled(foe, nearby, view, PURPOSES.get(plan.action, "melee"), but)
    holding = plan.action == "tie_up" or (plan.action == "grapple" and any_is(deed.words, "ALLY"))
    if holding and not any(word.is_("NAMED") for word in foes_in(deed.words + nearby)):
        found = Found(caught(view), len(caught(view)) == 1) if caught(view) else found
    stranger = thing.is_("STRANGE", "UNKNOWN") and not thing.is_("MY", "HIS", "A", "ITS")
    stranger = stranger and not any(word is thing for word in deed.words[: deed.length])
    if stranger and not foe and not (found.sure and any_is(nearby, "NAMED")):
        unsure = aimed(plan, Found(view.foes, False))
        return Draft([*unsure.options[:8], Declaration("creative")], "stranger")
    return aimed(_with_more_targets(plan, deed.words, foe, view), found)


def _settled(
    foe: Word | None, nearby: list[Word], view: View, purpose: Purpose, but: str | None
) -> Found:
    """The deed's own object, or else the foe that the rest of the whisper names outright."""
    found = find(foe, view, purpose, but)
    # "Hit an orc, the far one."
    if foe and foe.who and foe.who.named and not _is_exact(foe) and _narrows(word_at(nearby, 0)):
        return _narrowed(foe.who, nearby[0], view, purpose, but)
    described = bool(foe and _is_described(foe))
    if found.sure and foe and (described or _is_exact(foe)):
        return found
    others = [
        word for word in foes_in(nearby[:_NEAR]) if word is not foe and not word.is_("PRONOUN")
    ]
    if foe and foe.who and foe.who.named is not None:
        kin = [word for word in others if word.who and (word.who.named or set()) <= foe.who.named]
        others = kin if foe.who.named else others
    others = [word for word in others if word.is_("AIMED_AT") and _is_exact(word)] or others
    exact = {
        each.id: each
        for word in others
        if _is_exact(word)
        for each in find(word, view, purpose, but).candidates
        if not described or each in found.candidates
    }
    if len(exact) == 1:
        return Found(list(exact.values()), True)
    if foe and (found.sure or not foe.is_("PRONOUN")):
        return found
    meant = {
        each.id: each for word in others[:9] for each in find(word, view, purpose, but).candidates
    }
    first = find(others[0], view, purpose, but) if others else found
    if len(exact) > 1 and not (purpose == "melee" and first.one in view.engaged):
        near = [each for each in meant.values() if each in view.engaged and purpose == "melee"]
        return Found(near or list(meant.values()), len(near) == 1)
    return first


def _is_described(word: Word) -> bool:
    who = word.who
    if not who:
        return False
    if who.antecedents:
        earlier = who.antecedents[0]
        return earlier.is_("FOE") and bool(earlier.who and earlier.who.relation)
    related = who.relation and who.relation[0] != "perhaps_armed"
    return bool(related or who.qualities or who.ordinal)


def _narrows(word: Word) -> bool:
    who = word.who
    return bool(who and who.named is None and word.is_("THE") and (who.qualities or who.relation))


def _narrowed(
    kind: Description, word: Word, view: View, purpose: Purpose, but: str | None
) -> Found:
    assert word.who is not None
    who = Description(kind.named, qualities=word.who.qualities, relation=word.who.relation)
    return find(Word(word.text, word.tags, who=who), view, purpose, but)


def _is_exact(word: Word) -> bool:
    return bool(word.who and word.who.named and len(word.who.named) == 1)


def _shared_out(plan: Declaration, mentions: list[Word], view: View) -> Declaration:
    """Like "one at orc 1 and one at orc 2"."""
    shares = [word for word in mentions[:9] if word.tags >= {"AIMED_AT", "NAMED", "FOE"}]
    foes = dict.fromkeys(one.id for word in shares if (one := find(word, view, "ranged").one))
    return replace(plan, more_targets=plan.more_targets or tuple(foes)[1:])


def _with_more_targets(
    plan: Declaration, words: list[Word], first: Word | None, view: View
) -> Declaration:
    at = next((at for at, word in enumerate(words) if word is first), len(words))
    more: list[str] = []
    while at + 2 < len(words) and words[at + 1].is_("and") and len(more) < 9:
        at += 2
        if extra := find(words[at], view, "ranged").one if words[at].is_("WHO", "ME") else None:
            more.append(extra.id)
    return replace(plan, more_targets=tuple(more))
