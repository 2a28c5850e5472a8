"""A stored number as its cell's format shows it: 12, 007, 25%, $1.50, 1/2, 3 May 2024."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

# The codes that a workbook names by number only. The short date follows the reader's country, so it is ISO 8601 here.
SHORT_DATES = {14: "yyyy-mm-dd", 22: "yyyy-mm-dd hh:mm"}

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]", re.IGNORECASE)
_DIGITS = ("0", "#", "?")
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def format_number(number: float, code: str = "General", from_1904: bool = False) -> str:
    if code == "General" or len(code) > 255 or not abs(number) < 1e21:
        return _general(number)
    tokens, signed = _section(number, code)
    if any(token[0].lower() in "ymdhs" or _ELAPSED.fullmatch(token) for token in tokens):
        return _date(number, tokens, from_1904) if 0 <= number < 2_950_000 else _general(number)
    text = _number(abs(number), tokens).strip()
    return "-" + text if signed and number < 0 and re.search("[1-9]", text) else text


def _general(number: float) -> str:
    """Spreadsheets show ten digits or so, which hides the noise of binary arithmetic."""
    if abs(number) < 1e21 and number == int(number):
        return str(int(number))
    return format(Decimal(f"{number:.{10 if abs(number) < 1e8 else 15}g}"), "f" if 1e-12 < abs(number) < 1e21 else "E")


def _section(number: float, code: str) -> tuple[list[str], bool]:
    """The part of "positive;negative;zero" that applies, and whether it leaves the minus sign to us."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if _CONDITION.search(code):
        for section in sections:
            if not (condition := _CONDITION.search("".join(section))):
                return section, True
            bound = float(condition[2])
            if ("<" if number < bound else ">" if number > bound else "=") in condition[1]:
                return section, True
        return ["General"], True
    index = 1 if number < 0 else 2 if number == 0 else 0
    return (
        (sections[index], False)
        if index and index < len(sections) and "@" not in sections[index]
        else (sections[0], True)
    )


def _literal(token: str) -> str:
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) == 1:
        return token
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": "", "[": ""}.get(token[0], token)


def _number(number: float, tokens: list[str]) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(_general(number) if token.lower() in ("general", "@") else _literal(token) for token in tokens)
    first, last = places[0], places[-1] + 1
    first -= tokens[first - 1 : first] == ["."]
    if fraction := re.fullmatch(r"([#0?]+ +)?[#0?]+/([#0?]+|[1-9]\d*)", "".join(map(_literal, tokens)).strip()):
        return _fraction(number, bool(fraction[1]), fraction[2])
    value = Decimal(f"{number:.15g}").scaleb(2 * tokens.count("%"))
    before, body = "".join(map(_literal, tokens[:first])), tokens[first:last]
    while tokens[last : last + 1] == [","]:
        value, last = value.scaleb(-3), last + 1
    return before + _digits(value, body) + "".join(map(_literal, tokens[last:]))


def _digits(value: Decimal, body: list[str]) -> str:
    pattern = "".join(body).upper()
    decimals = re.sub("[^0#?]", "", pattern.partition("E")[0].partition(".")[2])
    if "E+" in pattern or "E-" in pattern:
        return f"{float(value):.{len(decimals)}E}"
    rounded = value.quantize(Decimal(1).scaleb(-len(decimals)), ROUND_HALF_UP, Context(prec=1000))
    whole, _, part = f"{rounded:f}".partition(".")
    part = part.rstrip("0").ljust(decimals.count("0"), "0")
    slots = body[: body.index(".")] if "." in body else body
    whole = whole.lstrip("0").zfill(slots.count("0"))
    if "," in slots:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    else:
        shown = ""
        for token in reversed(slots[1:]):  # Text may stand between digits, as in 00-000.
            shown, whole = (whole[-1:] + shown, whole[:-1]) if token in _DIGITS else (_literal(token) + shown, whole)
        whole += shown
    return f"{whole}.{part}" if part else whole


def _fraction(number: float, mixed: bool, below: str) -> str:
    whole = int(number) if mixed else 0
    if below[0] in _DIGITS:
        top, bottom = Fraction(number - whole).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    else:
        top, bottom = round((number - whole) * int(below)), int(below)
    if mixed and top in (0, bottom):
        return str(whole + top // bottom)
    return f"{whole or ''} {top}/{bottom}"


def _date(serial: float, tokens: list[str], from_1904: bool) -> str:
    seconds = round(serial * 86400)
    # The 1900 calendar has a 29 February 1900, so days before it are one out.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    moment = epoch + timedelta(seconds=seconds)
    kinds = [
        token.lower().lstrip("[")[:1] if re.fullmatch(r"(?i)\[?(y+|m+|d+|h+|s+)\]?", token) else "" for token in tokens
    ]
    twelve = any(token.lower() in ("am/pm", "a/p") for token in tokens)
    month, day = _MONTHS.split()[moment.month - 1], _DAYS.split()[moment.weekday()]
    shown = []
    for index, (token, kind) in enumerate(zip(tokens, kinds, strict=True)):
        size = len(token)
        if elapsed := _ELAPSED.fullmatch(token):
            shown.append(str(seconds // {"h": 3600, "m": 60, "s": 1}[kind]).zfill(len(elapsed[1])))
        elif kind == "y":
            shown.append(str(moment.year)[-2 if size < 3 else 0 :])
        elif kind in ("m", "d") and size > 2:
            shown.append((month if kind == "m" else day)[: {3: 3, 5: 1}.get(size)])
        elif kind:
            minutes = "".join(kinds[:index]).endswith("h") or "".join(kinds[index + 1 :]).startswith("s")
            hour = (moment.hour - 1) % 12 + 1 if twelve else moment.hour
            parts = {"d": moment.day, "h": hour, "m": moment.minute if minutes else moment.month, "s": moment.second}
            shown.append(str(parts[kind]).zfill(min(size, 2)))
        elif token.lower() in ("am/pm", "a/p"):
            shown.append(token.upper().split("/")[moment.hour >= 12])
        else:
            shown.append(_literal(token))
    return "".join(shown)
