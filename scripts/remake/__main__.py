"""The command. The package's docstring says what a subject holds."""

import pkgutil
from importlib import import_module

import click

from scripts import remake
from scripts.remake import figures, pictures

SUBJECTS = sorted({found.name for found in pkgutil.iter_modules(remake.__path__)} - {"__main__", "figures", "pictures"})


@click.command(help="Remake the simulated figures and the pictures of the docs: those of each SUBJECT, or all.")
@click.argument("subjects", nargs=-1, type=click.Choice(SUBJECTS))
@click.option("--only", type=click.Choice(["figures", "pictures"]))
@click.option("--check", is_flag=True, help="Write nothing, and fail if a figure in the docs is out of date.")
def main(subjects: tuple[str, ...], only: str | None, check: bool) -> None:
    stale = []
    for subject in (import_module(f"{remake.__name__}.{name}") for name in subjects or SUBJECTS):
        for name, make in getattr(subject, "FIGURES", {}).items() if only != "pictures" else ():
            changed = figures.place(name, make, write=not check)
            click.echo(f"{name}: {'changed' if changed else 'the same'}")
            stale += [name] * changed
        for name, make in getattr(subject, "PICTURES", {}).items() if only != "figures" and not check else ():
            click.echo(f"{name}: {pictures.save(name, make()) // 1000} kB")
    if check and stale:
        raise click.ClickException(f"out of date: {', '.join(stale)}")


if __name__ == "__main__":
    main()
