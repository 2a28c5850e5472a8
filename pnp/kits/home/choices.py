"""The options of a build for a home printer, checked, and the words that name them in an edition."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from pnp.diagnostics import Report, suggest
from pnp.kits.editions import max_dpi_words
from pnp.model.box import THICKNESSES
from pnp.sheets.cutting import Cutter
from pnp.sheets.grid import BoardMode, Flip, Layout, Marks, Setup
from pnp.units import MAX_BLEED, MOST_DPI, PAPER_SIZES, PRINT_DPI, Size, parse_length, parse_size, size_name

Ink = Literal["full", "low"]

CARD_THICKNESS = 0.32
"""Of playing-card board, or of 280 g/m² card, in mm."""
MAX_OFFSET = 20


class OptionError(ValueError):
    """An option is wrong whatever the game. The message names it as the command line does."""


@dataclass(frozen=True)
class Choices:
    setup: Setup = field(default_factory=Setup)
    manual_duplex: bool = False
    reverse_backs: bool = False
    ink: Ink = "full"
    boards: BoardMode = "tiled"
    combine: bool = False
    box: bool = False
    card_thickness: float = CARD_THICKNESS
    max_dpi: int = PRINT_DPI
    booklet: bool = False

    def __post_init__(self) -> None:
        setup = self.setup
        named = (
            ("layout", setup.layout, Layout),
            ("flip", setup.flip, Flip),
            ("marks", setup.marks, Marks),
            ("cutter", setup.cutter or "svg", Cutter),
            ("ink", self.ink, Ink),
            ("boards", self.boards, BoardMode),
        )
        for name, value, kind in named:
            if value not in get_args(kind):
                raise OptionError(f'--{name} cannot be "{value}"; {suggest(str(value), get_args(kind))}')
        if not 0 <= setup.bleed <= MAX_BLEED:
            raise OptionError(f"--bleed must be 0 to {MAX_BLEED:g} mm")
        if setup.cutter and setup.layout == "fold":
            raise OptionError("--cutter cannot follow a sheet that is folded first; use --layout duplex or fronts")
        if setup.marks in ("crosses", "guides") and not setup.bleed:
            raise OptionError(f"--marks {setup.marks} would lie on butted cards; add --bleed 2 to leave gaps for them")
        if not THICKNESSES[0] <= self.card_thickness <= THICKNESSES[1]:
            raise OptionError("--card-thickness is that of one card, from {} to {} mm".format(*THICKNESSES))

    @property
    def upright(self) -> Size:
        """The paper, turned as a document is read."""
        return Size(*sorted(self.setup.paper))

    def in_effect(self, report: Report) -> Choices:
        """Without the options that change nothing beside the others, each of which gets a note."""
        choices, setup, ignored = self, self.setup, []
        if setup.layout != "duplex" and not self.booklet:
            given = {
                "--flip": setup.flip != "long",
                "--back-offset": any(setup.back_offset),
                "--manual-duplex": self.manual_duplex,
            }
            ignored = [(name, f"--layout {setup.layout} prints on one side") for name, on in given.items() if on]
            setup = replace(setup, flip="long", back_offset=(0.0, 0.0))
            choices = replace(choices, setup=setup, manual_duplex=False, reverse_backs=False)
        if setup.cutter == "silhouette" and setup.marks != "ticks":
            ignored.append(("--marks", "a Silhouette reads its own marks, and others could mislead it"))
            choices = replace(choices, setup=replace(choices.setup, marks="ticks"))
        if not self.box and self.card_thickness != CARD_THICKNESS:
            ignored.append(("--card-thickness", "it sizes the tuck boxes that --box adds"))
            choices = replace(choices, card_thickness=CARD_THICKNESS)
        for name, reason in ignored:
            report.note("option-ignored", f"{name} has no effect: {reason}")
        return choices

    def words(self) -> list[str]:
        """The paper, then all that differs from the default."""
        setup = self.setup
        x, y = setup.back_offset
        moves = [("right" if x > 0 else "left", x), ("up" if y > 0 else "down", y)]
        differs = {
            size_name(setup.paper, PAPER_SIZES).replace(".", "_"): True,
            setup.layout: setup.layout != "duplex",
            "flip-short": setup.flip == "short",
            "manual-duplex": self.manual_duplex,
            "reversed": self.reverse_backs,
            f"bleed-{_figure(setup.bleed)}mm": setup.bleed,
            f"marks-{setup.marks}": setup.marks != "ticks",
            f"cutter-{setup.cutter}": setup.cutter,
            "low-ink": self.ink == "low",
            "-".join(["offset", *(f"{way}-{_figure(abs(by))}" for way, by in moves if by)]): x or y,
            f"boards-{self.boards}": self.boards != "tiled",
            "booklet": self.booklet,
            "box": self.box,
            f"{_figure(self.card_thickness)}mm": self.card_thickness != CARD_THICKNESS,
            "combined": self.combine,
        }
        return [word for word, on in differs.items() if on] + max_dpi_words(self.max_dpi)


def paper_title(paper: Size) -> str:
    """A paper size as a printer's dialogue names it."""
    upright = Size(*sorted(paper))
    name = size_name(upright, PAPER_SIZES)
    return name.capitalize() if name in PAPER_SIZES else str(upright)


def parse_paper(text: str) -> Size:
    try:
        return parse_size(text, PAPER_SIZES)
    except ValueError as error:
        raise OptionError(f"--paper: {error}") from None


def parse_millimetres(option: str, value: str | float) -> float:
    try:
        return parse_length(value)
    except ValueError as error:
        raise OptionError(f"{option}: {error}") from None


def parse_max_dpi(value: object) -> int | None:
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= MOST_DPI or value % 1:
        raise OptionError(f"--max-dpi is a whole number up to {MOST_DPI}; 0 keeps every pixel")
    return int(value)


def parse_offset(value: str | tuple[float, float]) -> tuple[float, float]:
    parts = (
        [p.strip().removeprefix("+").replace("−", "-") for p in value.split(",")] if isinstance(value, str) else value
    )
    if len(parts) != 2:
        raise OptionError("--back-offset takes X,Y in millimetres, with a point for decimals, as in 1.5,-0.5")
    x, y = (parse_millimetres("--back-offset", part) for part in parts)
    if not (abs(x) <= MAX_OFFSET and abs(y) <= MAX_OFFSET):
        raise OptionError(f"--back-offset can move the backs by at most {MAX_OFFSET} mm each way")
    return x, y


def _figure(number: float) -> str:
    """A number with no point, which would read as a file's suffix."""
    return f"{number:g}".replace(".", "_")
