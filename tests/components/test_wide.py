"""Lists of many columns."""

import pypdfium2
import pytest


def wide(columns):
    header = ",".join(f"Trait {number}" for number in range(columns))
    return f"name,{header}\nHero,{','.join(f'word{number}' for number in range(columns))}\n"


@pytest.mark.parametrize(("columns", "size"), [(25, None), (75, "tarot"), (130, "jumbo")])
def test_every_column_prints_on_the_smallest_card_that_holds_them(pnp, write, tmp_path, columns, size):
    run = pnp("build", "--game", write("cards.csv", wide(columns)), "--strict", "--json")
    assert (run.status, [size in found["message"] for found in run.found("resized")]) == (0, [True] * bool(size))
    with pypdfium2.PdfDocument(next(tmp_path.glob("out/*/*/*.pdf"))) as pdf:
        printed = pdf[0].get_textpage().get_text_bounded().split()
    assert {f"word{number}" for number in range(columns)} <= set(printed)


def test_a_size_that_was_chosen_stays(pnp, write):
    path = write("game/main.csv", wide(75))
    assert pnp("validate", "--game", write("game/game.toml", "[decks.main]\n"), "--json").found("resized")
    write("game/game.toml", 'card_size = "poker"\n[decks.main]\n')
    for game in ([path, "--card-size", "poker"], ["game"]):
        run = pnp("validate", "--game", *game, "--json")
        assert (run.found("resized"), len(run.found("overflow"))) == ([], 1)


def test_many_lines_of_small_print_get_room(pnp, write):
    links = {f"link_{number}": f"https://example.org/cards/{number}/0000579f-7b35-4ed3-b44c" for number in range(6)}
    path = write("cards.csv", f"name,text,{','.join(links)}\nHero,Go.,{','.join(links.values())}\n")
    assert pnp("validate", "--game", path, "--strict").status == 0
