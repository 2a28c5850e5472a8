"""Why an edit is not made."""


class Refused(Exception):
    """Nothing has been written. Unlike a diagnostic, it is about the edit, and says nothing of the game."""

    def __init__(self, code: str, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.code, self.message, self.hint = code, message, hint


CHANGED = "changed-outside"


def changed_outside(name: str, hint: str = "it was left alone; look at it as it is now, and try again") -> Refused:
    return Refused(CHANGED, f"{name} has been changed outside this page", hint)
