import pytest

from pnp.diagnostics import PnpError
from pnp.files import Files
from pnp.loading.service import BUNDLED, find_service
from pnp.units import CARD_SIZES, Size

OWN = (BUNDLED / "thegamecrafter.toml").read_text(encoding="utf-8")


@pytest.mark.parametrize("file", sorted(BUNDLED.glob("*.toml")), ids=lambda file: file.stem)
def test_every_bundled_profile_has_its_sources_and_date(file, tmp_path):
    service = find_service(file.stem, Files(tmp_path))
    assert all(source.startswith("https://") for source in service.profile.sources)
    assert service.profile.sources
    assert service.profile.date.startswith("20")
    assert service.icc.is_file()


@pytest.mark.parametrize(
    ("size", "crafter", "playing"),
    [
        ("poker", (825, 1125), (822, 1122)),
        ("euro-poker", (825, 1125), (816, 1110)),
        ("bridge", (750, 1125), (747, 1122)),
        ("mini", (600, 825), (597, 822)),
        ("tarot", (900, 1500), (897, 1497)),
        ("square", (1125, 1125), (1122, 1122)),
    ],
)
def test_images_have_the_vendors_pixel_sizes(size, crafter, playing, tmp_path):
    assert find_service("thegamecrafter", Files(tmp_path)).pixels(CARD_SIZES[size]) == crafter
    assert find_service("MakePlayingCards", Files(tmp_path)).pixels(CARD_SIZES[size]) == playing


def test_a_card_on_its_side_is_cut_upright(service):
    assert service.cut_for(CARD_SIZES["tarot"].turned()) == CARD_SIZES["tarot"]
    assert not service.makes(Size(70, 70))


def test_a_profile_is_found_by_path_and_in_the_games_folder(write, tmp_path):
    write("game/templates/services/thegamecrafter.toml", OWN.replace("The Game Crafter", "Mine"))
    assert find_service("thegamecrafter", Files(tmp_path / "game")).title == "Mine"
    assert find_service(str(write("corner.toml", OWN)), Files(tmp_path)).id == "corner"
    with pytest.raises(PnpError, match='did you mean "print-shop"'):
        find_service("printshop", Files(tmp_path))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('files = "png"', 'files = "gif"', r"(?s)files in .*own.toml:10"),
        ('bleed = "0.125in"', 'bleed = "1in"', "bleed must be 0 to 6 mm"),
        ('bleed = "0.125in"', 'bled = "0.125in"', 'did you mean "bleed"'),
        ('"tarot"', '"huge"', '"huge" is not a size'),
        ("[825, 1125]", "[1125, 825]", "do not suit a euro-poker card"),
    ],
)
def test_a_faulty_profile_says_where_and_why(write, tmp_path, old, new, words):
    with pytest.raises(PnpError, match=words):
        find_service(str(write("own.toml", OWN.replace(old, new))), Files(tmp_path))
