"""Loading a game's own Python. Its folder is imported as a package, and no bytecode is written into it."""

import hashlib
import re
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from pnp.diagnostics import Place, PnpError, closest, fault, suggest
from pnp.model.deck import Card
from pnp.model.game import Game
from pnp.resources import shown
from pnp.table.choice import Bot, IllegalChoice, random_bot
from pnp.table.outcome import Outcome
from pnp.table.table import Table

_PREFIX = "_pnp_game_"
_GUIDE = "`pnp new DIR` writes an example"
_WITHOUT_CHANCE = re.compile(
    rb"^(?:from|import) (?:__future__|collections(?:\.abc)?|dataclasses|enum|functools|itertools|math|typing"
    rb"|pnp\.table|\.rules)(?: import |\r?$)",
    re.MULTILINE,
)
"""Imports of modules that never draw on the `random` module."""


@dataclass(frozen=True)
class Rules:
    play: Callable[[Table], Outcome | None]
    bots: Mapping[str, Bot | type]
    """By name, with the default first. `random` is always there."""
    _package: str
    _may_use_random: bool = True

    def module(self, name: str) -> ModuleType:
        """One of the game's modules, for its tests: `rules.module("rules")`."""
        return import_module(f"{self._package}.{name}")


class _Uncached(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith(_PREFIX) or not path:
            return None
        stem = Path(next(iter(path)), name.rpartition(".")[2])
        for file in (stem / "__init__.py", stem.with_suffix(".py")):
            if file.is_file():
                return spec_from_file_location(name, file, loader=_Uncached(name, str(file)))
        return None


def source_digest(game: Game) -> str:
    """A hash of the Python in the game's folder, whatever its line ends."""
    digest = hashlib.sha256()
    for file in sorted([*game.folder.glob("*.py"), *game.folder.glob("*/*.py")]):
        if file.is_file():
            digest.update(file.name.encode(errors="replace") + b"\0" + file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def load_rules(game: Game) -> Rules:
    """Run the game's rules.py and bots.py. Raises PnpError if it has no rules, or if they fail."""
    folder = game.folder.resolve()
    if game.bare or not (folder / "rules.py").is_file():
        raise fault(
            "no-rules",
            f"{game.title} has no rules.py, so it cannot be played",
            Place(game.request.game if game.bare else shown(folder)),
            f"deal sample hands with `pnp simulate --deck DECK --draw N`, or add rules: {_GUIDE}",
        )
    # The name changes with the source, so that a long-running program sees an edit.
    package = _PREFIX + hashlib.sha256(f"{folder!r}{source_digest(game)}".encode()).hexdigest()[:16]
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[package] = module_from_spec(spec)
    try:
        play = getattr(import_module(f"{package}.rules"), "play", None)
        bots = getattr(import_module(f"{package}.bots"), "BOTS", None) if (folder / "bots.py").is_file() else {}
    except (Exception, SystemExit) as error:
        raise rules_fault(error, game, "while loading") from None
    if not callable(play):
        place = Place(shown(folder / "rules.py"))
        raise fault("rules-error", "rules.py has no function called play", place, f"define play(table): {_GUIDE}")
    if not isinstance(bots, Mapping) or not all(isinstance(name, str) and callable(bots[name]) for name in bots):
        place = Place(shown(folder / "bots.py"))
        raise fault("rules-error", "bots.py must name its bots in BOTS", place, 'write BOTS = {"sensible": my_bot}')
    return Rules(play, {**bots, "random": bots.get("random", random_bot)}, package, _may_use_random(folder))


def _may_use_random(folder: Path) -> bool:
    """False only if rules.py and bots.py import nothing that could lead to the `random` module."""
    sources = [file.read_bytes() for file in (folder / "rules.py", folder / "bots.py") if file.is_file()]
    return any(re.search(rb"import|eval|exec", _WITHOUT_CHANCE.sub(b"", source)) for source in sources)


def rules_fault(error: BaseException, game: Game, when: str, hint: str | None = None) -> PnpError:
    """An error in a game's Python, placed at the author's own line."""
    if isinstance(error, PnpError) and all(found.place.file for found in error.diagnostics):
        return error
    folder = game.folder.resolve()
    spots = [(frame.filename, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        spots.append((error.filename, error.lineno, (error.text or "").strip()))
        text = error.msg
    elif isinstance(error, IllegalChoice) and (code := getattr(error.bot, "__code__", None)):
        spots.append((code.co_filename, code.co_firstlineno, ""))
    elif isinstance(error, ModuleNotFoundError) and (folder / f"{error.name}.py").is_file():
        hint = f"import the game's own modules with a dot: from .{error.name} import …"
    elif likely := _likely_meant(error, game):
        text += f"; {likely}"
    # A virtual environment may lie inside the game's folder.
    own = [spot for spot in spots if folder in Path(spot[0]).parents[:2]]
    file, line, source = own[-1] if own else (str(folder / "rules.py"), None, "")
    message = f"{Path(file).name} failed {when}: {type(error).__name__}: {text}"
    return fault("rules-error", message, Place(shown(Path(file)), line, source or ""), hint or "mend that line")


def _likely_meant(error: BaseException, game: Game) -> str | None:
    """For a name that is misspelt, or read with a dot as a template would read it."""
    if isinstance(error, KeyError) and error.args and isinstance(key := error.args[0], str):
        names = [*game.params, *game.decks, *game.boards]
        for deck in game.lists.values():
            names += [*(column.key for column in deck.columns), *(card.name for card in deck)]
        match = closest(key, names)
        return f'did you mean "{match}"?' if match and match != key else None
    if isinstance(error, AttributeError) and error.name:
        keys = error.obj.fields if isinstance(error.obj, Card) else error.obj
        if isinstance(keys, Mapping) and error.name in keys:
            return f'write ["{error.name}"] in place of .{error.name}'
        if type(error.obj).__module__.startswith("pnp."):
            return suggest(error.name, (name for name in dir(error.obj) if not name.startswith("_")))
    return None


def moment(table: Table, seed: int) -> str:
    """How far a game has come, for the `when` of a fault."""
    return f"{f'in round {table.round} of' if table.round else 'while setting up'} the game with seed {seed}"
