"""A day number as a date or time format shows it: 3 May 2024, 1:30 PM, 36:00."""

import re
from datetime import datetime, timedelta

from pnp.loading.lists.format_codes import Section, literal

_PART = re.compile(r"y+|m+|d+|h+|s+|e+|g+|a{3,4}|n{2,4}|\[(h+|m+|s+)\]", re.IGNORECASE)
_HALVES = ("am/pm", "a/p", "上午/下午")
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_ERAS = (("2019-05-01", "R令和"), ("1989-01-08", "H平成"), ("1926-12-25", "S昭和"), ("1912-07-30", "T大正"))
_FIRST_ERA = ("1868-01-25", "M明治")
_SECONDS = {"h": 3600, "m": 60, "s": 1}


def is_date(tokens: Section) -> bool:
    """Whether a section has a part of a date or of a time in it."""
    return any(token.lstrip("[")[0].lower() not in "eg" for token in tokens if _PART.fullmatch(token))


def format_date(serial: float, tokens: Section, from_1904: bool) -> str:
    """`serial` counts days from the workbook's epoch, and lies between 0 and the year 9999."""
    kinds = [token.lstrip("[")[0].lower() if _PART.fullmatch(token) else "" for token in tokens]
    decimals = _decimals_of_seconds(tokens, kinds)
    scale = 10 ** len(decimals)
    seconds, fraction = divmod(round(serial * 86400 * scale), scale)
    # The 1900 calendar has a 29 February 1900, so days before it are one out.
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 31 if serial < 60 else 30)
    moment = epoch + timedelta(seconds=seconds)
    twelve = any(token.lower() in _HALVES for token in tokens)
    shown = []
    for index, (token, kind) in enumerate(zip(tokens, kinds, strict=True)):
        size = len(token)
        minutes = "".join(kinds[:index]).endswith("h") or "".join(kinds[index + 1 :]).startswith("s")
        if index in decimals:
            shown.append(str(fraction).zfill(len(decimals))[index - decimals.start])
        elif kind and token[0] == "[":
            shown.append(str(seconds // _SECONDS[kind]).zfill(size - 2))
        elif kind in ("h", "s") or (kind == "m" and minutes and size < 3):
            hour = (moment.hour - 1) % 12 + 1 if twelve else moment.hour
            shown.append(str({"h": hour, "m": moment.minute, "s": moment.second}[kind]).zfill(min(size, 2)))
        elif kind:
            shown.append(_day_part(moment, kind, size, tokens, "g" in kinds))
        elif token.lower() in _HALVES:
            shown.append((token.lower() if len(token) == 3 else token.upper()).split("/")[moment.hour >= 12])
        else:
            shown.append(literal(token))
    return "".join(shown).strip()


def _decimals_of_seconds(tokens: Section, kinds: list[str]) -> range:
    """The positions of the zeros in `ss.00`."""
    for index, kind in enumerate(kinds):
        if kind == "s" and tokens[index + 1 : index + 2] == (".",):
            end = index + 2
            while tokens[end : end + 1] == ("0",) and end < index + 8:
                end += 1
            return range(index + 2, end)
    return range(0)


def _day_part(moment: datetime, kind: str, size: int, tokens: Section, with_era: bool) -> str:
    weekday = _DAYS.split()[moment.weekday()]
    if kind in ("g", "e") and with_era:
        start, era = next((era for era in _ERAS if era[0] <= moment.isoformat()), _FIRST_ERA)
        year = str(moment.year - int(start[:4]) + 1).zfill(min(size, 2))
        return year if kind == "e" else {1: era[0], 2: era[1]}.get(size, era[1:])
    if kind in ("y", "e"):
        return str(moment.year)[-2 if kind == "y" and size < 3 else 0 :]
    if kind == "n":
        return weekday[:3] if size == 2 else weekday + ", " * (size == 4)
    if kind == "a":
        japanese = any(re.search(r"411\]|ja-JP", token) for token in tokens)
        return (
            "月火水木金土日"[moment.weekday()] + "曜日" * (size > 3) if japanese else weekday[: 3 if size < 4 else None]
        )
    if size > 2:
        return (_MONTHS.split()[moment.month - 1] if kind == "m" else weekday)[: {3: 3, 5: 1}.get(size)]
    return str(moment.month if kind == "m" else moment.day).zfill(size)
