"""Finds what --game names, and reads it into a Game."""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pnp.diagnostics import BadValue, Place, PnpError, Report, closest, fault, require_allowable
from pnp.expressions.budget import sharing
from pnp.files import Files
from pnp.loading.changes import player_counts
from pnp.loading.decks import card_size, declared_deck, titled, with_dice_as_text
from pnp.loading.edition import with_edition
from pnp.loading.languages import with_language
from pnp.loading.lists import ListFile, read_decks
from pnp.loading.parts import with_parts
from pnp.loading.schema import GameFile
from pnp.loading.tables import with_tables
from pnp.loading.theme import DEFAULT_THEME, read_theme
from pnp.loading.toml import convert, convert_each, read_toml
from pnp.loading.web.links import is_address, resolve
from pnp.model.check import Check
from pnp.model.deck import MAX_CARDS, UNITS
from pnp.model.game import Game, Origin, Variant
from pnp.model.release import Release
from pnp.model.request import Request
from pnp.resources import bundled_games, decoded, shown

GAME_FILE = "game.toml"

_ID = re.compile(r"\w[\w-]{0,79}")


@sharing()
def read_game(request: Request, download: ListFile | None = None) -> Game:
    """As much of the game as can be read, with its faults in `diagnostics`. Raises PnpError if there is no game.

    Where `request.game` is an address, it is fetched, unless `download` is what has been fetched from it already.
    """
    report = Report()
    source = (download or fetch_list(request)) if is_address(request.game) else locate(request.game)
    try:
        if isinstance(source, Path) and source.is_dir():
            game = _from_folder(source, request, report)
        else:
            game = _from_list(source, request, report)
    except PnpError as error:
        report.extend(error.diagnostics)
        raise PnpError(report) from None
    total = sum(deck.printed_size for deck in game.lists.values())
    if total > MAX_CARDS:
        message = f"{total:,} cards are over the limit of {MAX_CARDS:,} cards in a game"
        place = Place(shown(source) if isinstance(source, Path) else source.shown)
        report.error("limit", message, place, "check the quantities, or split the game")
        raise PnpError(report)
    found = tuple(report)
    return replace(game, diagnostics=found, original=game.original and replace(game.original, diagnostics=found))


def fetch_list(request: Request) -> ListFile:
    """The list at the address that the user gave as the game. Raises PnpError if it cannot be had."""
    from pnp.loading.web.fetch import fetch

    return fetch(request.game, public_only=False, suffix=".xlsx" if request.sheets else None)


def locate(name: str) -> Path:
    """The game folder or spreadsheet that `name` means."""
    games = bundled_games()
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises on an unknown user.
    if name.startswith("bundled:") or name in games:
        bundled = games.get(name.removeprefix("bundled:"))
        if bundled and os.path.isfile(path / GAME_FILE) and path.resolve() != bundled:  # noqa: PTH113
            hint = f"write ./{name} for the folder, or bundled:{name} for the bundled game"
            raise fault("ambiguous-game", f'"{name}" is both a bundled game and a game folder here', hint=hint)
        if bundled:
            return bundled
    if not name or not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on an overlong name.
        nearby = [str(path.with_name(other)) for other in _names_in(path.parent)] if path.name else []
        likely = closest(name, [*games, *nearby])
        hint = f'did you mean "{likely}"?' if likely else "`pnp list` shows the bundled games"
        raise fault("unknown-game", f'"{name}" is not a bundled game, a game folder or a file', hint=hint)
    if path.name == GAME_FILE:
        return path.absolute().parent
    if path.is_dir() and not (path / GAME_FILE).is_file():
        hint = "name a spreadsheet in it instead, or start a game folder with `pnp new DIR --from SPREADSHEET`"
        raise fault("unknown-game", f"the folder {shown(path)} has no {GAME_FILE}", Place(shown(path)), hint)
    return path.absolute()


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(path.name for path in folder.iterdir())[:2000]
    except (OSError, ValueError):
        return []


def _id_from(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name).strip("-")[:80] or "game"


def _from_list(source: Path | ListFile, request: Request, report: Report) -> Game:
    """A list from the web takes its art and its templates from --root, or else from the current folder."""
    root = Path(request.root).absolute() if request.root else None
    if root and not root.is_dir():
        raise fault("missing-file", f"there is no folder {shown(root)}", Place(detail="--root"), "check its name")
    path = source if isinstance(source, Path) else (root or Path.cwd()) / source.name
    files = Files(path.parent, root or path.parent)
    decks = read_decks(files.use(files.admit(source)) if isinstance(source, Path) else source, request, report)
    if not decks:
        raise PnpError(report)
    files.embedded.update(picture for deck in decks for picture in deck.pictures.items())
    if isinstance(source, ListFile) and not source.is_workbook and resolve(request.game).one_tab:
        hint = "for every tab, with its bold, italic and struck-out text, cut the link after the sheet's id"
        report.note("skipped-sheet", "this link names one tab, so no other was read", Place(source.shown), hint)
    size = card_size(request.card_size or "poker", Place(detail="--card-size"), report)
    theme = read_theme(DEFAULT_THEME, files, report)
    game = Game(
        re.sub(r"[^\w-]+", "-", path.stem).strip("-")[:80] or "cards",
        titled(path.stem),
        files,
        request,
        bare=True,
        allowed=frozenset(request.allow),
        colours=theme.colours,
        fonts=theme.fonts,
        decks={
            deck.id: replace(deck, title=decoded(deck.title), card_size=size, template=request.template)
            for deck in decks
        },
    )
    game = with_language(game, None, report)
    return with_edition(game, GameFile(), report, lambda game: game)


def _from_folder(folder: Path, request: Request, report: Report) -> Game:
    files = Files(folder)
    if request.root:
        report.note("option-ignored", "--root is for a bare list; a game reads only its own folder")
    data, origin = read_toml(files, files.path(GAME_FILE))
    file = convert(data, GameFile, origin, (), report) or GameFile()
    theme = read_theme(file.theme, files, report, origin.place("theme")).under(file.colours, file.fonts, origin, report)
    checks = tuple(convert(table, Check, origin, ("checks", index), report) for index, table in enumerate(file.checks))
    game = Game(
        file.id or _id_from(folder.resolve().name),
        file.title or titled(folder.resolve().name),
        files,
        request,
        subtitle=file.subtitle,
        version=file.version,
        summary=file.summary,
        players=player_counts(file.players, origin.place("players"), report),
        needs=file.needs,
        credits=file.credits,
        notice=file.notice,
        unsimulated=file.unsimulated,
        icon=file.icon,
        colours=theme.colours,
        fonts=theme.fonts,
        params=file.parameters,
        checks=checks,
        allowed=frozenset(
            [*request.allow, *_allowed(file, origin, report), *(c.allow for c in checks if c and c.allow)]
        ),
        variants=convert_each(file.variants, Variant, origin, ("variants",), report),
        release=convert(file.release, Release, origin, ("release",), report) or Release(),
        origin=origin,
    )
    game = with_language(game, file.language, report)
    _check_ids(file, game, report)
    size = card_size(file.card_size, origin.place("card_size"), report)
    decks = {key: declared_deck(game, ("decks", key), table, size, report) for key, table in file.decks.items()}
    game = replace(game, decks=decks)
    if file.units is not None or (folder / "units.csv").is_file():
        game = replace(game, units=declared_deck(game, (UNITS,), file.units or {}, size, report))
    if not (decks or game.units.cards or file.boards or file.pieces or file.documents or report.failed):
        hint = "add a table such as [decks.main], and its list main.csv"
        report.error("empty-game", "the game has no decks, units, boards or pieces", origin.place(), hint)
    game = with_tables(game, file, report)

    def finish(game: Game) -> Game:
        lists = {key: with_dice_as_text(deck) for key, deck in game.all_lists.items()}
        return with_parts(game.with_lists(lists), file, report)

    return with_edition(game, file, report, finish)


def _allowed(file: GameFile, origin: Origin, report: Report) -> Iterator[str]:
    for index, code in enumerate(file.allow):
        try:
            require_allowable(code)
            yield code
        except BadValue as error:
            report.extend(error.at(origin.place("allow", index)).diagnostics)


def _check_ids(file: GameFile, game: Game, report: Report) -> None:
    """Ids become parts of file names."""
    tables = {"decks": file.decks, "boards": file.boards, "pieces": file.pieces, "variants": file.variants}
    tables["tables"] = file.tables
    for table, keys in (tables | {"documents": file.documents}).items():
        for key in keys:
            place = game.origin.place(table, key)
            if not _ID.fullmatch(key):
                hint = "use letters, digits and hyphens; the name that prints goes in title"
                report.error("bad-value", f'"{key}" cannot be an id', place, hint)
            elif (table, key) == ("decks", UNITS):
                report.error("bad-value", '"units" cannot be the id of a deck', place, "use [units], or another id")
