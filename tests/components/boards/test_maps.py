"""Maps of regions and of points: their geometry, faults and print."""

import math
import random
import shutil
from itertools import combinations
from pathlib import Path

import msgspec
import pytest

from pnp.components.boards.land import corners_of, made_up_land, touching
from pnp.components.boards.plan import BoardPlan
from pnp.draw.geometry import winding
from pnp.model.board import Board
from tests.pdfs import characters, colour_at, render, text_of

MARCHES = Path(__file__).parents[3] / "docs/examples/marches"
HEAD = '[boards.map]\nkind = "regions"\nsize = "180x120mm"\n'
FEN, VALE = '{ name = "Fen", at = [45, 60], borders = ["Vale"] }', '{ name = "Vale", at = [135, 60] }'


def listing(*sites, key="regions"):
    """The first is on line 7 of game.toml."""
    return HEAD.replace("regions", key) + f"{key} = [\n" + ",\n".join(sites) + "\n]\n"


def rails():
    points = [{"name": name, "at": [20 + 30 * n, 50], "blocked": name == "E"} for n, name in enumerate("ABCDE")]
    routes = [
        {"from": "A", "to": "B", "length": 2},
        {"from": "A", "to": "B", "length": 3},
        {"from": "B", "to": "C"},
        {"from": "A", "to": "C", "length": 5},
        {"from": "C", "to": "D", "one_way": True},
        {"from": "D", "to": "E"},
    ]
    return msgspec.convert({"kind": "points", "size": "200x100", "points": points, "routes": routes}, Board).network


def test_distances_and_paths_go_by_length_and_heed_one_way_and_blocked():
    a, b, c, d, e = network = rails()
    assert (network.distance(a, d), network.path(a, d)) == (4, (a, b, c, d))
    assert network.path(a, d, avoid={b}) == (a, c, d)
    assert network.distance(d, a) is network.path(a, e) is None
    assert list(network.reach(a, 3).items()) == [(a, 0), (b, 2), (c, 3)]
    assert network.neighbours(c) == (b, a, d) and network.neighbours(d) == ()
    assert [route.length for route in network.between(b, a)] == [2, 3] and network.between(d, c) == ()


@pytest.mark.parametrize("seed", range(4))
def test_made_up_land_never_shows_a_border_that_is_not_there(seed):
    dice = random.Random(seed)
    at = [[50 + n % 5 * 75 + dice.uniform(-22, 22), 50 + n // 5 * 70 + dice.uniform(-22, 22)] for n in range(20)]
    near = [[str(m) for m in range(n) if math.dist(at[n], at[m]) < 105 and dice.random() < 0.7] for n in range(20)]
    regions = [{"name": str(n), "at": at[n], "borders": near[n]} for n in range(20)]
    board = msgspec.convert({"kind": "regions", "size": "400x320", "regions": regions}, Board)
    land = made_up_land(board.network, BoardPlan(board).window)
    borders, met = {frozenset(pair) for pair in board.network.borders}, touching(land)
    assert met <= borders and len(met) > 0.8 * len(borders)
    assert all(winding(corners_of(outline), *site.at) for site, outline in land.items())
    assert not any(winding(corners_of(land[one]), *other.at) for one, other in combinations(land, 2))


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        (listing(VALE, FEN.replace('["Vale"]', '["Vael"]')), ("error", "unknown-name", 8)),
        (listing(FEN, VALE, VALE), ("error", "duplicate-name", 9)),
        (listing(FEN, VALE.replace("135", "181")), ("error", "off-board", 8)),
        (listing(FEN.replace('["Vale"]', '["Fen"]')), ("error", "bad-value", 7)),
        (listing(FEN, VALE, '{ name = "Holm", at = [90, 100] }'), ("warning", "unreachable-space", 9)),
        (listing(FEN, VALE.replace(" }", ", deck = 'lost' }")), ("error", "unknown-name", 8)),
        (listing(FEN, VALE.replace("135", "46")), ("warning", "overflow", 8)),
        (listing(FEN, VALE.replace(" }", ", outline = [[0, 0], [200, 0], [0, 9]] }")), ("error", "off-board", 8)),
        (listing(FEN, VALE.replace(" }", ", outline = 'M 1 x' }")), ("error", "bad-value", 8)),
        (listing(FEN, VALE) + 'routes = [\n{ from = "Fen", to = "Holm" }]', ("error", "unknown-name", 11)),
        (listing(FEN, VALE) + 'routes = [\n{ from = "Fen", to = "Vale", lenght = 2 }]', ("error", "unknown-key", 11)),
        (listing(FEN, VALE) + 'routes = ["Fen Vale"]', ("error", "bad-value", 10)),
        (listing(FEN, VALE).replace('"180x120mm"', "[180, 120]"), ("error", "bad-value", 5)),
        (listing(*(f'{{ name = "{n}", at = [9, 9] }}' for n in range(301))), ("error", "limit", 6)),
        (
            listing(VALE.replace(" }", ", start = 1 }"), '{ name = "Holm", at = [40, 60], goal = true }', key="points"),
            ("error", "unreachable-space", 6),
        ),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_a_fault_is_told_once_at_its_line(build, tables, fault):
    assert build(tables, "--only", "role:boards").faults == [fault]


def test_outlines_are_filled_where_they_are_given_and_a_forgotten_border_is_noted(build):
    west = '{ name = "West", at = [50, 60], colour = "#ffcccc", outline = [[20, 20], [90, 20], [90, 100], [20, 100]] }'
    east = '{ name = "East", at = [130, 60], colour = "#ccffcc", outline = "M90.5 20 H160 V100 H90.5 Z" }'
    built = build(listing(west, east), "--only", "role:boards", "--boards", "whole", "--allow", "unreachable-space")
    pdf = built.file("boards")
    assert ("note", "unnamed-border", 7) in built.faults
    assert (colour_at(pdf, 10 + 85, 40), colour_at(pdf, 10 + 95, 40)) == ((255, 204, 204), (204, 255, 204))
    letters = {char: (left, right) for char, left, _, right, _ in reversed(characters(pdf))}
    assert (letters["W"][0] + letters["t"][1]) / 2 == pytest.approx(10 + 50, abs=1)


@pytest.mark.parametrize("key", ["regions", "points"])
@pytest.mark.parametrize("more", ["", 'art = "map.png"', 'ground = "dark"'])
@pytest.mark.parametrize("ink", ["full", "low"])
def test_a_border_that_the_land_does_not_show_is_a_line(build, key, more, ink):
    fen = FEN if key == "points" else FEN.replace(" }", ", outline = [[30, 50], [60, 50], [45, 75]] }")
    flags = "--only", "role:boards", "--boards", "whole", "--ink", ink, "--allow", "low-resolution"
    built = build(listing(fen, VALE, key=key) + more, *flags, files={"art/map.png": ((0, 160, 0), (300, 200))})
    pdf = built.file("boards")
    assert {severity for severity, _, _ in built.faults} <= {"note"}
    assert {"Fen", "Vale"} <= set(text_of(pdf).split())
    picture = render(pdf, dpi=127).convert("L")
    strips = (picture.crop((450, y * 5, 550, (y + 12) * 5)).histogram() for y in (64, 30))
    line, bare = (
        sum(count for level, count in enumerate(strip) if abs(level - strip.index(max(strip))) > 50) for strip in strips
    )
    assert line > 150 + bare


def test_a_rulebook_draws_the_map_and_works_out_its_ways(build):
    rules = """{{ show_board("map") }}

From Fen: {{ boards.map.neighbours("Fen") | listed }}; {{ boards.map.path("Fen", "Holm") | join("-") }}
is {{ boards.map.distance("Fen", "Holm") }} of {{ boards.map.cells }}, paying {{ boards.map.data("Holm").pays }}.
"""
    tables = listing(FEN, VALE, '{ name = "Holm", at = [90, 100], data.pays = 7 }')
    tables += 'routes = [{ from = "Holm", to = "Vale", length = 3, name = "Ferry" }]'
    text = text_of(build(tables, files={"rulebook.md": rules}).file("rules"))
    assert "From Fen: Vale; Fen-Vale-Holm is 4 of 3, paying 7." in text and "Ferry" in text
    (found,) = build(tables, files={"rulebook.md": '\n{{ boards.map.neighbours("Fenn") }}'}).run.json["diagnostics"]
    assert found["line"] == 2 and 'did you mean "Fen"' in found["message"]


def test_show_lists_neighbours(pnp):
    assert pnp("show", "--game", MARCHES, "--json").json["boards"]["marches"]["neighbours"]["Fen"] == ["Vale", "Moor"]
    assert "a map of 8 regions" in pnp("show", "--game", MARCHES).out


def test_a_game_on_a_map_is_simulated_and_its_replay_notices_a_new_border(pnp, tmp_path):
    game = shutil.copytree(MARCHES, tmp_path / "marches")
    assert "crowned" in pnp("simulate", "--game", game, "--games", 20).out
    assert pnp("play", "--game", game, "--watch", "--seed", 1, "--save", "game.json").status == 0
    text = (game / "game.toml").read_text("utf-8")
    (game / "game.toml").write_text(text.replace('"380x270mm"', '"380x270mm"\nframe = false'), "utf-8")
    assert pnp("play", "--game", game, "--replay", "game.json").status == 0
    (game / "game.toml").write_text(text.replace('["Gull Rock"]', '["Gull Rock", "Vale"]'), "utf-8")
    assert pnp("play", "--game", game, "--replay", "game.json").status == 1


def test_a_translated_map_keeps_its_borders_and_prints_the_other_names(build):
    tables = listing(FEN, VALE) + '[languages.de.words]\nVale = "Tal"\nFen = "Moor"'
    built = build(
        tables, "--lang", "de", files={"rulebook.de.md": 'Neben {{ boards.map.neighbours("Fen") | listed }}.'}
    )
    assert "error" not in {severity for severity, _, _ in built.faults}
    assert {"Moor", "Tal"} <= set(text_of(built.file("boards")).split())
    assert "Neben Tal." in text_of(built.file("rules"))
