"""A cell format's code, such as `#,##0.00;(#,##0.00);"-";@`, split into sections and tokens."""

import re
from functools import lru_cache

Section = tuple[str, ...]

_TOKEN = re.compile(
    r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|am/pm|a/p|上午/下午|e[+-]|y+|m+|d+|h+|s+|e+|g+|a{3,4}|n{2,4}|.',
    re.IGNORECASE | re.DOTALL,
)
_YEAR_MONTH, _MONTH_DAY = 'yyyy"年"m"月"', 'm"月"d"日"'
_HOUR_MINUTE, _HOUR_MINUTE_SECOND = 'h"时"mm"分"', 'h"时"mm"分"ss"秒"'

BY_NUMBER = {
    14: "yyyy-mm-dd",
    22: "yyyy-mm-dd hh:mm",
    44: r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)',
    47: "mm:ss.0",
    **dict.fromkeys((27, 36, 50, 52, 57), _YEAR_MONTH),
    **dict.fromkeys((28, 29, 51, 53, 54, 58), _MONTH_DAY),
    30: "m-d-yy",
    31: 'yyyy"年"m"月"d"日"',
    32: _HOUR_MINUTE,
    33: _HOUR_MINUTE_SECOND,
    **dict.fromkeys((34, 55), "上午/下午" + _HOUR_MINUTE),
    **dict.fromkeys((35, 56), "上午/下午" + _HOUR_MINUTE_SECOND),
    **{59: "0", 60: "0.00", 61: "#,##0", 62: "#,##0.00", 67: "0%", 68: "0.00%", 69: "# ?/?", 70: "# ??/??"},
    **{71: "d/m/yyyy", 72: "d-mmm-yy", 73: "d-mmm", 74: "mmm-yy", 75: "h:mm", 76: "h:mm:ss", 77: "d/m/yyyy h:mm"},
    **{78: "mm:ss", 79: "[h]:mm:ss", 80: "mm:ss.0", 81: "d/m/yy"},
}
"""Codes that a workbook names by number only, where the libraries lack them or have them wrong.

What such a number means follows the reader's country. So the short date is ISO 8601 here, and the East Asian dates are
the mainland Chinese ones, which need no imperial era.
"""


@lru_cache(maxsize=256)
def sections(code: str) -> tuple[Section, ...]:
    """The parts of "positive;negative;zero;text". There is always one, and any may be empty."""
    found: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            found.append([])
        else:
            found[-1].append(token)
    return tuple(map(tuple, found))


def literal(token: str) -> str:
    """What a token that is no placeholder shows. Colours, conditions and padding show nothing."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) == 1:
        return token
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": "", "[": ""}.get(token[0], token)
