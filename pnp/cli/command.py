"""The class of every command: its help in sections, and what the shell completes."""

import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

LOOK = ("--template", "--card-size", "--art-fit", "--art-bleed")
_SHARED = {
    "The game, for this run": ("--variant", "--set", "--lang"),
    "The cards' look": LOOK,
    "Reading a spreadsheet": ("--sheet", "--count-column", "--name-column", "--encoding", "--no-header", "--root"),
    "Messages": ("--strict", "--allow", "--json", "--help"),
}
_PATHS = {"DIR": "dir", "FILE": "file", "[FILE]": "file", "MANIFEST": "file", "ZIP": "file", "GAME": "file"}


class SectionedCommand(click.Command):
    """Its help leads with the options that are in no section. Its own `sections` follow, and then the shared ones.

    `leading` lifts shared options to the top, and `unlisted` names those that it accepts and has no use for.
    """

    def __init__(
        self,
        *arguments: Any,
        sections: Mapping[str, Sequence[str]] | None = None,
        leading: Sequence[str] = (),
        unlisted: Sequence[str] = (),
        **others: Any,
    ) -> None:
        super().__init__(*arguments, **others)
        self._sections, self._leading, self._unlisted = {**(sections or {}), **_SHARED}, leading, unlisted
        for option in self.params:
            if option.metavar in _PATHS or option.opts[0] in _WORDS:
                option.shell_complete = partial(_complete, option)  # type: ignore[method-assign]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = (each for each in self.get_params(ctx) if isinstance(each, click.Option))
        listed = (option for option in options if option.opts[0] not in self._unlisted)
        rows = {max(each.opts, key=len): row for each in listed if (row := each.get_help_record(ctx))}
        sections = {
            title: [rows.pop(flag) for flag in flags if flag in rows and flag not in self._leading]
            for title, flags in self._sections.items()
        }
        first = [rows.pop(flag) for flag in ("--game", *self._leading) if flag in rows]
        for title, section in {"Options": [*first, *rows.values()], **sections}.items():
            if section:
                with formatter.section(title):
                    formatter.write_dl([(term.ljust(23), about) for term, about in section], col_max=23)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        flags = {word.partition("=")[0] for word in args}
        bare = args and not args[0].startswith("-") and not flags & {"--game", *ctx.help_option_names}
        if bare and not ctx.resilient_parsing and any(option.opts == ["--game"] for option in self.params):
            ctx.fail(f"Put --game before the game: {ctx.command_path} --game {shlex.join(args)}")
        return super().parse_args(ctx, args)


def _games() -> Iterable[str]:
    from pnp.resources import bundled_games

    return bundled_games()


def _services() -> Iterable[str]:
    from pnp.resources import TEMPLATES

    return sorted(path.stem for path in TEMPLATES.glob("services/*.toml"))


def _allowable() -> Iterable[str]:
    from pnp.codes import CODES

    return [name for name, code in CODES.items() if code.allowable]


def _sizes(kind: str) -> Iterable[str]:
    from pnp.units import CARD_SIZES, PAPER_SIZES

    return PAPER_SIZES if kind == "paper" else CARD_SIZES


LOOKS = ("plain", "playtest", "fantasy", "modern", "party", "stats", "full-art")
_WORDS: dict[str, Callable[[], Iterable[str]]] = {
    "--game": _games,
    "--from": _games,
    "--service": _services,
    "--allow": _allowable,
    "--template": lambda: LOOKS,
    "--paper": partial(_sizes, "paper"),
    "--card-size": partial(_sizes, "card"),
}
_OR_A_FILE = ("--game", "--from", "--service", "--template")


def _complete(option: click.Parameter, _context: click.Context, typed: str) -> list[CompletionItem]:
    flag = option.opts[0]
    words = [word for word in _WORDS[flag]() if word.startswith(typed)] if flag in _WORDS else []
    path = "file" if flag in _OR_A_FILE else _PATHS.get(option.metavar or "")
    if not words:
        return [CompletionItem(typed, type=path)] if path else []
    if option.metavar == "GAME":  # A shell offers either words or files, so the files here become words.
        with suppress(OSError):
            words += sorted(each.name for each in Path().glob("[!.]*") if each.name.startswith(typed))
    return [CompletionItem(word) for word in dict.fromkeys(words)]
