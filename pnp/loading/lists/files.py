"""A file to grids. Its first bytes say what it is, whatever its name."""

from collections.abc import Callable
from io import BytesIO
from pathlib import Path

from pnp.diagnostics import Place, PnpError, Report, fault, suggest
from pnp.loading.lists import limits
from pnp.loading.lists.delimited import read_delimited
from pnp.loading.lists.grid import Grid, quoted
from pnp.loading.lists.values import deck_id
from pnp.model.request import Request
from pnp.resources import shown

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NO_LISTS = {b"%PDF": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture", b"\x1f\x8b": "compressed"}
_SAVE = "open it in a spreadsheet program and save it again as XLSX, ODS or CSV, with no password"


def read_grids(path: Path, request: Request, report: Report) -> list[Grid]:
    """The one grid of a text file, or those of a workbook's sheets: all of them, or the one asked for."""
    file = shown(path)
    data = _read(path, Place(file))
    if kind := next((kind for start, kind in _NO_LISTS.items() if data.startswith(start)), None):
        raise fault(
            "damaged-list", f"this file is {kind}, not a list", Place(file), "give a CSV, XLSX, XLS or ODS file"
        )
    if not data.startswith((_ZIP, _OLE)):
        return [_read_text(data, path, request, report)]

    def wanted(grid: Grid, hidden: bool) -> bool:
        if request.sheet is None and hidden:
            grid.skipped = "it is hidden"
        return not grid.skipped if request.sheet is None else _is_sheet(grid, request.sheet)

    try:
        grids = _read_workbook(data, file, wanted, report)
    except (PnpError, MemoryError):
        raise
    except Exception as error:  # The readers raise every kind of exception for a damaged file.
        locked = "EncryptedPackage".encode("utf-16-le") in data or "encrypted" in str(error)
        message = "this workbook has a password" if locked else "this workbook is damaged, or is no spreadsheet"
        raise fault("damaged-list", message, Place(file), _SAVE) from error
    for grid in grids:
        grid.fill_merges()
    if request.sheet is None:
        return grids
    chosen = [grid for grid in grids if grid.sheet == request.sheet]
    if chosen := chosen or [grid for grid in grids if _is_sheet(grid, request.sheet)]:
        return chosen[:1]
    hint = suggest(request.sheet, [grid.sheet or "" for grid in grids])
    raise fault("unknown-sheet", f"this workbook has no sheet {quoted(request.sheet)}", Place(file), hint)


def _is_sheet(grid: Grid, name: str) -> bool:
    return grid.sheet == name or deck_id(grid.sheet or "").lower() == deck_id(name).lower()


def _read(path: Path, place: Place) -> bytes:
    try:
        if not path.is_file():
            raise fault("missing-file", f"there is no file {place.file}", place, "check its name and folder")
        if path.stat().st_size > limits.MAX_BYTES:
            raise limits.too_large(place)
        return path.read_bytes()
    except OSError as error:
        hint = "check its permissions, and close any program that has it locked"
        raise fault("unreadable-file", f"cannot read {place.file}: {error.strerror}", place, hint) from None


def _read_text(data: bytes, path: Path, request: Request, report: Report) -> Grid:
    grid = read_delimited(data, shown(path), request, report)
    # Some programs export separated text under a workbook's name.
    if path.suffix.lower() in WORKBOOKS and not (grid.separator and len(grid.rows) > 1):
        raise fault("damaged-list", "this workbook is damaged, or is no spreadsheet", grid.place(), _SAVE)
    if request.sheet is not None:
        message = f"a text file has no sheets, so there is no sheet {quoted(request.sheet)}"
        raise fault("unknown-sheet", message, grid.place(), "leave the sheet out, or give the workbook itself")
    return grid


def _read_workbook(data: bytes, file: str, wanted: Callable[[Grid, bool], bool], report: Report) -> list[Grid]:
    if data.startswith(_OLE):
        from pnp.loading.lists.xls import read_xls

        return read_xls(data, file, wanted)

    from zipfile import ZipFile

    from pnp.loading.lists.archive import check_archive

    with ZipFile(BytesIO(data)) as archive:
        check_archive(archive, file)
        names = archive.namelist()
        if any(name.endswith((".iwa", "workbook.bin")) for name in names):
            raise fault("damaged-list", "Apple Numbers and XLSB files cannot be read", Place(file), _SAVE)
        if any(name.startswith(("xl/media/", "Pictures/")) for name in names):
            hint = "save each picture as a file beside the list, and put its name in an image column"
            report.note("skipped-cells", "pictures inside the workbook are not printed", Place(file), hint)
        if "content.xml" in names:
            from pnp.loading.lists.ods import read_ods

            with archive.open("content.xml") as content:
                return read_ods(content, file, wanted)

    from pnp.loading.lists.xlsx import read_xlsx

    if grids := read_xlsx(data, file, wanted):
        return grids
    raise fault("damaged-list", "no sheet can be read here; it may be Strict Open XML", Place(file), _SAVE)
