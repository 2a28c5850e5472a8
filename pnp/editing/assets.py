"""Pictures, icons and fonts that are dropped into a game. Each is read as a build would read it, before it is kept."""

import re
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from pnp.diagnostics import NOWHERE, PnpError, Report
from pnp.draw.art import SUFFIXES as PICTURES
from pnp.draw.art import Gallery
from pnp.draw.font import faces_in
from pnp.draw.fonts import SUFFIXES as FONT_FILES
from pnp.editing.draft import Draft
from pnp.editing.refusal import Refused
from pnp.files import Files

MOST_BYTES = 50_000_000
KINDS = {"picture": ("art", PICTURES), "icon": ("icons", (".svg", ".svgz", ".png")), "font": ("fonts", FONT_FILES)}
"""The folder of each kind, and the endings of its files."""


def add_asset(draft: Draft, kind: str, name: str, data: bytes) -> None:
    """Under a name that no other file has. `draft.created` gets what a template or a cell calls it.

    The same file, dropped again, is not written twice. Raises Refused for what pnp could not print.
    """
    draft.require_folder()
    given = PurePosixPath(name.replace("\\", "/"))
    folder, suffixes = KINDS.get(kind, ("", ()))
    if (suffix := given.suffix.lower()) not in suffixes:
        hint = "use PNG, JPEG, WebP, AVIF or SVG for a picture; SVG or PNG for an icon; TTF or OTF for a font"
        raise Refused("bad-asset", f"{given.name[:80]} is not a kind of file that pnp can use here", hint)
    stem = re.sub(r"[\W_]+", "-", given.stem)[:50].strip("-") or kind
    family = _tried(kind, stem + suffix, data)
    for free in (stem if n == 1 else f"{stem}-{n}" for n in count(1)):
        # An icon is known without its ending, so no other of its kind may have the same stem.
        rivals = [f"{folder}/{free}{other}" for other in suffixes if kind == "icon" and other != suffix]
        file = draft.folder.writable(f"{folder}/{free}{suffix}")
        if draft.folder.read(file) in (None, data) and not any(map(draft.folder.read, rivals)):
            draft.write(file, data)
            draft.created.append({"picture": f"{folder}/{free}{suffix}", "icon": free, "font": family}[kind])
            return


def _tried(kind: str, name: str, data: bytes) -> str:
    """A font's family, or nothing for a picture."""
    with TemporaryDirectory(prefix="pnp-", ignore_cleanup_errors=True) as scratch:
        (path := Path(scratch, name)).write_bytes(data)
        report = Report()
        try:
            if kind == "font":
                return faces_in(path)[0].family
            gallery = Gallery(Files(path.parent))
            art = gallery.get(name, NOWHERE, report)
            gallery.decode(report, lambda *_: None)
            if art and not report.failed:
                return ""
        except PnpError as error:
            report.extend(error.diagnostics)
        except ValueError as error:
            raise Refused("bad-asset", f"the font {name} cannot be used: {error}", "use a TTF or OTF file") from None
        found = list(report)[-1]
        raise Refused("bad-asset", re.sub(rf"\S*{re.escape(name)}", name, found.message), found.hint or "")
