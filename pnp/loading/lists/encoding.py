"""Bytes to text: a byte-order mark, then strict UTF-8, and only then a guess."""

import codecs
import re
from collections import Counter

from pnp.diagnostics import Place, Report, fault
from pnp.loading.lists.grid import quoted

_MARKS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
    codecs.BOM_UTF8: "UTF-8",
}
_WESTERN = "äöüß àâæçéèêëîïôœùûü áéíóúüñ àáâãçéêíóôõú àèéìòù åäöé æøåé áðéíóúýþæö áéëïóöüè àçèéíïòóúü äöšž"
_CENTRAL = "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű ăâîşţ čćđšž"
# Each Latin code page, likeliest first, with the letters of each language that is written in it.
_LATIN = {
    "Windows-1252": _WESTERN,
    "Windows-1250": _CENTRAL,
    "Windows-1254": "çğıöşüâîû",
    "Windows-1257": "ąčęėįšųūž āčēģīķļņšūž",
    "Mac-Roman": _WESTERN,
    "CP850": _WESTERN,
    "ISO-8859-2": _CENTRAL,
}
# The commonest letters of other scripts: text in the wrong code page has few of them.
_SCRIPTS = {
    "Windows-1251": "оеаинтсрвлкмдпуі",
    "Windows-1253": "αοετινσρκπςάέίόμλη",
    "KOI8-R": "оеаинтсрвлкмдпу",
    "CP866": "оеаинтсрвлкмдпу",
    "Windows-1255": "יוהלארתבמשנם",
    "Windows-1256": "اليمونهربتةع",
}
_EASTERN = ["cp932", "gb18030", "cp950", "cp949", "euc_jp"]
_PUNCTUATION = "€£¥¢©®™°±×÷§•·…–—‘’‚“”„«»‹›¡¿½¼¾²³ºªµ´†\u00a0\u00ad"
_IN_WORDS = "’‘´·–—…×\u00a0\u00ad"
_GARBLED = re.compile("\ufffd|Ã[\u00a1-\u00bcŸ–œ„‰]|â€[™œ“”˜¦\x9d]")
_SAVE = 'save the list as "CSV UTF-8", or name its encoding, as in --encoding windows-1250'


def decode(data: bytes, asked: str | None, file: str, report: Report) -> tuple[str, str]:
    """The text, and the name of the encoding that it was in."""
    name = asked or next((name for mark, name in _MARKS.items() if data.startswith(mark)), None) or _unmarked(data)
    try:
        text = data.decode(name)
    except UnicodeDecodeError as error:
        if asked or name != "UTF-8" or _mostly_utf8(data):
            line = data.count(b"\n", 0, error.start) + 1
            raise fault("bad-encoding", f"this line is not {name} text", Place(file, line), _SAVE) from None
        name = _guess(data)
        text = data.decode(name, "replace")
        sample = re.search(r"\w{0,12}[^\x00-\x7f]\w{0,12}", text[max(0, error.start - 12) : error.start + 40])
        message = f"this list is not UTF-8; it was read as {name}, which gives {quoted(sample[0] if sample else '')}"
        report.note("guessed-encoding", message, Place(file), f"if that is wrong, {_SAVE}")
    except (LookupError, ValueError):
        hint = "use a name such as utf-8, utf-16, windows-1252 or shift_jis"
        raise fault("bad-encoding", f"{quoted(name)} is not a known text encoding", Place(file), hint) from None
    if any(sign in text for sign in "\ufffdÃâ") and (garbled := _GARBLED.search(text)):
        place = Place(file, text.count("\n", 0, garbled.start()) + 1)
        message = f'"{garbled[0]}" looks like a letter spoilt by the wrong encoding'
        report.warning("garbled-text", message, place, "type it again, or export the list afresh as UTF-8")
    return text, name


def _unmarked(data: bytes) -> str:
    """UTF-16 shows without its mark, as every separator and line end holds a zero byte."""
    even, odd = data[0:4000:2].count(0), data[1:4000:2].count(0)
    if abs(even - odd) * 20 > len(data[:4000]):
        return "UTF-16-BE" if even > odd else "UTF-16-LE"
    return "UTF-8"


def _mostly_utf8(data: bytes) -> bool:
    """Whether this is UTF-8 with some foreign bytes pasted in, which no one encoding reads rightly."""
    text = data[:1_000_000].decode("utf-8", "replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return data.startswith(codecs.BOM_UTF8) or good > 2 * bad or bool(re.search("[a-z][à-ü’][a-z]", text))


def _guess(data: bytes) -> str:
    """charset-normalizer misreads short lists in single-byte code pages, so it judges only the others."""
    lines = [line for line in data[:5_000_000].splitlines() if not line.isascii()]
    sample = b"\n".join(lines[:300])[:60_000]
    high = len(re.findall(rb"[\x80-\xff]", sample))
    in_runs = sum(map(len, re.findall(rb"[\x80-\xff]{3,}|(?:[\x81-\x9f][\x40-\xfc]){2,}", sample)))
    latin = {name: _misfits(sample.decode(name, "replace"), letters) for name, letters in _LATIN.items()}
    if 2 * in_runs > high and min(latin.values()) > 0:
        shares = {name: _share(sample.decode(name, "replace"), letters) for name, letters in _SCRIPTS.items()}
        script = max(shares, key=shares.__getitem__)
        if shares[script] > 0.6:
            return script
        from charset_normalizer import from_bytes

        match = from_bytes(sample, cp_isolation=_EASTERN).best()
        return match.encoding if match else script
    best = min(latin, key=latin.__getitem__)
    # A Western list may borrow names from several languages, so another code page must fit clearly better.
    return best if latin[best] == 0 or 3 * latin[best] < latin["Windows-1252"] else "Windows-1252"


def _misfits(text: str, alphabets: str) -> int:
    """How many characters are out of place, in the language that suits the text best."""
    found = Counter(char for char in text.replace("İ", "i").lower() if not char.isascii() and char not in _PUNCTUATION)
    strays = min(sum(n for char, n in found.items() if char not in letters) for letters in alphabets.split())
    signs = re.findall(rf"(?<=[^\W\d])[{_PUNCTUATION}](?=[^\W\d])|(?<=[a-z])[³¿¡]|[£³](?=[a-z])", text)
    capitals = re.findall(r"(?<=[a-z])[À-ÖØ-ÞŠŽŒŸ]", text)
    return strays + 2 * (len(capitals) + sum(sign not in _IN_WORDS for sign in signs))


def _share(text: str, common: str) -> float:
    """The share of common letters. Capitals count only at the start of a word, or in a word of capitals."""
    runs = re.findall(r"[^\x00-\x7f]+", text)
    letters = "".join(run.lower() if run.istitle() or run.isupper() else run for run in runs)
    return sum(char in common for char in letters) / max(1, len(letters))
