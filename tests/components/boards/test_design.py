"""A board's art and templates, by the pixels of its PNG."""

import pytest
from PIL import Image

from pnp.api.load import load_request
from pnp.components.boards import board_face
from pnp.diagnostics import Report
from pnp.draw.studio import Studio
from pnp.model.request import Request
from pnp.sim.fingerprint import fingerprint
from tests.pdfs import text_of

GREEN, RED, BLUE = (0, 160, 0), (255, 0, 0), (0, 0, 255)
GRID = '[boards.map]\nkind = "square"\ncell = 20\nmap = "ooT\\nooo"\n'
BARE = GRID + "frame = false\n"
PLAIN_T = "legend.T = {}\n"
ART = {"art/map.png": (GREEN, (900, 600)), "art/wood.png": (RED, (300, 300))}


def patch(colour, more=""):
    return f'format = 1\n[[element]]\ntype = "rect"\nfill = "{colour}"\n{more}'


@pytest.fixture
def board(build, pnp, tmp_path):
    """The board's size in millimetres, and its colour at any point."""

    def make(tables, files=ART):
        built = build(tables, "--only", "role:boards", files=files)
        assert built.faults == []
        assert pnp("export", "--game", built.folder, "--to", "png", "--dpi", 127, "--out", "png").status == 0
        image = Image.open(next((tmp_path / "png").rglob("*-boards-map.png"))).convert("RGB")
        return (image.width / 5, image.height / 5), lambda x, y: pytest.approx(image.getpixel((x * 5, y * 5)), abs=4)

    return make


def test_art_shows_through_the_spaces_to_the_edge_of_a_board_with_no_frame(board):
    size, at = board(BARE + PLAIN_T + 'art = "map.png"')
    assert size == (60, 40)
    assert at(2, 2) == GREEN and at(30, 30) == GREEN
    assert at(20, 10) != GREEN


def test_art_stays_inside_a_frame_and_hidden_spaces_leave_it_bare(board):
    size, at = board(GRID + PLAIN_T + 'art = "map.png"\nspaces = "hidden"')
    assert size == (86, 66)
    assert at(33, 23) == GREEN and at(11, 23) != GREEN


def test_an_entrys_art_fills_its_own_spaces_alone(board):
    _, at = board(BARE + 'art = "map.png"\nlegend.T = { art = "wood.png" }')
    assert at(50, 10) == RED and at(50, 30) == GREEN and at(30, 10) == GREEN


def test_an_entrys_template_is_cut_to_its_hex(board):
    tables = BARE.replace("square", "hex") + 'margin = 0\nlegend.T = { template = "t", colour = "#ff0000" }'
    _, at = board(tables, {"templates/t.toml": patch("{{ colour }}", "bleed = true")})
    assert at(50, 2) == RED and at(58, 1) != RED


def test_templates_lie_under_and_over_the_spaces_and_know_where_they_are(board):
    where = 'left = "{{ space(\'B2\').left }}"\ntop = "{{ field.top }}"\nwidth = "{{ side }}"\nheight = 5'
    tables = (
        BARE + 'margin = [10, 0, 0, 5]\nunder = "u"\ntemplate = "o"\nvars.side = 30\nlegend.T = { art = "wood.png" }'
    )
    size, at = board(tables, ART | {"templates/u.toml": patch("#00a000"), "templates/o.toml": patch("#0000ff", where)})
    assert size == (65, 50)
    assert (at(2, 2), at(26, 12), at(54, 12), at(57, 12), at(23, 12)) == (GREEN, BLUE, BLUE, RED, GREEN)


def test_the_background_of_a_template_does_not_hide_the_board(board):
    files = ART | {"templates/o.toml": 'format = 1\nbackground = "#00a000"'}
    _, at = board(BARE + 'margin = 5\ntemplate = "o"\nlegend.T = { art = "wood.png" }', files)
    assert at(2, 2) == GREEN and at(55, 15) == RED


def test_a_tracks_template_numbers_its_steps(build):
    tables = '[boards.map]\nkind = "track"\nmap = "oo\\n.o"\nroutes = ["B2 A1"]\nlegend.o = { template = "t" }'
    files = {"templates/t.toml": 'format = 1\n[[element]]\ntype = "text"\ntext = "{{ address }}={{ step }}"'}
    assert {"B2=0", "B1=1", "A1=2"} <= set(text_of(build(tables, files=files).file("boards")).split())


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('art = "lost.png"', ("warning", "missing-art", 8)),
        ('template = "lost"', ("error", "unknown-template", 8)),
        ('art = "wood.png"', ("note", "cropped-art", 8)),
        ("vars.idle = 1", ("warning", "unused-name", 3)),
        ("margin = [1, 2, 3]", ("error", "bad-value", 8)),
        ("flat_top = true", ("error", "bad-value", 8)),
    ],
)
def test_faults_point_at_their_keys(build, line, fault):
    assert fault in build(GRID + PLAIN_T + line, files=ART).faults


def test_a_board_is_drawn_once_and_tells_every_caller_its_faults(write):
    game = write("g/game.toml", f'format = 1\n{GRID}{PLAIN_T}art = "lost.png"').parent
    studio = Studio(load_request(Request(str(game))), Report())
    reports = [Report(), Report()]
    first, second = (board_face(studio.reporting_to(report), "map") for report in reports)
    assert first is second
    assert [[found.code for found in report] for report in reports] == [["missing-art"]] * 2


def test_a_new_look_keeps_a_games_replays_and_a_new_geometry_does_not(write):
    def of(more):
        text = f'format = 1\n[boards.map]\nkind = "hex"\nmap = "oT"\n{more}'
        return fingerprint(load_request(Request(str(write("game/game.toml", text).parent))))

    assert of(PLAIN_T) == of('art = "a.png"\nframe = false\nlegend.T = { template = "t", vars = { a = 1 } }')
    assert of(PLAIN_T) != of(PLAIN_T + "flat_top = true")
