"""Which font sets a role, and which fills in for a character that it lacks."""

import os
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from importlib.util import find_spec
from operator import attrgetter
from pathlib import Path
from typing import Any

from pnp.diagnostics import NOWHERE, Cause, Place, PnpError, Report, suggest
from pnp.draw.font import ColourFont, Faked, Font, faces_in
from pnp.model.game import Game
from pnp.resources import FONTS, shown

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "${WINDIR}/Fonts",
    "${LOCALAPPDATA}/Microsoft/Windows/Fonts",
)
_NO_EMOJI_FONT = "take it out, as colour emoji print without it; for another look, use a COLRv0 font"
BOLD = 550
"""The least weight that reads as bold."""


@cache
def _catalogue() -> dict[str, Any]:
    return tomllib.loads((FONTS / "fonts.toml").read_text(encoding="utf-8"))


def package_file(package: str, name: str) -> Path:
    """A file of an installed package, found without importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise FileNotFoundError(2, "this package is missing, so install pnp again", package)
    return Path(spec.origin).parent / name


def bundled_fonts() -> list[Font]:
    """Every face of the families in fonts.toml, then the scripts' fonts that every install has."""
    styles = [(bold, italic) for bold in (False, True) for italic in (False, True)]
    faces = (bundled_font(family, *style) for family in _catalogue()["families"] for style in styles)
    scripts = (_script_font(script, False) for script, entry in _catalogue()["scripts"].items() if "extra" not in entry)
    return list({face.path: face for face in (*faces, *scripts) if face}.values())


@cache
def bundled_font(family: str | None = None, bold: bool = False, italic: bool = False) -> Font:
    """A face of a family in fonts.toml; by default, the body family."""
    files = _catalogue()["families"][family or _catalogue()["roles"]["body"]]
    styles = ["bold_italic"] * (bold and italic) + ["bold"] * bold + ["italic"] * italic + ["regular"]
    name = next(files[style] for style in styles if style in files)
    font = Font(package_file(files["package"], name) if "package" in files else FONTS / name)
    font.bundled = True
    return font


@cache
def _script_font(script: str, bold: bool) -> Font | None:
    """The face that fonts.toml names for a script, if its package is installed."""
    entry = _catalogue()["scripts"].get(script)
    files = entry and entry["bold" if bold and "bold" in entry else "regular"].split("/", 1)
    if not files or not find_spec(files[0]):
        return None
    font = Font(package_file(*files))
    font.bundled = True
    return font.instance(700 if bold else 400, False)


def extra_for(script: str) -> str | None:
    """The extra that installs a font for a script, unless that font is there already."""
    extra: str | None = _catalogue()["scripts"].get(script, {}).get("extra")
    return None if _script_font(script, False) else extra


def system_font_files() -> list[Path]:
    """Sans-serif faces first, as they sit best beside the bundled ones. PNP_FONT_PATH replaces the usual folders."""
    chosen = os.environ.get("PNP_FONT_PATH")
    folders = _SYSTEM_FOLDERS if chosen is None else filter(None, chosen.split(os.pathsep))
    homes = (Path(os.path.expandvars(folder)).expanduser() for folder in folders)
    files = [path for home in homes if home.is_dir() for path in home.rglob("*") if path.suffix.lower() in SUFFIXES]
    return sorted(files, key=lambda path: (not any(word in path.name.lower() for word in ("sans", "goth")), path))


def _nearest(faces: list[Font], bold: bool, italic: bool) -> Font:
    weight = 700 if bold else 400
    styled = (face.instance(weight, italic) for face in faces)
    return min(styled, key=lambda face: (face.italic != italic, abs(face.weight - weight), len(face.name)))


class Fonts:
    def __init__(self, game: Game, report: Report) -> None:
        self._game, self._report = game, report
        self._roles: dict[str, str] = {**_catalogue()["roles"], **game.fonts}
        self._faces: dict[tuple[str, bool, bool], Font] = {}
        self._borrowed: dict[str, list[Font]] = {}
        self._faked: dict[tuple[Font, Faked], Font] = {}
        self.symbols: dict[str, str] = _catalogue()["symbols"]

    @cached_property
    def _dropped(self) -> dict[str, list[Font]]:
        """The fonts in the game's fonts/ and the bundled one, by family."""
        families: dict[str, list[Font]] = {}
        files = self._game.files
        for home in (files.folder, FONTS.parent):
            for name in files.names("fonts/**/*", home):
                path = home / name
                if path.suffix.lower() not in (*SUFFIXES, ".woff", ".woff2") or path.name.startswith("."):
                    continue
                try:
                    for font in faces_in(files.use(files.path(name, Place(shown(path)), home))):
                        families.setdefault(font.family, []).append(font)
                except PnpError as error:
                    self._report.extend(error.diagnostics)
                except ValueError as error:
                    message = f"the font {path.name} is left out: {error}"
                    hint = _NO_EMOJI_FONT if isinstance(error, ColourFont) else "use a TTF or OTF file"
                    self._report.warning("bad-font", message, Place(shown(path)), hint)
        return families

    @property
    def names(self) -> dict[str, str]:
        """The roles, the game's own families and the bundled ones, each with the family that it stands for."""
        return self._roles | {family: family for family in (*self._dropped, *_catalogue()["families"])}

    @property
    def others(self) -> list[Font]:
        """The faces in use that are not bundled: the game's own, and the system's."""
        return [font for font in dict.fromkeys(self._faces.values()) if not font.bundled]

    @property
    def has_others(self) -> bool:
        """As `others`, but quick enough to ask on every card."""
        return not all(map(attrgetter("bundled"), self._faces.values()))

    def face(self, name: str, bold: bool, italic: bool, place: Place = NOWHERE) -> Font:
        """The face for a role, a family, or the name of a file or of one face in the game's fonts/."""
        key = (self._roles.get(name, name), bold, italic)
        if key not in self._faces:
            origin, role = self._game.origin, ("fonts", name)
            place = origin.place(*role if role in origin.lines else ("theme",)) if name in self._roles else place
            self._faces[key] = self._find(*key, place)
        return self._faces[key]

    def _find(self, family: str, bold: bool, italic: bool, place: Place) -> Font:
        if family in _catalogue()["families"]:
            return bundled_font(family, bold, italic)
        wanted = family.casefold().removeprefix("fonts/")
        for name, faces in self._dropped.items():
            if matching := [face for face in faces if wanted in (name.casefold(), face.path.name.casefold())]:
                return _nearest(matching, bold, italic)
        for faces in self._dropped.values():
            if matching := [face for face in faces if wanted == face.name.casefold()]:
                return _nearest(matching, bold, italic)
        for script in _catalogue()["scripts"]:
            if (font := _script_font(script, False)) and wanted == font.family.casefold():
                return _script_font(script, bold) or font
        hint = f"put its file in the game's fonts/ folder, or {suggest(family, self.names)}"
        self._report.error("unknown-font", f'there is no font "{family}"', place, hint, Cause("value", family))
        return bundled_font(None, bold, italic)

    def emphasised(self, font: Font, bold: bool, italic: bool) -> Font:
        """The face, thickened or slanted where it is not as bold or italic as is asked."""
        faked = Faked(bold and font.weight < BOLD, italic and not font.italic)
        if any(faked) and (font, faked) not in self._faked:
            self._faked[font, faked] = font.faking(faked)
        return self._faked.get((font, faked), font)

    @cached_property
    def coloured(self) -> list[Font]:
        """The game's own fonts of layered colour glyphs."""
        return [self.face(family, False, False) for family, faces in self._dropped.items() if faces[0].coloured]

    def stand_in(self, chars: str, bold: bool, italic: bool) -> Font | str | None:
        """A bundled font or one of the game's that has all of `chars`, or else the name of an icon for them."""
        for family in [*_catalogue()["fallback"], *self._dropped]:
            if (font := self.face(family, bold, italic)).has(chars):
                return font
        return self.symbols.get(chars)

    def far_stand_in(self, chars: str, scripts: Iterable[str], bold: bool, italic: bool) -> Font | None:
        """A packaged font for one of `scripts` that has all of `chars`, or else a font of the system's."""
        for script in scripts:
            if (font := _script_font(script, bold) or _script_font(script, False)) and font.has(chars):
                return font
        for family, faces in self._system_families(chars):
            key = (f"system:{family}", bold, italic)
            if key not in self._faces:
                self._faces[key] = _nearest(faces, bold, italic)
            # An italic face often has fewer scripts than the upright one.
            if not self._faces[key].has(chars):
                key = (f"system:{family}:{chars[0]}", bold, italic)
                self._faces[key] = self._known(_nearest([face for face in faces if face.has(chars)], bold, italic))
            if self._borrowed.setdefault(family, faces) is faces:
                self._note_borrowed(family, faces[0])
            return self._faces[key]
        return None

    def _known(self, font: Font) -> Font:
        """The same face, as the object that is in use already if there is one."""
        return next((face for face in self._faces.values() if (face.path, face.name) == (font.path, font.name)), font)

    def _note_borrowed(self, family: str, font: Font) -> None:
        message = f'the system font "{family}" fills in characters that the game\'s fonts lack'
        hint = f"copy {font.path} into the game's fonts/ folder to get the same result on every machine"
        self._report.note("system-font", message, hint=hint)

    def _system_families(self, chars: str) -> Iterator[tuple[str, list[Font]]]:
        for family, faces in (*self._borrowed.items(), *self._system.items()):
            if any(face.has(chars) for face in faces):
                yield family, faces

    @cached_property
    def _system(self) -> dict[str, list[Font]]:
        families: dict[str, list[Font]] = {}
        for path in system_font_files():
            with suppress(ValueError):
                for font in faces_in(path):
                    if not font.coloured and "lastresort" not in font.name.lower():
                        families.setdefault(font.family, []).append(font)
        return families
