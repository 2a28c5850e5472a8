"""Fonts for the text in a drawing: the game's own and the bundled ones, and never the system's."""

import unicodedata
from contextlib import suppress

from pnp.diagnostics import Place, PnpError, Report, quoted
from pnp.draw.font import Font, faces_in
from pnp.draw.fonts import SUFFIXES, bundled_font, bundled_fonts
from pnp.draw.svg.parsing import SPACE
from pnp.draw.svg.tree import Node, inherited
from pnp.files import Files

_GENERIC = {"serif", "sans-serif", "sans", "cursive", "fantasy", "monospace", "system-ui"}
_CASES = {"uppercase": str.upper, "lowercase": str.lower, "capitalize": str.title}


def choose_fonts(root: Node, files: Files, place: Place, report: Report) -> list[Font]:
    """Names one family that is at hand on each run of text, and gives the faces that drawing them needs.

    A character that none has is reported, and so is a family that another stands in for.
    """
    runs = list(root.iter("text", "tspan", "textPath"))
    if not runs:
        return []
    fonts = [*_own_fonts(files), *bundled_fonts()]
    families, usual = {_folded(font.family): font.family for font in fonts}, bundled_font().family
    names = {_folded(font.name): font.family for font in fonts} | families
    wanted = {run: inherited(run, "font-family", usual) for run in runs}
    used, characters, lacking = {usual: None}, dict[str, None](), dict[str, None]()
    for run, listed in wanted.items():
        choices = [choice.strip(" \t\n'\"") for choice in listed.split(",")]
        family = next((names[_folded(choice)] for choice in choices if _folded(choice) in names), usual)
        run.set("font-family", f"'{family}'" if '"' in family else f'"{family}"')
        if inherited(run, "white-space") in ("pre", "pre-wrap", "break-spaces"):
            run.set(SPACE, "preserve")
        if text := _set_case(run):
            used[family] = None
            characters |= dict.fromkeys(text)
            if family == usual and _folded(choices[0]) not in names and choices[0].lower() not in _GENERIC:
                lacking[choices[0]] = None
    needed, missing = [font for font in fonts if font.family in used], ""
    for char in characters:
        if unicodedata.category(char)[0] not in "CZ" and not any(font.has(char) for font in needed):
            stand_in = next((font for font in fonts if font.has(char)), None)
            needed += [font for font in fonts if stand_in and font.family == stand_in.family]
            missing += "" if stand_in or "\ufe00" <= char <= "\ufe0f" else char
    hint = "put {} in the game's fonts/ folder, or turn the drawing's text into paths"
    if missing:
        message = f"no font has {quoted(missing, 20)}, which is in this drawing's text"
        report.add("missing-glyph", message, place, hint.format("a font that has it"))
    if lacking:
        message = f"this drawing's text asks for the font {quoted(next(iter(lacking)))}, and is set in {usual}"
        report.add("art-font", message, place, hint.format("that font"))
    return needed


def _folded(name: str) -> str:
    return name.casefold().replace(" ", "")


def _set_case(run: Node) -> str:
    """Applies `text-transform`, which resvg does not, and gives the run's own text."""
    case = _CASES.get(inherited(run, "text-transform"), str)
    run.text = case(run.text or "")
    for child in run:
        child.tail = case(child.tail or "")
    return (run.text + "".join(child.tail for child in run)).strip() if run.text or len(run) else ""


def _own_fonts(files: Files) -> list[Font]:
    """One that cannot be used is passed over here, as setting the game's text reports it."""
    fonts = []
    for name in files.names("fonts/**/*"):
        if name.lower().endswith(SUFFIXES):
            with suppress(ValueError, PnpError):
                fonts += faces_in(files.use(files.path(name)))
    return fonts
