import subprocess
import sys
from threading import current_thread, main_thread

import pytest
from PIL import Image

from pnp.draw.figures import circle
from pnp.draw.fonts import bundled_font
from pnp.draw.geometry import Box
from pnp.draw.shapes import Face, Page, Rect, Text
from pnp.output import png_files
from pnp.output.png import rasterise
from pnp.output.png_files import Shot, save_pngs
from pnp.output.tts import grid_for, sheet_page
from pnp.units import Size

SIZE = Size(69.85, 95.25)


def page(words="A"):
    return Page(SIZE, [Rect(Box(-6, -6, 90, 110), "#101a33"), Text(9, 30, words, bundled_font(), 30, "#ffffff")])


def shots(folder, count=24):
    folder.mkdir()
    return [Shot(page(str(number)), (825, 1125), folder / f"{number}.png", 300) for number in range(count)]


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def quiet(stage, done, total):
    assert 0 <= done < total


@pytest.mark.parametrize("pixels", [(825, 1125), (822, 1122), (7, 9)])
def test_a_page_fills_exactly_the_pixels_asked_for(pixels):
    image = rasterise(page(), *pixels)
    assert (image.mode, image.size) == ("RGB", pixels)
    assert image.getpixel((0, 0)) == image.getpixel((pixels[0] - 1, pixels[1] - 1)) == (0x10, 0x1A, 0x33)


def test_cells_of_a_card_sheet_meet_on_whole_pixels():
    size, colours = Size(63, 88), [f"#{number * 3:02x}8040" for number in range(70)]
    grid = grid_for(len(colours), size)
    faces = [Face(size, [Rect(Box(0, 0, *size).grown(6), colour)]) for colour in colours]
    counts = rasterise(sheet_page(faces, grid), *grid.pixels).getcolors()
    assert [count for count, _ in counts] == [grid.cell[0] * grid.cell[1]] * 70


def test_an_outline_leaves_the_rest_clear(tmp_path):
    save_pngs([Shot(page(), (70, 95), tmp_path / "round.png", 25, circle(35, 47, 30))], 1, quiet)
    with Image.open(tmp_path / "round.png") as image:
        assert (image.getpixel((1, 1))[3], image.getpixel((35, 60))) == (0, (0x10, 0x1A, 0x33, 255))


def test_a_helper_draws_the_same_bytes(tmp_path, monkeypatch):
    save_pngs(shots(tmp_path / "alone"), 1, quiet)
    # This process takes no batch, so every file is a helper's.
    take = png_files._take
    monkeypatch.setattr(png_files, "_take", lambda waiting: [] if current_thread() is main_thread() else take(waiting))
    save_pngs(shots(tmp_path / "helped"), 3, quiet)
    assert len(contents(tmp_path / "helped")) == 24
    assert contents(tmp_path / "helped") == contents(tmp_path / "alone")


@pytest.mark.parametrize("trouble", ["cannot start", "dies at work"])
def test_the_work_is_finished_without_helpers(tmp_path, monkeypatch, trouble):
    if trouble == "cannot start":
        monkeypatch.setattr(sys, "executable", str(tmp_path / "absent"))
    else:
        monkeypatch.setattr(png_files, "_HELPER", "import os; os.write(1, b'.'); os.read(0, 1)")
    save_pngs(shots(tmp_path / "out", 12), 2, quiet)
    assert len(contents(tmp_path / "out")) == 12


@pytest.mark.skipif(sys.platform != "linux", reason="needs CPU affinity")
def test_cores_are_those_that_the_process_may_use():
    code = (
        "import os; from pnp.resources import usable_cores;"
        "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]); print(usable_cores())"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "1\n"
