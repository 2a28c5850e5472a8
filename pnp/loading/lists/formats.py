"""A stored number or text as its cell's format shows it: 12, 007, 25%, $1.50, 1 1/2 in, Fire spell."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from pnp.loading.lists.dates import format_date, is_date
from pnp.loading.lists.format_codes import Section, literal, sections

_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_DIGITS = ("0", "#", "?")
_FRACTION = re.compile(r"(?:(?P<whole>[9,]*9)(?P<gap>x+))?(?P<top>9+)x*/x*(?P<bottom>9+|1[19]*)")
_LONGEST_CODE = 255
_LAST_DAY = 2_950_000


def format_number(number: float, code: str = "General", from_1904: bool = False) -> str:
    """The text that a spreadsheet shows, with no padding. It is empty where the format hides the number."""
    if code == "General" or len(code) > _LONGEST_CODE or not abs(number) < 1e21:
        return _general(number)
    tokens, signed = _section(number, code)
    if is_date(tokens):
        return format_date(number, tokens, from_1904) if 0 <= number < _LAST_DAY else _general(number)
    text = _number(abs(number), tokens).strip()
    shows_zero = text == _number(0, tokens).strip()
    return "-" + text if signed and number < 0 and not shows_zero else text


def format_text(text: str, code: str) -> str:
    """Text under a format, in which `@` stands for it. Most formats have no part for text, and leave it as it is."""
    if ("@" not in code and code.count(";") < 3) or len(code) > _LONGEST_CODE:
        return text
    parts = sections(code)
    tokens = parts[3] if len(parts) > 3 else parts[-1] if "@" in parts[-1] else ("@",)
    tokens = tuple("@" if token.lower() == "general" else token for token in tokens)
    # More than a few copies is no format that anyone means, and would make a huge cell of a long one.
    if tokens.count("@") > 3:
        return text
    return "".join(text if token == "@" else literal(token) for token in tokens)


def _general(number: float) -> str:
    """Spreadsheets show ten digits or so, which hides the noise of binary arithmetic."""
    if abs(number) < 1e21 and number == int(number):
        return str(int(number))
    return format(Decimal(f"{number:.{10 if abs(number) < 1e8 else 15}g}"), "f" if 1e-12 < abs(number) < 1e21 else "E")


def _section(number: float, code: str) -> tuple[Section, bool]:
    """The part of "positive;negative;zero" that applies, and whether it leaves the minus sign to us."""
    parts = [part for part in sections(code)[:3] if "@" not in part] or [("General",)]
    if not _CONDITION.search(code):
        index = 1 if number < 0 else 2 if number == 0 else 0
        return (parts[index], False) if 0 < index < len(parts) else (parts[0], True)
    for index, part in enumerate(parts):
        condition = _CONDITION.search("".join(part))
        if not condition and index == 1 and len(parts) == 3:
            condition = _CONDITION.search("[<0]")
        if not condition:
            return part, True
        bound = float(condition[2])
        if ("<" if number < bound else ">" if number > bound else "=") in condition[1]:
            only_negatives = (condition[1] == "<" and bound <= 0) or (condition[1] in ("<=", "=") and bound < 0)
            return part, not only_negatives
    return ("General",), True


def _literals(tokens: Section) -> str:
    return "".join(map(literal, tokens))


def _number(number: float, tokens: Section) -> str:
    places = [index for index, token in enumerate(tokens) if token in _DIGITS]
    if not places:
        return "".join(_general(number) if token.lower() == "general" else literal(token) for token in tokens)
    if "/" in tokens and (parts := _FRACTION.search("".join(map(_shape, tokens)))):
        fraction = _fraction(number, tokens, parts)
        return _literals(tokens[: parts.start()]) + fraction + _literals(tokens[parts.end() :])
    first, last = places[0], places[-1] + 1
    first -= tokens[first - 1 : first] == (".",)
    value = Decimal(f"{number:.15g}").scaleb(2 * ("%" in tokens))
    before, body = _literals(tokens[:first]), tokens[first:last]
    while tokens[last : last + 1] == (",",):
        value, last = value.scaleb(-3), last + 1
    exponent = next((index for index, token in enumerate(body) if token.lower() in ("e+", "e-")), None)
    digits = _digits(value, body) if exponent is None else _scientific(value, body[:exponent], body[exponent:])
    return before + digits + _literals(tokens[last:])


def _shape(token: str) -> str:
    """One character for a token, by which `_FRACTION` finds its parts: 9 is a placeholder and 1 a fixed digit."""
    return "9" if token in _DIGITS else "1" if token.isdecimal() else token if token in ("/", ",") else "x"


def _rounded(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=1000))


def _split_at_point(body: Section) -> tuple[Section, Section]:
    return (body[: body.index(".")], body[body.index(".") + 1 :]) if "." in body else (body, ())


def _placeholders(tokens: Section) -> int:
    return sum(token in _DIGITS for token in tokens)


def _digits(value: Decimal, body: Section) -> str:
    slots, decimals = _split_at_point(body)
    whole, _, part = f"{_rounded(value, _placeholders(decimals)):f}".partition(".")
    whole = whole.lstrip("0").zfill(_placeholders(slots[slots.index("0") :]) if "0" in slots else 0)
    if "," in slots:
        whole = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole)
    else:
        shown = ""
        for token in reversed(slots[1:]):  # Text may stand between digits, as in 00-000.
            shown, whole = (whole[-1:] + shown, whole[:-1]) if token in _DIGITS else (literal(token) + shown, whole)
        whole += shown
    digits = iter(part.rstrip("0").ljust(decimals.count("0"), "0"))
    part = "".join(next(digits, "") if token in _DIGITS else literal(token) for token in decimals)
    return f"{whole}.{part}" if part else whole


def _scientific(value: Decimal, mantissa: Section, exponent: Section) -> str:
    """With several places before the point, as in ##0.0E+0, the power is a multiple of their number."""
    slots, decimals = _split_at_point(mantissa)
    step = max(1, _placeholders(slots))
    power = value.adjusted() // step * step if value else 0
    if _rounded(value.scaleb(-power), _placeholders(decimals)) >= 10**step:
        power += step
    sign = "-" if power < 0 else "+" * (exponent[0][1] == "+")
    return f"{_digits(value.scaleb(-power), mantissa)}{exponent[0][0]}{sign}{abs(power):0{exponent.count('0')}}"


def _fraction(number: float, tokens: Section, parts: re.Match[str]) -> str:
    whole = int(number) if parts["whole"] else 0
    if parts["bottom"][0] == "9":
        top, bottom = Fraction(number - whole).limit_denominator(10 ** len(parts["bottom"]) - 1).as_integer_ratio()
    else:
        bottom = int(re.sub("[#?]", "0", "".join(tokens[slice(*parts.span("bottom"))]))) or 1
        top = int((number - whole) * bottom + 0.5)
    fraction = f"{top}{_literals(tokens[parts.end('top') : parts.start('bottom')])}{bottom}"
    if not parts["whole"]:
        return fraction
    in_front = _digits(Decimal(whole + top // bottom), tokens[slice(*parts.span("whole"))])
    if top in (0, bottom):
        return in_front or "0"
    return f"{in_front}{_literals(tokens[slice(*parts.span('gap'))]) or ' '}{fraction}" if in_front else fraction
