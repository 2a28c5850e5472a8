"""Themes: named colours and font roles, from the game's templates/themes/ or the bundled ones."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import NOWHERE, Place, PnpError, Report, fault, suggest
from pnp.loading.schema import ThemeFile
from pnp.loading.toml import convert, read_toml
from pnp.model.colour import parse_colour
from pnp.model.game import Origin
from pnp.resources import TEMPLATES, inside

DEFAULT_THEME = "midnight"
MAX_DEPTH = 20


class Theme(NamedTuple):
    colours: Mapping[str, str]
    fonts: Mapping[str, str]

    def under(self, colours: Mapping[str, str], fonts: Mapping[str, str], origin: Origin, report: Report) -> "Theme":
        """This theme with a file's own [colours] and [fonts] laid over it."""
        merged = dict(self.colours)
        for name, value in colours.items():
            try:
                merged[name.lower()] = parse_colour(value, merged)
            except ValueError as error:
                report.extend(colour_fault(error, origin.place("colours", name)).diagnostics)
                merged[name.lower()] = "#777777"
        return Theme(merged, {**self.fonts, **fonts})


def colour_fault(error: ValueError, place: Place) -> PnpError:
    message, _, hint = str(error).rpartition("; ")
    return fault("bad-colour", message, place, hint)


def read_theme(name: str, folder: Path, report: Report, place: Place = NOWHERE) -> Theme:
    try:
        return _read(name, folder, report, place, ())
    except PnpError as error:
        report.extend(error.diagnostics)
        return _read(DEFAULT_THEME, TEMPLATES, report, place, ())


def _read(name: str, folder: Path, report: Report, place: Place, seen: tuple[Path, ...]) -> Theme:
    if len(seen) > MAX_DEPTH:
        raise fault("limit", f"themes extend each other past the limit of {MAX_DEPTH} deep", place, "merge some")
    folders = (folder / "templates" / "themes", TEMPLATES / "themes")
    paths = (inside(folder, f"templates/themes/{name}.toml", place), inside(folders[1], f"{name}.toml", place))
    path = next((path for path in paths if path.is_file() and path not in seen), None)
    if path is None:
        known = [file.stem for home in folders for file in sorted(home.glob("*.toml")) if file not in seen]
        raise fault("unknown-theme", f'there is no theme "{name}" to use here', place, suggest(name, known))
    data, origin = read_toml(path, place)
    theme = convert(data, ThemeFile, origin, (), report) or ThemeFile()
    if path == (TEMPLATES / "themes" / f"{DEFAULT_THEME}.toml").resolve():
        base = Theme({}, {})
    else:
        base = _read(theme.extends or DEFAULT_THEME, folder, report, origin.place("extends"), (*seen, path))
    return base.under(theme.colours, theme.fonts, origin, report)
