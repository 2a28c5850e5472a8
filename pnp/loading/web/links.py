"""Links as people paste them, turned into the addresses from which their files download."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode, urlsplit

_WEB = re.compile(r"https?://|(docs|drive)\.google\.com/", re.IGNORECASE)
_SHEETS = "https://docs.google.com/spreadsheets"
_SHEET = re.compile(r"(?:/a/[^/]+)?/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?+(?!e$)(?P<id>[\w-]+)(?P<rest>/.*)?")
_DRIVE_FILE = re.compile(r"(?:/u/\d+)?/file(?:/u/\d+)?/d/([\w-]+)(?:/.*)?")
_GITHUB_PAGE = re.compile(r"/([^/]+/[^/]+)/blob/(.+)")
_UPLOADED_ID = 33
"""The length of the id of an Excel file kept in Drive. A sheet of Google's own has a longer one."""


class Link(NamedTuple):
    address: str
    """Where the file itself is."""
    google: bool = False
    one_tab: bool = False
    """Whether the address gives one tab of a Google sheet that may have more."""


def is_address(text: str) -> bool:
    """Whether what was given as a game is on the web. A Google link may lack its https://."""
    return bool(_WEB.match(text.strip()))


def with_scheme(link: str) -> str:
    return link.strip() if "://" in link[:12] else f"https://{link.strip()}"


def resolve(link: str, suffix: str | None = None) -> Link:
    """Where to download a link from. Any but the known kinds of page is taken as it stands.

    A Google sheet comes as the kind of file that `suffix` names. With none it is a CSV of the tab that the link names,
    or a workbook where it names no tab. Raises ValueError for what cannot be an address.
    """
    parts = urlsplit(link := with_scheme(link))
    host = (parts.hostname or "").removeprefix("www.")
    query = {key: values[-1] for key, values in parse_qs(f"{parts.query}&{parts.fragment}").items()}
    if host == "docs.google.com" and (sheet := _SHEET.fullmatch(parts.path)):
        return _google_sheet(sheet, query, suffix) or Link(link, google=True)
    if host == "drive.google.com":
        file = _DRIVE_FILE.fullmatch(parts.path)
        return _drive_file(key, query) if (key := file[1] if file else query.get("id")) else Link(link, google=True)
    if host == "github.com" and (page := _GITHUB_PAGE.fullmatch(parts.path)):
        return Link(f"https://raw.githubusercontent.com/{page[1]}/{page[2]}")
    if host == "dropbox.com":
        return Link(parts._replace(query=urlencode(query | {"dl": "1"}), fragment="").geturl())
    return Link(link)


def _google_sheet(sheet: re.Match[str], query: dict[str, str], suffix: str | None) -> Link | None:
    """None where the link is a query of the sheet, which its writer chose with care."""
    if (sheet["rest"] or "").startswith("/gviz/"):
        return None
    if not sheet["published"] and len(sheet["id"]) == _UPLOADED_ID:
        return _drive_file(sheet["id"], query)
    tab = query["gid"] if query.get("gid", "").isdecimal() else None
    asked = (suffix or "").lstrip(".") or query.get("format") or query.get("output")
    kind = asked if asked in ("csv", "tsv", "xlsx", "ods") else "csv" if tab else "xlsx"
    one_tab = kind in ("csv", "tsv")
    options = {"gid": tab} if tab and one_tab else {}
    if sheet["published"]:
        options |= ({"single": "true"} if options else {}) | {"output": kind}
        return Link(f"{_SHEETS}/d/e/{sheet['id']}/pub?{urlencode(options)}", True, one_tab)
    options = {"format": kind} | options | _resource_key(query)
    return Link(f"{_SHEETS}/d/{sheet['id']}/export?{urlencode(options)}", True, one_tab)


def _drive_file(key: str, query: dict[str, str]) -> Link:
    options = {"export": "download", "id": key} | _resource_key(query)
    return Link(f"https://drive.google.com/uc?{urlencode(options)}", google=True)


def _resource_key(query: dict[str, str]) -> dict[str, str]:
    """Older shared files open only with the key that their link carries."""
    return {"resourcekey": query["resourcekey"]} if "resourcekey" in query else {}
