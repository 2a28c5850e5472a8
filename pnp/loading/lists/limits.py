"""How large a list may be, and the refusals."""

from pnp.diagnostics import Place, PnpError, fault
from pnp.model.deck import MAX_CARDS

MAX_BYTES = 50 * 1024 * 1024
MAX_UNPACKED = 500 * 1024 * 1024
MAX_CHARACTERS = 20_000
MAX_CELLS = 5_000_000
MAX_COLUMNS = 16_384
MAX_LINES = 2_000_000
MAX_ROWS = MAX_CARDS + 100  # Room for a title, a header and totals.

_SPLIT = "split the list, or delete the rows and columns that are not cards"


def too_large(place: Place) -> PnpError:
    return fault("limit", "this file is over the limit of 50 MB for a list", place, _SPLIT)


def too_large_unpacked(place: Place) -> PnpError:
    return fault("limit", "this workbook unpacks to more than the limit of 500 MB", place, _SPLIT)


def too_many_cards(place: Place, hint: str = _SPLIT) -> PnpError:
    return fault("limit", f"this list is over the limit of {MAX_CARDS:,} cards in a game", place, hint)


def too_many_cells(place: Place) -> PnpError:
    message = f"this list is over the limit of {MAX_CELLS:,} cells, {MAX_COLUMNS:,} columns or {MAX_LINES:,} lines"
    return fault("limit", message, place, _SPLIT)


def cell_too_long(place: Place) -> PnpError:
    message = f"a cell is over the limit of {MAX_CHARACTERS:,} characters"
    return fault("limit", message, place, "shorten it, or look for a quote that is closed too late")
