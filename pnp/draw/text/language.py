"""What a language changes in type: its capitals, its quotation marks and its direction; and which one a list is in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from pnp.draw.text.markup import Span

_RIGHT_TO_LEFT = frozenset("ar arc ckb dv fa he iw ks nqo ps sd syr ug ur yi".split())  # noqa: SIM905
_RIGHT_TO_LEFT_SCRIPTS = ("Adlm", "Arab", "Hebr", "Nkoo", "Rohg", "Syrc", "Thaa")
_DOTTED = ("az", "crh", "tr")
"""Languages in which i keeps its dot as a capital."""

# Each language's marks for a quotation, and then for one within it. A tag that is absent takes the English ones.
_QUOTES = {
    "„“‚‘": "bg bs cs de et is lt sk sl sr",
    "„”«»": "hu pl ro",
    "«»“”": "ca el es fr it pt-PT sq",
    "«»„“": "be hy ru uk",
    "«»‹›": "de-CH fa fr-CH",
    "«»‘’": "nb nn no",
    "””’’": "fi he sv",
    "”“’‘": "ar ur",
    "»«›‹": "da",
    "「」『』": "ja zh-HK zh-Hant zh-TW",
}
_OPENS_AFTER = "([{<-–—/\u00a0"
_NARROW_SPACE = "\u202f"

_TURKISH_LETTERS = re.compile("[ğĞıİşŞ]")
_TURKISH_WORDS = frozenset("bir ve kart kartı her için ile bu çek iki veya al tur oyuncu hasar puan".split())  # noqa: SIM905
_GERMAN_WORDS = frozenset("der die das und ein eine einen du nicht nichts karte karten mit ziehe".split())  # noqa: SIM905
_ENGLISH_WORDS = frozenset("the and you your of to card cards draw gain each if with for".split())  # noqa: SIM905
_SCRIPT_LANGUAGES = {"ARABIC": "ar", "HEBREW": "he", "GREEK": "el", "THAI": "th", "HANGUL": "ko"}


def base_of(language: str) -> str:
    return language.split("-")[0]


def is_right_to_left(language: str) -> bool:
    base, *rest = language.split("-")
    script = next((part for part in rest if len(part) == 4), None)
    return script in _RIGHT_TO_LEFT_SCRIPTS if script else base in _RIGHT_TO_LEFT


def capitals(text: str, language: str) -> str:
    """Turkish keeps the dot of i, and Greek drops its accents."""
    if base_of(language) in _DOTTED:
        return text.replace("i", "İ").upper()
    if base_of(language) == "el":
        return re.sub("[\u0370-\u03ff\u1f00-\u1fff]+", lambda word: _greek_capitals(word[0]), text).upper()
    return text.upper()


def _greek_capitals(word: str) -> str:
    if word in ("ή", "Ή"):  # "Or" keeps its accent, which tells it from "the".
        return word
    letters = unicodedata.normalize("NFD", word.lower())
    # An accent on the first of two vowels parts them, and a diaeresis on the second takes that job over.
    letters = re.sub("(?<=[αεου]\u0301)ι(?!\u0308)|(?<=[αεο]\u0301)υ(?!\u0308)", "\\g<0>\u0308", letters)
    return unicodedata.normalize("NFC", re.sub("[\u0300\u0301\u0313\u0314\u0342]", "", letters).upper())


def quotes_of(language: str) -> list[str]:
    """What opens and closes a quotation, and then one within it."""
    tags = {tag: marks for marks, listed in _QUOTES.items() for tag in listed.split()}
    parts = language.split("-")
    wanted = (language, "-".join(parts[:2]), f"{parts[0]}-{parts[-1]}", parts[0])
    marks = list(next((tags[tag] for tag in wanted if tag in tags), "“”‘’"))
    spaced = parts[0] == "fr" and parts[-1] != "CH"
    return [marks[0] + _NARROW_SPACE, _NARROW_SPACE + marks[1], *marks[2:]] if spaced else marks


def curled(spans: Sequence[Span], language: str) -> list[Span]:
    """Straight quotes become the language's own. An apostrophe curls, and the marks of 6" and 5' stay straight."""
    marks = quotes_of(language)
    pairs = {'"': marks[:2], "'": marks[2:]}
    text = "".join("\ufffc" if span.icon else span.text for span in spans)
    made, opened, opened_at = list(text), set(), -2
    for at in (found.start() for found in re.finditer("[\"']", text)):
        mark, before, after = text[at], text[at - 1] if at else " ", text[at + 1 : at + 2] or " "
        unspaced = any(unicodedata.east_asian_width(char) in "WF" for char in (before, after))
        starts = before.isspace() or before in _OPENS_AFTER or opened_at == at - 1 or (unspaced and mark not in opened)
        if mark == "'" and after.isalnum() and before.isalnum() and not unspaced:
            made[at] = "’"
        elif starts and not after.isspace() and (mark == '"' or re.search(r"'(?!\w)", text[at + 1 :]) or unspaced):
            made[at], opened_at = pairs[mark][0], at
            opened.add(mark)
        elif mark in opened:
            made[at] = pairs[mark][1]
            opened.remove(mark)
        elif mark == "'" and not before.isdigit():
            made[at] = "’"
    chars = iter(made)
    texts = ["".join(next(chars) for _ in range(1 if span.icon else len(span.text))) for span in spans]
    return [span if span.icon else span._replace(text=new) for span, new in zip(spans, texts, strict=True)]


def guessed(sample: str) -> str | None:
    """The language that a list's text shows itself to be in, among those for which it changes what prints."""
    words = re.findall(r"[^\W\d_]+", sample.replace("İ", "i").lower())
    scripts: Counter[str] = Counter()
    for char, count in Counter("".join(words)).items():
        scripts[unicodedata.name(char, "?").split()[0]] += count
    if scripts["HIRAGANA"] or scripts["KATAKANA"]:
        return "ja"
    if scripts["CJK"] > scripts["HANGUL"]:
        han = "".join(re.findall("[\u4e00-\u9fff]", sample))
        return max(("zh-Hans", "gb2312"), ("zh-Hant", "big5"), key=lambda pair: len(han.encode(pair[1], "ignore")))[0]
    for script, language in _SCRIPT_LANGUAGES.items():
        if scripts[script] > scripts["LATIN"]:
            return language
    turkish, german, english = (
        sum(word in common for word in words) for common in (_TURKISH_WORDS, _GERMAN_WORDS, _ENGLISH_WORDS)
    )
    if turkish > max(english, german) and may_be_turkish(sample):
        return "tr"
    return "de" if german > english and re.search("[äöüßÄÖÜ]", sample) else None


def may_be_turkish(sample: str) -> bool:
    """Whether it has letters that Turkish alone has, but for a few neighbours. Older Romanian text has ş too."""
    return bool(_TURKISH_LETTERS.search(sample)) and not re.search("[ăĂţŢ]", sample)
