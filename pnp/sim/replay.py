"""Saved games. A replay holds the choices and the dice; the seed gives the shuffles."""

from collections.abc import Container
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from pnp.diagnostics import Place, fault
from pnp.files import read_text
from pnp.model.game import Game
from pnp.resources import shown
from pnp.table import Bot, Choice
from pnp.table.choice import OneGame

FORMAT = 1

_Whole = Annotated[int, Meta(ge=0)]
_Positive = Annotated[int, Meta(ge=1)]


class Answer(Struct, frozen=True, array_like=True):
    seat: _Whole
    index: _Whole
    label: str


class Ending(Struct, frozen=True):
    reason: str
    winners: tuple[int, ...]
    rounds: int


class Replay(Struct, frozen=True):
    format: int
    game: str
    variants: tuple[str, ...]
    settings: tuple[str, ...]
    hash: str
    players: _Positive
    people: tuple[_Whole, ...]
    """The seats that people took."""
    bots: tuple[str, ...]
    seed: _Whole
    max_rounds: _Positive | None
    dice: tuple[_Positive, ...]
    choices: tuple[Answer, ...]
    ending: Ending | None
    """None for a game that was left before its end."""
    past_defaults: tuple[str, ...] = ()
    """The game's `was_default` variants when this was saved. Any other such variant was then still the default."""

    def variants_needed(self, game: Game) -> tuple[str, ...]:
        """Those that put back the defaults that this was played by, the oldest last so that it stands over the rest."""
        return tuple(name for name in reversed(past_defaults(game)) if name not in self.past_defaults)

    def text(self) -> str:
        """JSON with a line for each key and each choice, so that two replays can be compared."""
        lines = []
        for key, value in msgspec.structs.asdict(self).items():
            text = msgspec.json.encode(value).decode()
            if key == "choices" and value:
                text = "[\n" + ",\n".join(f"    {msgspec.json.encode(one).decode()}" for one in value) + "\n  ]"
            lines.append(f'  "{key}": {text}')
        return "{\n" + ",\n".join(lines) + "\n}\n"


def past_defaults(game: Game) -> tuple[str, ...]:
    return tuple(name for name, variant in game.variants.items() if variant.was_default)


class _Header(Struct):
    format: int


def read_replay(path: Path) -> Replay:
    text, place = read_text(path), Place(shown(path))
    try:
        if (number := msgspec.json.decode(text, type=_Header).format) != FORMAT:
            message = f"this replay has format {number}, and this release of pnp reads format {FORMAT}"
            raise fault("unknown-format", message, place, "open it with the release that saved it")
        return msgspec.json.decode(text, type=Replay)
    except (msgspec.DecodeError, RecursionError) as error:
        raise fault("bad-replay", f"this is not a replay: {error}", place, "`pnp play --save FILE` makes one") from None


class Strayed(Exception):
    """The game no longer goes as the replay says."""


class Recorder:
    """Stands between the table and whoever answers. It notes every choice, and first gives those of a replay.

    A bot is still asked the choices numbered in `rehearsed`, so that it remembers what it did the first time.
    """

    def __init__(self, replay: Replay | None = None, rehearsed: Container[int] = ()) -> None:
        self.answers: list[Answer] = []
        self._replay, self._rehearsed = replay, rehearsed

    @property
    def replaying(self) -> bool:
        return self._replay is not None and len(self.answers) < len(self._replay.choices)

    def seat(self, player: Bot | type) -> Bot:
        ask = OneGame(player)

        def answer(choice: Choice[Any]) -> Any:
            if self._replay and (self.replaying or self._replay.ending):
                if len(self.answers) in self._rehearsed:
                    ask(choice)
                index = self._recalled(self._replay, choice)
            else:
                index = choice.options.index(ask(choice))
            self.answers.append(Answer(choice.seat, index, str(choice._label(choice.options[index]))))
            return choice.options[index]

        return answer

    def _recalled(self, replay: Replay, choice: Choice[Any]) -> int:
        if not self.replaying:
            raise Strayed(f'the game goes on past the last saved choice, to "{choice.prompt}"')
        saved, labels = replay.choices[len(self.answers)], choice.labels
        if saved.seat != choice.seat or saved.label not in labels:
            raise Strayed(f'choice {len(self.answers) + 1}, "{saved.label}", does not answer "{choice.prompt}"')
        return saved.index if labels[saved.index : saved.index + 1] == [saved.label] else labels.index(saved.label)
