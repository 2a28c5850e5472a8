"""Starting a game folder: the starter, a copy of another game, or a game round a list."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from pnp.api.adoption import Files, adopt, toml_text
from pnp.api.schemas import SCHEMA_OF, schema_files
from pnp.diagnostics import Diagnostic, Place, Report, fault
from pnp.files import inside, read_text
from pnp.loading.decks import titled
from pnp.loading.game import GAME_FILE, fetch_list, locate, read_game
from pnp.loading.web.links import is_address
from pnp.model.request import Request
from pnp.resources import GAMES, TEMPLATES, shown

_NOT_COPIED = ("__pycache__", "out")


@dataclass(frozen=True)
class Started:
    folder: Path
    written: tuple[Path, ...]
    diagnostics: tuple[Diagnostic, ...]


def new(
    folder: str | PathLike[str],
    source: str | PathLike[str] = "",
    *,
    sheet: str | Iterable[str] = (),
    count_column: str | None = None,
    name_column: str | None = None,
    encoding: str | None = None,
    header: bool = True,
    root: str | PathLike[str] | None = None,
) -> Started:
    """Do what `pnp new` does. `source` is its --from, and the keywords are those of `load`.

    Raises PnpError, and writes nothing, where the folder is in use or the source has errors.
    """
    request = Request(
        os.fspath(source),
        sheet=(sheet,) if isinstance(sheet, str) else tuple(sheet),
        count_column=count_column,
        name_column=name_column,
        encoding=encoding,
        header=header,
        root=None if root is None else os.fspath(root),
    )
    report = Report()
    written = new_game(Path(folder), request, report)
    return Started(Path(folder), tuple(written), tuple(report))


def new_game(folder: Path, source: Request, report: Report, title: str = "") -> list[Path]:
    """Fills a new or empty folder, and gives the files written. With no `source.game`, it gets the starter.

    With no `title`, a game that needs one takes it from the folder's name.
    """
    if os.path.lexists(folder) and not (folder.is_dir() and not any(folder.iterdir())):
        message = f"{shown(folder)} already exists, and pnp new never overwrites"
        raise fault("folder-exists", message, Place(shown(folder)), "name a folder that is new or empty")
    title = title or titled(folder.resolve().name)
    if not source.game:
        files = _copy_of(TEMPLATES / "starter")
        text = read_text(TEMPLATES / "starter" / GAME_FILE)
        files[GAME_FILE] = re.sub(r"(?m)^title = .*", lambda _: f"title = {toml_text(title)}", text, count=1).encode()
    elif not is_address(source.game) and (origin := locate(source.game)).is_dir():
        files = _copy_of(origin)
        if origin.parent == GAMES:
            files.setdefault("NOTICE", GAMES / "NOTICE")
    else:
        download = fetch_list(source) if is_address(source.game) else None
        game = read_game(source, download)
        report.extend(game.diagnostics)
        report.raise_errors()
        files = adopt(game, title, download)
        if source.game.lower().startswith("http:"):
            hint = "change the source in game.toml to an https address"
            report.note("unsafe-source", "pnp pull will refuse this address, as it is not https", hint=hint)
    return _write(folder, dict(sorted((_with_schema_lines(files) | schema_files()).items())))


def _copy_of(folder: Path) -> Files:
    files: Files = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") or part in _NOT_COPIED for part in name.parts):
            files[name.as_posix()] = inside(folder, name.as_posix(), Place(shown(path)))
    return files


def _with_schema_lines(files: Files) -> Files:
    """Each TOML file, opening with the line by which an editor finds its schema."""
    marked = dict(files)
    for name, content in files.items():
        if path := next((path for pattern, path in SCHEMA_OF.items() if re.fullmatch(pattern, name)), None):
            text = read_text(content) if isinstance(content, Path) else content.decode()
            schema = "../" * name.count("/") + path
            marked[name] = (text if text.startswith("#:schema") else f"#:schema {schema}\n{text}").encode()
    return marked


def _write(folder: Path, files: Files) -> list[Path]:
    """All of the files or none."""
    made: list[Path] = []
    try:
        for name, content in files.items():
            path = folder / name
            for parent in reversed([parent for parent in path.parents if not parent.exists()]):
                parent.mkdir()
                made.append(parent)
            with path.open("xb") as file:
                made.append(path)
                if isinstance(content, bytes):
                    file.write(content)
                else:
                    with content.open("rb") as original:
                        shutil.copyfileobj(original, file)
    except BaseException:
        for path in reversed(made):
            with suppress(OSError):
                path.rmdir() if path.is_dir() else path.unlink()
        raise
    return [folder / name for name in files]
