"""Writing the sheet that measures a printer."""

from os import PathLike
from pathlib import Path

from pnp.kits.calibrate import write_calibration
from pnp.kits.home.choices import Choices, parse_offset, parse_paper
from pnp.kits.manifest import Kit
from pnp.model.language import language_tag
from pnp.sheets.grid import Flip, Setup
from pnp.units import Size


def calibrate(
    *,
    out: str | PathLike[str] = "out",
    paper: str = "a4",
    flip: Flip = "long",
    landscape: bool = False,
    back_offset: str | tuple[float, float] = (0, 0),
    lang: str | None = None,
) -> Kit:
    """Do what `pnp calibrate` does. Each keyword is the flag of the same name. Raises ValueError for a wrong one."""
    size = parse_paper(paper)
    size = Size(max(size), min(size)) if landscape else size
    choices = Choices(Setup(size, flip=flip, back_offset=parse_offset(back_offset)))
    return write_calibration(Path(out), choices, None if lang is None else language_tag(lang))
