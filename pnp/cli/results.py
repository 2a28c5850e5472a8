"""How `simulate` and `balance` print their tables and findings."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from pnp.cli.charts import bar, signed_bar, table
from pnp.cli.terminal import answer, finish, say
from pnp.diagnostics import Diagnostic, clipped

if TYPE_CHECKING:
    from pnp.model.game import Game
    from pnp.sim.sections import Section

SCREEN = 36
"""Lines."""
_LINE = 100
_BAR_SCALE = 2 / 3


class ResultLine(NamedTuple):
    text: str
    style: Mapping[str, Any] = {}


class Result(Protocol):
    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]: ...

    def to_json(self) -> dict[str, object]: ...


def report_path(report: str | None, out: str, game: Game, kind: str, options: Mapping[str, Any]) -> str | None:
    """The file that --report names, or for a bare --report one in a folder named after the options."""
    if report != "":
        return report
    from pnp.kits.editions import edition_folder, file_name

    asked = {"players": options["players"], "bot": ",".join(options["bots"])}
    asked |= {key: options.get(key) for key in ("deck", "draw", "sweep")}
    asked |= {key: "-".join(options.get(key, ())) for key in ("compare", "adjust", "target")}
    tail = [f"{key}-{value}" for key, value in asked.items() if value]
    return str(edition_folder(out, game, [kind], tail) / file_name(game, "report"))


def say_wrote(path: str | None) -> None:
    from pnp.resources import shown

    if path:
        say(f"\nWrote {shown(Path(path))}")


def told_apart(result: Result, as_json: bool) -> bool:
    """Prints the JSON, or else the diagnostics that are not findings. True if tables for a person should follow."""
    from pnp.sim.findings import CODES

    if as_json:
        finish(True, result.diagnostics, result.to_json())
    else:
        finish(False, (found for found in result.diagnostics if found.code not in CODES))
    return not as_json


def wrapped(text: str, first: str = "  ", rest: str = "  ") -> list[str]:
    return textwrap.wrap(text, _LINE, initial_indent=first, subsequent_indent=rest)


def height(section: Section) -> int:
    """The lines that a section takes."""
    return 2 + len(wrapped(section.note)) + len(section.rows) + bool(section.head and section.rows)


def print_section(section: Section) -> None:
    answer()
    answer(section.title, bold=True)
    print_lines(map(ResultLine, wrapped(section.note)))
    if section.rows and len(section.rows[0].cells) == 1:
        print_lines(
            ResultLine(line) for row in section.rows for line in wrapped(clipped(row.cells[0], 600), rest="     ")
        )
    elif section.rows:
        draw, scale = (signed_bar, 1.0) if section.chart == "signed" else (bar, _BAR_SCALE)
        rows = [
            [
                *(cell if len(cell) < 64 else clipped(cell, 64) for cell in cells),
                draw(size.value * scale / section.longest) if size else "",
            ]
            for cells, size in section.rows
        ]
        right = {index for index in range(len(rows[0]) - 1) if section.holds_figures(index)}
        table([*section.head, ""] if section.head else (), rows, right)


def finding_lines(
    diagnostics: Iterable[Diagnostic], assurance: Sequence[str], unsimulated: Sequence[str]
) -> list[ResultLine]:
    """The findings with their hints, then what was not found, then what the rules leave out."""
    from pnp.sim.findings import CODES, sentence, unsimulated_text

    lines, hints = [ResultLine(""), ResultLine("What stands out", {"bold": True})], set()
    for found in diagnostics:
        if found.code in CODES:
            style = {"fg": "yellow"} if found.severity == "warning" else {}
            lines += [ResultLine(line, style) for line in wrapped(sentence(found), "  - ", "    ")]
            if found.hint and found.hint not in hints:
                hints.add(found.hint)
                lines.append(ResultLine(f"    {found.hint}", {"dim": True}))
    texts = [*assurance, unsimulated_text(unsimulated)]
    return lines + [ResultLine(line) for text in texts for line in wrapped(text)]


def print_lines(lines: Iterable[ResultLine]) -> None:
    for text, style in lines:
        answer(text, **style)
