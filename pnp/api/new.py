"""Starting a game folder: the starter, a copy of another game, or a game round a list."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from pnp.api.adoption import Files, adopt, toml_text
from pnp.api.schemas import GAME_SCHEMA, TEMPLATE_SCHEMA, schema_files
from pnp.diagnostics import Place, Report, fault
from pnp.files import inside, read_text
from pnp.loading.decks import titled
from pnp.loading.game import GAME_FILE, fetch_list, locate, read_game
from pnp.loading.web.links import is_address
from pnp.model.request import Request
from pnp.resources import GAMES, TEMPLATES, shown

_NOT_COPIED = ("__pycache__", "out")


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
    """game.toml and each template, opening with the line by which an editor finds its schema."""
    marked = dict(files)
    for name, content in files.items():
        if name == GAME_FILE or re.fullmatch(r"templates/(cards/)?[^/]+\.toml", name):
            text = read_text(content) if isinstance(content, Path) else content.decode()
            schema = GAME_SCHEMA if name == GAME_FILE else "../" * name.count("/") + TEMPLATE_SCHEMA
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
