"""A file's bytes to grids. Its first bytes say what it is, whatever its name."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from pnp.diagnostics import Place, PnpError, Report, fault, suggest
from pnp.loading.lists import limits
from pnp.loading.lists.grid import CellGrid, quoted
from pnp.loading.lists.texts import JSON, YAML, read_text_grids
from pnp.loading.lists.values import deck_id
from pnp.model.request import Request
from pnp.resources import shown

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NO_LISTS = {b"%PDF": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture", b"\x1f\x8b": "compressed"}
_SAVE = "open it in a spreadsheet program and save it again as XLSX, ODS or CSV, with no password"


class ListFile(NamedTuple):
    """A list as it was read from the disk or the web."""

    data: bytes
    name: str
    """Its file name, from which a deck takes its id and its title."""
    shown: str
    """Its path or its address, as messages give it."""

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith((_ZIP, _OLE))

    @property
    def usual_suffix(self) -> str:
        """The commonest ending for a file of its kind, by which a deck finds it in a game folder."""
        if self.data.startswith(_ZIP):
            return ".ods" if b"opendocument.spreadsheet" in self.data[:200] else ".xlsx"
        suffix = Path(self.name).suffix.lower()
        text = ".json" if suffix in JSON else ".yaml" if suffix in YAML else ".tsv" if suffix == ".tsv" else ".csv"
        return ".xls" if self.is_workbook else text


def read_grids(source: ListFile, request: Request, report: Report) -> list[CellGrid]:
    """The grid of each sheet of a workbook or list of a JSON or YAML file, or of those asked for; else the only one."""
    data, place = source.data, Place(source.shown)
    if kind := next((kind for start, kind in _NO_LISTS.items() if data.startswith(start)), None):
        hint = "give a CSV, XLSX, XLS, ODS, JSON or YAML file"
        raise fault("damaged-list", f"this file is {kind}, not a list", place, hint)
    grids = _sheets(source, request, report) if source.is_workbook else _read_text(source, request, report)
    chosen: list[CellGrid] = []
    for name in request.sheets:
        found = [grid for grid in grids if grid.sheet == name] or [grid for grid in grids if _is_sheet(grid, name)]
        if names := [] if found else [grid.sheet for grid in grids if grid.sheet is not None]:
            message = f"this {'workbook' if source.is_workbook else 'file'} has no {grids[0].part} {quoted(name)}"
            raise fault("unknown-sheet", message, place, suggest(name, names))
        if not found:
            message = f"this file holds only one list, so there is no sheet {quoted(name)}"
            raise fault("unknown-sheet", message, place, "leave the sheet out, or give the workbook itself")
        chosen += [] if any(found[0] is grid for grid in chosen) else found[:1]
    return chosen or grids


def _sheets(source: ListFile, request: Request, report: Report) -> list[CellGrid]:
    def wanted(grid: CellGrid, hidden: bool) -> bool:
        if hidden and not request.sheets:
            grid.skipped = "it is hidden"
        return any(_is_sheet(grid, name) for name in request.sheets) if request.sheets else not hidden

    try:
        grids = _read_workbook(source.data, source.shown, wanted, report)
    except (PnpError, MemoryError):
        raise
    except Exception as error:  # The readers raise every kind of exception for a damaged file.
        locked = "EncryptedPackage".encode("utf-16-le") in source.data or "encrypted" in str(error)
        message = "this workbook has a password" if locked else "this workbook is damaged, or is no spreadsheet"
        raise fault("damaged-list", message, Place(source.shown), _SAVE) from error
    for grid in grids:
        grid.fill_merges()
    return grids


def _is_sheet(grid: CellGrid, name: str) -> bool:
    return grid.sheet is not None and deck_id(grid.sheet).lower() == deck_id(name).lower()


def open_list(path: Path) -> ListFile:
    place = Place(shown(path))
    try:
        if not path.is_file():
            raise fault("missing-file", f"there is no file {place.file}", place, "check its name and folder")
        if path.stat().st_size > limits.MAX_BYTES:
            raise limits.too_large(place)
        return ListFile(path.read_bytes(), path.name, shown(path))
    except OSError as error:
        hint = "check its permissions, and close any program that has it locked"
        raise fault("unreadable-file", f"cannot read {place.file}: {error.strerror}", place, hint) from None


def _read_text(source: ListFile, request: Request, report: Report) -> list[CellGrid]:
    suffix = Path(source.name).suffix.lower()
    first, *_ = grids = read_text_grids(source.data, source.shown, suffix, request, report)
    # Some programs export separated text under a workbook's name.
    if suffix in WORKBOOKS and not (first.syntax or (first.separator and len(first.rows) > 1)):
        raise fault("damaged-list", "this workbook is damaged, or is no spreadsheet", first.place(), _SAVE)
    return grids


def _read_workbook(data: bytes, file: str, wanted: Callable[[CellGrid, bool], bool], report: Report) -> list[CellGrid]:
    if data.startswith(_OLE):
        from pnp.loading.lists.xls import read_xls

        if b"\x89PNG" in data or b"JFIF\0" in data:
            hint = "save the workbook as XLSX or ODS to print those that stand in its rows"
            report.note("skipped-cells", "pictures inside an XLS workbook do not print", Place(file), hint)
        return read_xls(data, file, wanted)

    from zipfile import ZipFile

    from pnp.loading.lists.archive import check_archive

    with ZipFile(BytesIO(data)) as archive:
        check_archive(archive, file)
        names = archive.namelist()
        if any(name.endswith((".iwa", "workbook.bin")) for name in names):
            raise fault("damaged-list", "Apple Numbers and XLSB files cannot be read", Place(file), _SAVE)
        if "content.xml" in names:
            from pnp.loading.lists.ods import read_ods
            from pnp.loading.lists.pictures import Media, place_floating

            with archive.open("content.xml") as content:
                grids, media = read_ods(content, file, wanted), Media(archive)
            for grid in grids:
                place_floating(grid, media)
            return grids

    from pnp.loading.lists.xlsx import read_xlsx

    if grids := read_xlsx(data, file, wanted):
        return grids
    raise fault("damaged-list", "no sheet can be read here; it may be Strict Open XML", Place(file), _SAVE)
