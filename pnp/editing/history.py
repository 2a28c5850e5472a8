"""The steps that can be undone and redone, as the bytes of each file before and after."""

from typing import NamedTuple

from pnp.editing.folder import Change, Folder, undone
from pnp.editing.refusal import changed_outside

MOST_STEPS = 1000
_MOST_BYTES = 200_000_000


class Step(NamedTuple):
    label: str
    changes: dict[str, Change]
    merge: str = ""


class History:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._done: list[Step] = []
        self._undone: list[Step] = []

    @property
    def labels(self) -> tuple[str | None, str | None]:
        """Of the steps that would be undone and redone next."""
        return self._done[-1].label if self._done else None, self._undone[-1].label if self._undone else None

    def do(self, step: Step) -> None:
        self._folder.apply(step.changes)
        if self._goes_on(step):
            earlier = self._done.pop().changes
            merged = {name: Change(earlier.get(name, new).before, new.after) for name, new in step.changes.items()}
            step = step._replace(changes={n: c for n, c in (earlier | merged).items() if c.before != c.after})
        self._done += [step] * bool(step.changes)
        self._undone.clear()
        while len(self._done) > MOST_STEPS or (len(self._done) > 1 and self._size() > _MOST_BYTES):
            del self._done[0]

    def undo(self) -> dict[str, Change]:
        """What it changed, which is nothing where there is no step."""
        return self._reverse(self._done, self._undone)

    def redo(self) -> dict[str, Change]:
        return self._reverse(self._undone, self._done)

    def _reverse(self, source: list[Step], other: list[Step]) -> dict[str, Change]:
        if not source:
            return {}
        changes = undone(source[-1].changes)
        for name, change in changes.items():
            if self._folder.read(name) != change.before:
                raise changed_outside(name, "to go back past that would lose it, so the file was left alone")
        self._folder.apply(changes)
        other.append(Step(source.pop().label, changes))
        return changes

    def _goes_on(self, step: Step) -> bool:
        """Whether it follows on from the last step, with no change from outside between, which undoing would lose."""
        if not (step.merge and self._done and not self._undone and self._done[-1].merge == step.merge):
            return False
        earlier = self._done[-1].changes
        return all(earlier[name].after == new.before for name, new in step.changes.items() if name in earlier)

    def _size(self) -> int:
        return sum(len(data or b"") for step in self._done for change in step.changes.values() for data in change)
