"""Files, colours, font roles and icons that a designer meant to be used, and that are not."""

import re
from collections.abc import Iterable
from pathlib import Path

from pnp.checks.readers import Readers, near
from pnp.checks.wording import deck_path
from pnp.diagnostics import Cause, Place, Report
from pnp.draw.icons import Icons
from pnp.files import Files
from pnp.loading.decks import LIST_SUFFIXES
from pnp.loading.theme import DEFAULT_THEME, read_theme
from pnp.model.deck import UNITS
from pnp.model.game import Game
from pnp.resources import TEMPLATES, shown

_DOCUMENTS = {
    "rulebook.md": re.compile(r"(?i)(.*[-_ ])?(rule[-_ ]?book|rules?|manual|instructions)(\.\w+)?\.(md|markdown|txt)"),
    "reference.md": re.compile(r"(?i)(.*[-_ ])?(ref(erences?)?|aid|cheat)([-_ ]?sheet)?(\.\w+)?\.(md|markdown|txt)"),
}
_ABOUT = re.compile(
    r"(?i)(read[-_ ]?me|notice|licen[cs]e|copying|change(log|s)|history|contribut(ing|ors)|authors|credits|todo"
    r"|code[-_]of[-_]conduct|security)([-_].*)?"
)
"""Files about the folder, which nobody expects on paper."""
_LANGUAGE = re.compile(r"[a-z]{2,3}([-_][A-Za-z0-9]{2,8})*")
_ROLES = ("body", "display")
_MOST_FILES = 500


def check_strays(game: Game, readers: Readers, report: Report) -> None:
    if game.bare:
        return
    files = [game.folder / name for name in game.files.names("*") if not name.startswith((".", "~", "_"))]
    _check_lists(game, files[:_MOST_FILES], report)
    _check_documents(game, files[:_MOST_FILES], report)
    _check_icons(game, report)
    _check_names(game, "fonts", _ROLES, readers, report)
    if game.colours.keys() - (usual := read_theme(DEFAULT_THEME, Files(TEMPLATES), Report()).colours.keys()):
        _check_names(game, "colours", usual, readers, report)


def _check_lists(game: Game, files: list[Path], report: Report) -> None:
    """A list with the stem of one in use is taken for the workbook that it was saved from."""
    decks = (*game.decks.values(), game.units, *game.tables.values())
    if any(deck.place.file == game.origin.file for deck in decks) or not (game.lists or game.boards or game.pieces):
        return  # A list is missing, which has been reported, and any of these may be it.
    used = {Path(deck.place.file).stem.casefold() for deck in decks if deck.place.file}
    for path in files:
        if path.suffix.lower() in LIST_SUFFIXES and path.stem.casefold() not in used:
            deck_id = re.sub(r"\W+", "-", path.stem.lower()).strip("-") or "main"
            table = f"[{UNITS}]" if deck_id == UNITS else f"[decks.{deck_id}]"
            table += "" if path.name == deck_id + path.suffix.lower() else f' with file = "{path.name}"'
            hint = f"add {table} to game.toml; or, if it is not for printing, start its name with _"
            report.warning("unused-file", f"no deck reads {path.name}, so it does not print", Place(shown(path)), hint)


def _check_documents(game: Game, files: list[Path], report: Report) -> None:
    """A name is read up to its first dot, so that rulebook.de.md goes with rulebook.md."""
    declared = {str(path[1]) for path in game.origin.lines if len(path) > 1 and path[0] == "documents"}
    files = [path for path in files if path.name.partition(".")[0] not in declared]
    told = set()
    for name, lookalike in _DOCUMENTS.items():
        if (game.folder / name).exists():
            continue
        for path in (path for path in files if lookalike.fullmatch(path.name) or near(path.name.lower(), [name])):
            if path.name == name:
                report.error("missing-file", f"{name} is a link that leads nowhere", Place(shown(path)), "mend it")
            elif path.suffix.lower() in (".md", ".markdown", ".txt"):
                hint = f"rename it {name}; or, if it is not for printing, start its name with _"
                report.warning("unused-file", f"{path.name} does not print", Place(shown(path)), hint)
                told.add(path)
    for path in files:
        stem, *tags = path.stem.split(".")
        printed = f"{stem}.md" in _DOCUMENTS and path.suffix == ".md" and all(map(_LANGUAGE.fullmatch, tags))
        if path.suffix.lower() in (".md", ".markdown") and not (printed or path in told or _ABOUT.fullmatch(stem)):
            key = re.sub(r"[^\w-]+", "-", path.stem).strip("-") or "notes"
            rename = "" if path.name == f"{key}.md" else f"rename it {key}.md and "
            hint = f"to print it, {rename}add [documents.{key}] to game.toml; if not, start its name with _"
            report.add("unprinted-document", f"nothing prints {path.name}", Place(shown(path)), hint)


def _check_icons(game: Game, report: Report) -> None:
    """These are drawn by many templates, or only on the box, so they are checked where they are written."""
    icons = Icons(game.files, report)
    named = {(): game.icon} | {deck_path(deck): deck.icon for deck in game.lists.values()}
    for path, icon in named.items():
        if icon and icon not in icons:
            place = game.origin.place(*path, "icon")
            report.error("unknown-icon", f'there is no icon "{icon}"', place, icons.hint(icon), Cause("value", icon))


def _check_names(game: Game, table: str, usual: Iterable[str], readers: Readers, report: Report) -> None:
    """A name of the game's own that stands only where it is defined, and is like one that pnp uses."""
    for name in sorted(getattr(game, table).keys() - set(usual)):
        likely = near(name, usual)
        if (likely or table == "fonts") and not readers.mentions(name):
            key = (table, name) if (table, name) in game.origin.lines else ("theme",)
            hint = f'did you mean "{likely}"?' if likely else f"the roles that pnp uses are {' and '.join(usual)}"
            report.warning("unused-name", f'nothing uses "{name}" of [{table}]', game.origin.place(*key), hint)
