"""Step 1: a whisper becomes bare words, with markup and pasted rolls taken out."""

import html
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from bridge.intents.vocabulary.grammar import ENDINGS, SHORTHAND

QUOTE = '"'
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("‘’‚′ʼ", "'")
    | dict.fromkeys("“”„«»", QUOTE)
    | dict.fromkeys("—–|", ",")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | {"\n": ";", "`": " ", "&": " and ", "→": " at ", "⇒": " ", "⁄": "/"}
)
# Letters whose marks do not come off by decomposing them.
_LETTERS = str.maketrans(
    dict(zip("øØłŁđĐðÐı", "oOlLdDdDi", strict=True))
    | {"æ": "ae", "Æ": "Ae", "œ": "oe", "Œ": "Oe", "ß": "ss", "þ": "th", "Þ": "Th"}
)
# Every repeat is bounded, so that time stays in step with length.
_MARKUP = (
    (r"~~[^~]{1,300}~~|\[s\][^\[]{1,300}\[/s\]|<(s|del)>[^<]{1,300}</\1>", " "),
    (r"\[(roll|dice)[^\]]{0,40}\][^\[]{0,60}\[/\1\]|\[\[[^\]]{0,80}\]\]", " "),
    (r"\[quote[^\]]{0,40}\][^\[]{1,400}\[/quote\]", " "),
    (r"\[(?:ooc|spoiler)(?:=[^\]]{0,40})?\]", "("),
    (r"\[/(?:ooc|spoiler)\]", ")"),
    (r"\[/?(?:[biu]|colou?r|size|font|quote)(?:=[^\]]{0,40})?\]|</?[a-z][^<>]{0,80}>", " "),
    (r"(?m)^> [^\n]{1,300}\n", " "),
    (r"https?://\S{1,300}|[@%]\{[^}]{0,80}\}|^\s{0,9}/(?:w gm|me|em)\b|(?<!\w)/r(?:oll)?\b", " "),
)
_NOTATION = (
    (
        r"\b(?:\d{1,3}d\d{1,3}|d(?:20|100|\d\d?(?=\+)))(?: ?[-+] ?\d{1,3}){0,4}(?: ?= ?\d{1,3})?"
        r"(?: (?:points of )?(?:fire|acid|cold|sneak|splash)\b(?! at))?",
        " ",
    ),
    (r"(?<![*\w])\*(?=[a-z]{2,20}s\b)", ","),
    (
        r"\b(if|when|unless) its\b(?= (?:dead|down|gone|not|already|still|too|out|in|up)\b)",
        r"\1 it is",
    ),
    (r"^\W{0,4}(?:round|rnd|turn) \d{1,3}\b", ""),
    (r"(?<![\w+])\d\d(?:/\d\d?){1,3}\b", ", 0"),
    (r"\b(?=\d\d? to hit(?! (?!and|for|with)[a-z]))", ","),
    (r"\b(?:(?:is it|would it be) (?:ok|okay|alright|all right|cool|fine)|mind) if i\b", "can i"),
    (r"\btarget(?: ?:| is\b)", "target "),
    (r"\ba\.o\.o\b\.?", "aoo"),
    (r"\b(ft|vs|vrs|mr|mrs|dr|st)\.", r"\1"),
    (r"\bno\.? ?(?=\d)", "#"),
    (r"(?<=\d)'(?!\w)", " ft "),
    (r"\b1/2\b", "half"),
    (r"\bw/o\b", "without"),
    (r"\bw/|\bw(?= [a-z])", "with "),
    (r"\bx-bow", "crossbow"),
    (r"\broll ?20\b(?! to)", "vtt"),
    (r"[-=]{1,2}>|@", " at "),
    (r"(?<!\w)[-+−]\d{1,3}|\+\d{1,3}|[:;]-?[()dp](?!\w)", " "),
    (r"\+| n ", " and "),
    (r"\.\.+| - |--| / ", ","),
    (r"(?<![\w'])'(?=\w)([^\"]{2,200}?[.,!?])'(?!\w)", r'"\1"'),
)
_STEPS = [
    [(re.compile(pattern, re.IGNORECASE), plain) for pattern, plain in step]
    for step in (_MARKUP, _NOTATION)
]
_DAMAGE_ROLL = re.compile(r"d20.{1,60}?\dd(?:4|6|8|10|12)\b", re.DOTALL)
# No step above changes a whisper that has none of these, and most have none.
_ODD_MARK = re.compile(r"[^a-z0-9 ,!?()](?<![a-z]'(?=[a-z]))(?<![^.]\.(?![^ ]))")
_WORDY = re.compile(
    r"d\d|\d to hit|\b(?:if i\b|its |round \d|rnd \d|turn \d|target|no[. ]{0,2}\d|[wn] |roll ?20"
    r"|(?:ft|vr?s|mrs?|dr|st)\.)"
)
_MARKED_UP = re.compile(r"[~\[<>/{]")
_STARRED = re.compile(r"(?<=[\w.!?]) \*(?=[^\W\d])")
_TOKEN = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?|\d{1,6}(?:st|nd|rd|th)?(?:'s\b)?|[.!?;,:()\"#]")


class Token(Struct, frozen=True):
    text: str
    capital: bool = False


def tokens_of(text: str) -> list[Token]:
    lowered = text.lower()
    if _ODD_MARK.search(lowered) or _WORDY.search(lowered):
        text = _without_markup(text)
    typed = _TOKEN.findall(text.lower() if text.isupper() else text)
    return [token for each in typed for token in _tokens_for(each)]


@lru_cache(maxsize=16384)
def _tokens_for(typed: str) -> tuple[Token, ...]:
    return tuple(Token(word, typed[0].isupper()) for word in _spelled_out(typed.lower()))


def name_words(name: str) -> tuple[str, ...]:
    """A name's words as they would be found in a whisper."""
    typed = _TOKEN.findall(_unaccented(name).translate(_PLAIN_MARKS).lower())
    return tuple(word for each in typed for word in _spelled_out(each) if word[-1].isalnum())


def with_table_words(tokens: list[Token], table_words: Mapping[str, str]) -> list[Token]:
    """Put what each of the table's own phrases stands for in its place, longest first."""
    meanings = {name_words(phrase): meaning for phrase, meaning in table_words.items()}
    lengths = sorted({len(phrase) for phrase in meanings if phrase}, reverse=True)
    texts = [token.text for token in tokens]
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        phrases = (tuple(texts[at : at + length]) for length in lengths)
        phrase = next((each for each in phrases if each in meanings), None)
        result += tokens_of(meanings[phrase]) if phrase else [tokens[at]]
        at += len(phrase) if phrase else 1
    return result


def _without_markup(text: str) -> str:
    markup, notation = _STEPS
    text = _unaccented(html.unescape(re.sub(r"&#\w{9,}", " ", text)))
    # Pasted rolls are taken out, but other dice after a d20 show that a blow is meant.
    text += "; damage" if _DAMAGE_ROLL.search(text) else ""
    # "Shoot the bear *boar".
    text = _STARRED.sub(", i mean ", text) if text.count("*") == 1 else text
    for pattern, plain in markup if _MARKED_UP.search(text) else ():
        text = pattern.sub(plain, text)
    text = text.translate(_PLAIN_MARKS)
    for pattern, plain in notation:
        text = pattern.sub(plain, text)
    return text


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    letters = "".join(unicodedata.normalize("NFKD", letter) for letter in text.translate(_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _spelled_out(word: str) -> Iterator[str]:
    stem, _, ending = word.partition("'")
    if word in SHORTHAND:
        yield from SHORTHAND[word].split()
    elif ending in ENDINGS:
        yield stem.removesuffix("n") if ending == "t" else stem
        yield ENDINGS[ending]
    else:
        yield stem + ending
