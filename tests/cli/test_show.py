"""`pnp show`."""


def test_json_gives_values_lines_and_sizes(pnp, write):
    run = pnp("show", "--game", write("loot.csv", "name,count,gold,text\nPurse,2,+10,Heavy\nRag,1,,007x\n"), "--json")
    cards = [
        {"name": "Purse", "count": 2, "line": 2, "fields": {"gold": 10, "text": "Heavy"}},
        {"name": "Rag", "count": 1, "line": 3, "fields": {"gold": None, "text": "007x"}},
    ]
    assert [choice["chosen"] for choice in run.json["decks"]["loot"]["choices"]] == ["name", "count"]
    decks = {key: {"size": deck["size"], "cards": deck["cards"]} for key, deck in run.json["decks"].items()}
    assert (decks, run.json["units"]) == ({"loot": {"size": 3, "cards": cards}}, [])


def test_it_says_what_was_chosen_and_why(pnp, write):
    path = write("loot.csv", "id;type;#\nLamp;Tool;4\nRope;Tool;2\nNet;Tool;4\nMap;Tool;2\n")
    assert [line.strip() for line in pnp("show", "--game", path).out.splitlines()[4:7]] == [
        "Read as UTF-8, separated by semicolons, header on line 1",
        "Titles: id, as its words differ from card to card",
        "Copies: #, as its small numbers repeat and its header can mean the number of copies; "
        "not sure, and the runner-up is one of each",
    ]


def test_units(pnp, write):
    write("game/units.csv", "name,speed\nScout,12\n")
    folder = write("game/game.toml", "format = 1\n").parent
    units = pnp("show", "--game", folder, "--json").json["units"]
    assert units == [{"name": "Scout", "line": 2, "fields": {"speed": 12}}]
    assert ["2", "1", "Scout", "12"] in [line.split() for line in pnp("show", "--game", folder).out.splitlines()]


def test_parameters_of_any_toml_kind(pnp, write):
    write("game/units.csv", "name\nScout\n")
    folder = write("game/game.toml", "[parameters]\nhand = 5\nday = 2020-01-31\n").parent
    run = pnp("show", "--game", folder, "--set", "hand=6", "--json")
    assert run.json["parameters"] == {"hand": 6, "day": "2020-01-31"}


def test_totals_means_and_histograms_count_every_copy(pnp):
    lines = [" ".join(line.split()) for line in pnp("show", "--game", "keys-of-chronos").out.splitlines()]
    assert "1–4 players, 144 cards in 4 decks" in lines
    start = lines.index("energy: total 157, mean 5.81, from 5 to 7; empty on 13")
    assert [line.split()[:2] for line in lines[start + 1 : start + 4]] == [["5", "11"], ["6", "10"], ["7", "6"]]


def test_a_long_list_is_cut_short_and_its_values_grouped(pnp, write):
    rows = "".join(f"Card {n},{n},{'ab'[n % 2]}\n" for n in range(200))
    lines = [
        line.split() for line in pnp("show", "--game", write("big.csv", "name,cost,suit\n" + rows)).out.splitlines()
    ]
    assert len(lines) < 90
    assert ["180", "to", "199", "20", "█" * 30] in lines
    assert ["a", "100", "█" * 30] in lines


def test_a_game_that_does_not_load_is_an_error(pnp, write):
    run = pnp("show", "--game", write("bad.csv", "name,count\nBolt,many\nWall,2\n"), "--json")
    assert run.status == 1
    assert run.found("bad-count")[0]["line"] == 2


def test_control_characters_do_not_reach_the_terminal(pnp, write):
    assert "\x1b" not in pnp("show", "--game", write("odd.csv", "name,text\nA\x1b[2J,b\x1b]0;x\nB,c\n")).out
