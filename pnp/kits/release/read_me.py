"""The read-me of a release, in one language: which folder to take, and which files to print."""

from collections.abc import Iterator, Mapping, Sequence

from pnp.kits.editions import file_name
from pnp.kits.home.choices import paper_title
from pnp.kits.home.part import Part
from pnp.kits.release.editions import Edition
from pnp.model.game import Game


def read_me_name(game: Game) -> str:
    return f"README.{game.language}.txt" if game.original else "README.txt"


def read_me(editions: Sequence[Edition], others: Sequence[str], updates: str, stale: Mapping[str, list[str]]) -> str:
    """For the editions of one language. `others` names the other read-mes.

    `updates` is the update pack's folder, and `stale` has each edition's other files that differ from before.
    """
    first = editions[0]
    game = first.review.game
    words = game.words
    version = game.version and words("Version {version}", version=game.version)
    paragraphs = [
        [game.title, game.subtitle, " · ".join(filter(None, [version, game.for_players]))],
        [game.summary],
        [words("To play: {needs}.", needs=words.listed(game.needs))] if game.needs else [],
        [words("Choose one folder, and print the files in it:"), *map(_folder_line, editions)],
        [words("Print at actual size (100%), and never fitted to the page."), *_file_lines(game, editions)],
    ]
    if updated := [each for each in editions if each.update]:
        lines = [line for each in updated for line in _update_lines(each, updates, stale[each.folder])]
        paragraphs.append([words("To bring a copy of the earlier release up to date, print only these:"), *lines])
    paragraphs += [
        [words("In other languages: {files}", files=", ".join(others))] if others else [],
        [*game.credits, *first.review.components.studio.credits, game.notice],
    ]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in paragraphs if any(lines)) + "\n"


def _folder_line(edition: Edition) -> str:
    words, paper = edition.review.game.words, paper_title(edition.choices.setup.paper)
    low = edition.choices.ink == "low"
    about = words("{paper} paper, low ink", paper=paper) if low else words("{paper} paper, full colour", paper=paper)
    return f"  {edition.folder}/: {about}"


def _file_lines(game: Game, editions: Sequence[Edition]) -> Iterator[str]:
    """A file that is printed otherwise on another paper, or is missing there, names its folders."""
    folders: dict[str, list[str]] = {}
    for edition in editions:
        for part in edition.parts:
            folders.setdefault(_file_line(game, part), []).append(edition.folder)
    for line, names in folders.items():
        yield f"  {line}" + (f" ({', '.join(names)})" if len(names) < len(editions) else "")


def _file_line(game: Game, part: Part) -> str:
    return f"{file_name(game, part.role, part.name)}: {game.words(part.print)}"


def _update_lines(edition: Edition, updates: str, stale: Sequence[str]) -> list[str]:
    assert edition.update
    game = edition.review.game
    lines = [f"    {updates}/{edition.folder}/{_file_line(game, part)}" for part in edition.update.parts]
    lines += [f"    {name}" for name in stale]
    return [_folder_line(edition), *(lines or [f"    {game.words('Nothing has changed.')}"])]
