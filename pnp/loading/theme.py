"""Themes: named colours and font roles, from the game's templates/themes/ or the bundled ones."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import NOWHERE, BadValue, Place, PnpError, Report, fault, suggest
from pnp.files import Files
from pnp.loading.schema import ThemeFile
from pnp.loading.toml import convert, read_toml
from pnp.model.colour import parse_colour
from pnp.model.game import Origin
from pnp.resources import TEMPLATES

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
            except BadValue as error:
                report.extend(error.at(origin.place("colours", name), "bad-colour").diagnostics)
                merged[name.lower()] = "#777777"
        return Theme(merged, {**self.fonts, **fonts})


def read_theme(name: str, files: Files, report: Report, place: Place = NOWHERE) -> Theme:
    try:
        return _read(name, files, report, place, ())
    except PnpError as error:
        report.extend(error.diagnostics)
        return _read(DEFAULT_THEME, Files(TEMPLATES), report, place, ())


def _read(name: str, files: Files, report: Report, place: Place, seen: tuple[Path, ...]) -> Theme:
    if len(seen) > MAX_DEPTH:
        raise fault("limit", f"themes extend each other past the limit of {MAX_DEPTH} deep", place, "merge some")
    folders = (files.folder / "templates" / "themes", TEMPLATES / "themes")
    paths = (files.find(f"templates/themes/{name}.toml", place), files.find(f"{name}.toml", place, folders[1]))
    path = next((path for path in paths if path and path not in seen), None)
    if path is None:
        known = [Path(file).stem for home in folders for file in files.names("*.toml", home) if home / file not in seen]
        raise fault("unknown-theme", f'there is no theme "{name}" to use here', place, suggest(name, known))
    data, origin = read_toml(files, path, place)
    theme = convert(data, ThemeFile, origin, (), report) or ThemeFile()
    if path == (TEMPLATES / "themes" / f"{DEFAULT_THEME}.toml").resolve():
        base = Theme({}, {})
    else:
        base = _read(theme.extends or DEFAULT_THEME, files, report, origin.place("extends"), (*seen, path))
    return base.under(theme.colours, theme.fonts, origin, report)
