"""One game, watched and recorded."""

from collections.abc import Container, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from pnp.diagnostics import Diagnostic, Place, PnpError, fault
from pnp.sim.fingerprint import fingerprint
from pnp.sim.guard import guarded
from pnp.sim.job import Job
from pnp.sim.replay import FORMAT, Answer, Ending, Recorder, Replay, Strayed, past_defaults
from pnp.table import Bot, Choice, Outcome, Table, random_bot
from pnp.table.rules import moment, rules_fault
from pnp.table.table import ImpossibleDie
from pnp.table.watcher import Watcher


class Left(BaseException):
    """A person has left the game. Not an Exception, so that rules cannot catch it by mistake."""


class Undone(BaseException):
    """A person takes back the choice with this number, from 0, and all that followed it."""

    def __init__(self, number: int) -> None:
        self.number = number


class Saved(NamedTuple):
    replay: Replay
    place: Place


class Session:
    """The plan's seed is that of the game itself. `people` answer for their seats in place of the plan's bots."""

    def __init__(self, job: Job, watcher: Watcher, people: Mapping[int, Bot], saved: Saved | None = None) -> None:
        self._job, game = job, job.game
        self._watcher, self._people, self._saved = watcher, people, saved
        self._hash = fingerprint(game)
        self._outcome: Outcome | None = None
        self._recalled = len(saved.replay.choices) if saved else 0
        """How many of the first choices came from the file."""
        self._lay(saved.replay if saved else None)
        self.diagnostics: tuple[Diagnostic, ...] = ()
        if saved and saved.replay.hash != self._hash:
            message = f"{game.title} has changed since this replay was saved, so it may go differently"
            hint = "put back the lists, parameters and rules that it was played with"
            self.diagnostics = (Diagnostic("warning", "game-changed", message, saved.place, hint),)

    def _lay(self, past: Replay | None, rehearsed: Container[int] = ()) -> None:
        """A new table, which first goes the way of `past`."""
        job, plan = self._job, self._job.plan
        self._recorder = Recorder(past, rehearsed)
        self._dice_by: list[int] = []
        """How many dice had been rolled by each choice."""
        # Nobody is asked anything in a finished replay, so its bots need not be at hand.
        players = [
            self._people.get(seat) or (random_bot if past and past.ending else job.bot(name))
            for seat, name in enumerate(plan.bots)
        ]
        self.table = Table(
            job.game,
            plan.players,
            seed=plan.seed,
            bots=[partial(self._answer, self._recorder.seat(player)) for player in players],
            dice=past.dice if past else (),
            max_rounds=plan.max_rounds,
            _watcher=self._watcher,
        )

    def _answer(self, player: Bot, choice: Choice[Any]) -> Any:
        self._dice_by.append(len(self._watcher.dice))
        return player(choice)

    def _go_back(self, number: int) -> None:
        """Rules cannot run backwards, so the game is played again as far as that choice."""
        past = self.replay()
        past = replace(past, choices=past.choices[:number], dice=past.dice[: self._dice_by[number]])
        self._recalled = min(self._recalled, number)
        self._watcher.dice.clear()
        self._lay(past, {n for n in range(self._recalled, number) if past.choices[n].seat not in self._people})

    @property
    def answers(self) -> Sequence[Answer]:
        """The choices made so far."""
        return self._recorder.answers

    @property
    def replaying(self) -> bool:
        """Whether saved dice or choices are still to come."""
        return self._recorder.replaying or bool(self.table._fixed)

    def play(self) -> Outcome | None:
        """The outcome, or None if a person left first."""
        game, rules, plan, _ = self._job
        try:
            with guarded(rules) as guard:
                while self._outcome is None:
                    try:
                        self._outcome = guard.run(self.table, plan.seed)
                    except Undone as undone:
                        self._go_back(undone.number)
        except (Left, KeyboardInterrupt):
            return None
        except BrokenPipeError:
            raise
        except (Exception, SystemExit) as error:
            if isinstance(error, Strayed) or (self._saved and isinstance(error, ImpossibleDie)):
                raise self._strayed(str(error)) from None
            raise rules_fault(error, game, moment(self.table, plan.seed)) from None
        was = self._saved.replay.ending if self._saved else None
        if was and (self.replaying or self.replay().ending != was):
            raise self._strayed(f'it ended with "{was.reason}" in round {was.rounds}, and now ends otherwise')
        return self._outcome

    def _strayed(self, how: str) -> PnpError:
        cause = "the game has changed since it was saved" if self.diagnostics else "the file may have been edited"
        place = self._saved.place if self._saved else Place()
        error = fault("bad-replay", f"the replay no longer fits the game: {how}", place, cause)
        return PnpError([*self.diagnostics, *error.diagnostics])

    def replay(self) -> Replay:
        (game, _, plan, _), outcome = self._job, self._outcome
        return Replay(
            FORMAT,
            game.request.game,
            game.request.variants,
            game.request.settings,
            self._hash,
            plan.players,
            tuple(self._people),
            plan.bots,
            plan.seed,
            plan.max_rounds,
            tuple(self._watcher.dice),
            tuple(self._recorder.answers),
            Ending(outcome.reason, tuple(outcome.winners), self.table.round) if outcome else None,
            past_defaults(game),
        )
