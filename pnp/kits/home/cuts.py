"""--cutter: a cut file for each layout of a kit's sheets."""

from collections.abc import Sequence
from itertools import groupby

from pnp.draw.geometry import Contour, bounds, flattened
from pnp.kits.editions import file_name
from pnp.kits.home.part import Part
from pnp.kits.manifest import KitFile
from pnp.kits.staging import Stage
from pnp.model.game import Game
from pnp.sheets.cutting import Cuts, Cutter


def write_cuts(stage: Stage, game: Game, parts: Sequence[Part], cutter: Cutter | None) -> tuple[KitFile, ...]:
    """Sheets of one part that are cut alike share a file."""
    files = []
    for part in parts:
        layouts: dict[Cuts, list[int]] = {}
        for sheet, cuts in enumerate(part.cuts, 1):
            layouts.setdefault(cuts, []).append(sheet)
        for number, (cuts, sheets) in enumerate(layouts.items(), 1):
            stem = "-".join(filter(None, [part.role, part.name, str(number) if len(layouts) > 1 else ""]))
            how = f"cuts {_sheets(sheets)} of {file_name(game, part.role, part.name).removesuffix('.pdf')}"
            if cutter == "silhouette":
                from pnp.output.dxf import dxf

                name, data = file_name(game, "cut", stem, ".dxf"), dxf(cuts.page, cuts.outlines)
                how += f"; {_position(cuts)}"
            else:
                from pnp.output.cut_svg import cut_svg

                name, data = file_name(game, "cut", stem, ".svg"), cut_svg(*cuts)
            stage.path(name).write_bytes(data)
            files.append(KitFile(stage.folder / name, game.id, "cut", None, how))
    return tuple(files)


def _sheets(numbers: Sequence[int]) -> str:
    """As in "sheets 1 to 4, 6"."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    words = ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"sheet{'s' * (len(numbers) > 1)} {words}"


def _position(cuts: Cuts) -> str:
    """A program may move a DXF as it opens it, so this says where its lines belong."""
    box = bounds(tuple(Contour(tuple(flattened(outline, 32))) for outline in cuts.outlines))
    return f"its top left lies {box.x:.2f} mm across and {box.y:.2f} mm down"
