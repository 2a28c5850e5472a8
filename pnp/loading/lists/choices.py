"""A table's columns of names and of quantities: as asked for, or as the evidence says, with a word where it is thin."""

from dataclasses import dataclass

from pnp.diagnostics import Report
from pnp.loading.lists import words
from pnp.loading.lists.columns import named_field
from pnp.loading.lists.evidence import Verdict
from pnp.loading.lists.grid import letter, quoted
from pnp.loading.lists.profile import ColumnProfile
from pnp.loading.lists.quantity import weigh_quantity
from pnp.loading.lists.table import ColumnTable, Field
from pnp.loading.lists.title import HEADED, first_text, weigh_title
from pnp.model.deck import Settled
from pnp.model.request import Request

ASKED = "you chose it"


@dataclass
class ChosenColumns:
    name: Field | None
    count: Field | None
    choices: tuple[Settled, Settled]
    hint: str | None = None
    """How to take another column as the quantity, where none was taken and one might be."""


def choose_roles(table: ColumnTable, subject: str, request: Request, report: Report, *, bare: bool) -> ChosenColumns:
    """`subject` is the name of the sheet or the file. Raises PnpError if `request` names a column that is not there."""
    name = named_field(table, request.name_column) if request.name_column else None
    columns = [ColumnProfile(field) for field in table.fields if field is not name]
    count, hint = None, None
    if request.count_column is not None:
        count = named_field(table, request.count_column) if request.count_column else None
        quantity = Settled("count", count.title if count else None, ASKED)
    else:
        exact = [] if bare else [column for column in columns if column.field.label.lower() == "count"]
        verdict = weigh_quantity(exact or columns, in_game=not bare)
        count, rival = verdict.choice.option, verdict.runner_up
        _doubt_quantity(table, verdict, report, bare)
        why = verdict.choice.why()
        if not count and rival and rival.option:
            against = rival.why(-1) or "its header does not say so"
            why = f"{quoted(rival.option.title)} comes closest, but {against}"
            if rival.score > (0 if table.header_line is None else -0.5):
                hint = (
                    f"if {quoted(rival.option.title)} is the number of copies, {_settle('count', rival.option, bare)}"
                )
        other = None if not rival else rival.option.title if rival.option else "one of each"
        quantity = Settled("count", count.title if count else None, why, other, verdict.sure)
    if name:
        return ChosenColumns(name, count, (Settled("name", name.title, ASKED), quantity), hint)
    columns = [column for column in columns if column.field is not count]
    if not (titles := weigh_title(columns, subject, in_game=not bare)):
        return ChosenColumns(None, count, (Settled("name", None, "no column holds any"), quantity), hint)
    if titles.choice.score < HEADED and table.lines:
        _doubt_title(table, titles, columns, report, bare)
    name, second = titles.choice.option, titles.runner_up
    why = titles.choice.why() or "no other column is better"
    title = Settled("name", name.title, why, second.option.title if second and second.score > 0 else None, titles.sure)
    return ChosenColumns(name, count, (title, quantity), hint)


def _settle(role: str, field: Field | None, bare: bool) -> str:
    """How a user says that `field` has a role, or with None that no column has."""
    column = (
        '""' if not field else quoted(field.title) if field.label and len(field.title) < 40 else letter(field.index)
    )
    if bare:
        return f"pass --{role}-column {column}"
    return f"""add {role}_column = "{column.strip('"')}" to the deck's table"""


def _doubt_quantity(table: ColumnTable, verdict: Verdict[Field | None], report: Report, bare: bool) -> None:
    if verdict.sure or not verdict.runner_up:
        return
    taken, other, place = verdict.choice.option, verdict.runner_up.option, table.grid.place(table.header_line)
    if taken and other and {words.folded(taken.label), words.folded(other.label)} <= words.COUNTS:
        message = f"both {quoted(taken.title)} and {quoted(other.title)} could be the quantity, and they differ"
        report.error("ambiguous-column", message, place, f"rename one of them, or {_settle('count', taken, bare)}")
        return
    if taken:
        doubt = (
            f"{quoted(other.title)} could be too" if other else verdict.choice.why(-1) or "it may mean something else"
        )
        message = f"{quoted(taken.title)} was read as the number of copies, but {doubt}"
        hint = f"if that is right, {_settle('count', taken, bare)}; if not, {_settle('count', other, bare)}"
    else:
        assert other, "one of the two is a column"
        message = f"each card prints once, but {quoted(other.title)} may be the number of copies"
        hint = f"if it is, {_settle('count', other, bare)}; if not, {_settle('count', None, bare)}"
    # A game's size is checked by its own checks, and a list whose header is in doubt has had its warning.
    if bare and not table.header_doubted:
        report.warning("doubtful-count", message, place, hint)
    else:
        report.note("doubtful-count", message, place, hint)


def _doubt_title(
    table: ColumnTable, verdict: Verdict[Field], columns: list[ColumnProfile], report: Report, bare: bool
) -> None:
    """Every column prints whichever is the title, so a close choice is a warning only where it is a surprise too."""
    name, second, place = verdict.choice.option, verdict.runner_up, table.grid.place(table.header_line)
    message = f"no column is headed name, so {quoted(name.title)} gives each card its title"
    if not second or second.score <= 0:
        report.note("guessed-name", message, place, "choose another with --name-column")
        return
    hint = f"for {quoted(second.option.title)} instead, {_settle('name', second.option, bare)}"
    first = first_text(columns)
    if bare and not verdict.sure and not table.header_doubted and first and first.field is not name:
        report.warning("guessed-name", message, place, f"if that is right, {_settle('name', name, bare)}; {hint}")
    else:
        report.note("guessed-name", message, place, hint)
