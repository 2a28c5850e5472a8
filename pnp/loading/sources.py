"""The sources that game.toml names, and the file that each is kept in. No list is read, as none need exist yet."""

from dataclasses import dataclass, field
from pathlib import Path

from pnp.diagnostics import Place, PnpError, Report, fault, suggest
from pnp.files import Files
from pnp.loading.decks import find_lists, list_request
from pnp.loading.game import GAME_FILE, locate
from pnp.loading.lists import SUFFIXES
from pnp.loading.schema import DeckTable, GameFile, KeywordsTable, ListTable
from pnp.loading.toml import convert, read_toml
from pnp.loading.web.links import is_address
from pnp.model.deck import UNITS
from pnp.model.game import Origin
from pnp.model.keywords import KEYWORDS
from pnp.model.request import Request


@dataclass
class WebSource:
    address: str
    file: Path
    settled: bool
    """False where the deck names no file and has none yet, so that the download decides the file's ending."""
    place: Place
    decks: dict[str, Request] = field(default_factory=dict)
    """How each deck that reads the file reads it, by the deck's id."""


def read_sources(request: Request, wanted: tuple[str, ...], report: Report) -> tuple[Files, list[WebSource]]:
    """One source for each file to be pulled: all of them, or those of the decks `wanted`.

    Raises PnpError where game.toml has errors, or there is nothing to pull.
    """
    if is_address(request.game) or not (folder := locate(request.game)).is_dir():
        hint = "make one that follows a list on the web with `pnp new DIR --from URL`"
        raise fault("no-source", "only a game folder has sources to pull", hint=hint)
    files = Files(folder)
    data, origin = read_toml(files, files.path(GAME_FILE))
    specs = _specs(convert(data, GameFile, origin, (), report) or GameFile(), origin, report)
    sources: dict[Path, WebSource] = {}
    for key, spec in sorted(specs.items(), key=lambda item: item[1].source is None):
        place = origin.place(*key, "source")
        try:
            found = find_lists(files, key[-1], spec, place)
            name = spec.file or (found[0].relative_to(folder.resolve()).as_posix() if found else f"{key[-1]}.csv")
            path = writable_list(files, name, place) if spec.source else files.path(name, place)
        except PnpError as error:
            report.extend(error.diagnostics)
            continue
        if spec.source:
            source = sources.setdefault(path, WebSource(spec.source, path, bool(spec.file or found), place))
            if source.address != spec.source:
                report.error("bad-value", f"{path.name} has two sources", place, "give each source a file of its own")
        if path in sources:
            sources[path].decks[key[-1]] = list_request(spec, request)
    report.raise_errors()
    known = [deck for source in sources.values() for deck in source.decks]
    if not known:
        hint = 'add source = "https://…" to the table of a deck'
        raise fault("no-source", "no deck of this game has a source", origin.place(), hint)
    if unknown := next((deck for deck in wanted if deck not in known), None):
        raise fault("no-source", f'there is no deck "{unknown}" with a source', origin.place(), suggest(unknown, known))
    return files, [source for source in sources.values() if not wanted or source.decks.keys() & set(wanted)]


def _specs(top: GameFile, origin: Origin, report: Report) -> dict[tuple[str, ...], DeckTable]:
    """The table of each list, by its keys in game.toml. One that prints no cards is read as a deck with no counts."""
    decks: dict[tuple[str, ...], object] = {("decks", key): table for key, table in top.decks.items()}
    decks |= {(UNITS,): top.units} if top.units else {}
    specs = {key: convert(table, DeckTable, origin, key, report) or DeckTable() for key, table in decks.items()}
    others: dict[tuple[str, ...], object] = {("tables", key): table for key, table in top.tables.items()}
    others |= {(KEYWORDS,): top.keywords} if top.keywords else {}
    for key, table in others.items():
        if spec := convert(table, KeywordsTable if key == (KEYWORDS,) else ListTable, origin, key, report):
            specs[key] = DeckTable(
                count_column="", **{name: getattr(spec, name) for name in ListTable.__struct_fields__}
            )
    return specs


def writable_list(files: Files, name: str, place: Place) -> Path:
    """The path of a list that a download may replace. A game must not be able to fetch code or an editor's settings."""
    path = files.path(name, place)
    hidden = any(part.startswith(".") for part in path.relative_to(files.folder.resolve()).parts)
    if hidden or path.suffix.lower() not in SUFFIXES:
        hint = 'give the deck a file such as "cards.csv" or "cards.xlsx"'
        raise fault("unsafe-source", f'a source can only be saved as a list, and not as "{name}"', place, hint)
    return path
