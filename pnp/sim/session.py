"""One game, watched and recorded."""

from collections.abc import Mapping
from typing import NamedTuple

from pnp.diagnostics import Diagnostic, Place, PnpError, fault
from pnp.sim.fingerprint import fingerprint
from pnp.sim.guard import guarded
from pnp.sim.replay import FORMAT, Ending, Recorder, Replay, Strayed
from pnp.sim.runner import Job
from pnp.table import Bot, Outcome, Table
from pnp.table.rules import moment, rules_fault
from pnp.table.table import ImpossibleDie
from pnp.table.watcher import Watcher


class Left(BaseException):
    """A person has left the game. Not an Exception, so that rules cannot catch it by mistake."""


class Saved(NamedTuple):
    replay: Replay
    place: Place


class Session:
    """The plan's seed is that of the game itself. `people` answer for their seats in place of the plan's bots."""

    def __init__(self, job: Job, watcher: Watcher, people: Mapping[int, Bot], saved: Saved | None = None) -> None:
        game, rules, plan = self._job = job
        self._watcher, self._people, self._saved = watcher, tuple(people), saved
        self._hash = fingerprint(game)
        self._recorder = Recorder(saved.replay if saved else None)
        self._outcome: Outcome | None = None
        self.table = Table(
            game,
            plan.players,
            seed=plan.seed,
            bots=[self._recorder.seat(people.get(seat, bot)) for seat, bot in enumerate(plan.seated(rules))],
            dice=saved.replay.dice if saved else (),
            max_rounds=plan.max_rounds,
            _watcher=watcher,
        )
        self.diagnostics: tuple[Diagnostic, ...] = ()
        if saved and saved.replay.hash != self._hash:
            message = f"{game.title} has changed since this replay was saved, so it may go differently"
            hint = "put back the lists, parameters and rules that it was played with"
            self.diagnostics = (Diagnostic("warning", "game-changed", message, saved.place, hint),)

    @property
    def replaying(self) -> bool:
        """Whether saved dice or choices are still to come."""
        return self._recorder.replaying or bool(self.table._fixed)

    def play(self) -> Outcome | None:
        """The outcome, or None if a person left first."""
        game, rules, plan = self._job
        try:
            with guarded(rules) as guard:
                self._outcome = guard.run(self.table, plan.seed)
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
        (game, _, plan), outcome = self._job, self._outcome
        return Replay(
            FORMAT,
            game.request.game,
            game.request.variants,
            game.request.settings,
            self._hash,
            plan.players,
            self._people,
            plan.bots,
            plan.seed,
            plan.max_rounds,
            tuple(self._watcher.dice),
            tuple(self._recorder.answers),
            Ending(outcome.reason, tuple(outcome.winners), self.table.round) if outcome else None,
        )
