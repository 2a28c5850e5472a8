"""Brings templates/languages/*.po into step with the source: new messages come in empty, and unused ones go."""

import ast
import tomllib
from collections.abc import Iterator
from pathlib import Path

import polib
from jinja2 import Environment, nodes

ROOT = Path(__file__).resolve().parents[1]
CATALOGUES = sorted((ROOT / "templates" / "languages").glob("*.po"))

Message = tuple[str, str]
"""The English text, and its plural or ""."""


def messages() -> list[Message]:
    """Every message in pnp's code and bundled templates, sorted."""
    found = {message for path in (ROOT / "pnp").rglob("*.py") for message in _in_python(path)}
    for path in (ROOT / "templates").rglob("*"):
        if path.suffix in (".md", ".toml") and "words(" in (text := path.read_text(encoding="utf-8")):
            sources = [text] if path.suffix == ".md" else _strings(tomllib.loads(text))
            found.update(message for source in sources for message in _in_template(source))
    return sorted(found, key=lambda message: (message[0].casefold(), message))


def _in_python(path: Path) -> Iterator[Message]:
    """Literal text given to `phrase`, `words` or `game.words`, and the words of an `alarm`."""
    for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if not isinstance(call, ast.Call):
            continue
        name = ast.unparse(call.func)
        marks = name in ("phrase", "words") or name.endswith("game.words")
        given = call.args if marks else call.args[1:2] if name.endswith(".alarm") else []
        if any(isinstance(argument, ast.JoinedStr | ast.IfExp | ast.BinOp) for argument in given):
            raise ValueError(f"{path}:{call.lineno}: a message must be one literal, with {{placeholders}}")
        if texts := [str(argument.value) for argument in given if isinstance(argument, ast.Constant)]:
            yield texts[0], "".join(texts[1:])


def _in_template(source: str) -> Iterator[Message]:
    for call in Environment().parse(source).find_all(nodes.Call):
        texts = [argument.value for argument in call.args if isinstance(argument, nodes.Const)]
        if isinstance(call.node, nodes.Name) and call.node.name == "words" and texts:
            yield texts[0], "".join(texts[1:])


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)


def main() -> None:
    wanted = messages()
    for path in CATALOGUES:
        file = polib.pofile(str(path), wrapwidth=0)
        old = {(entry.msgid, entry.msgid_plural): entry for entry in file}
        file[:] = [
            old.get((text, plural))
            or polib.POEntry(msgid=text, msgid_plural=plural, msgstr_plural={0: "", 1: ""} if plural else {})
            for text, plural in wanted
        ]
        file.save()
        for entry in file.untranslated_entries():
            print(f"{path.name} lacks: {entry.msgid}")


if __name__ == "__main__":
    main()
