import os

import pytest

from pnp.cache import Cache


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PNP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_an_entry_outlives_the_run_that_stored_it(folder):
    Cache().put("key", b"bytes")
    assert (Cache().get("key"), Cache().get("other")) == (b"bytes", None)


@pytest.mark.parametrize("damage", [lambda data: data[:-1], lambda data: b"", lambda data: data[:-1] + b"?"])
def test_a_damaged_entry_is_a_miss(folder, damage):
    Cache().put("key", b"bytes")
    (entry,) = folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert Cache().get("key") is None


def test_an_entry_under_the_name_of_another_is_a_miss(folder):
    Cache().put("one", b"1")
    Cache().put("two", b"2")
    first, second = folder.iterdir()
    first.write_bytes(second.read_bytes())
    assert [Cache().get("one"), Cache().get("two")] in ([b"1", None], [None, b"2"])


def test_a_folder_that_cannot_be_made_stores_nothing(folder):
    folder.write_text("a file")
    Cache().put("key", b"bytes")
    assert (Cache().get("key"), folder.read_text()) == (None, "a file")


def test_the_oldest_entries_go_to_keep_the_limit_and_other_files_stay(folder):
    cache = Cache(limit=10_000)
    folder.mkdir()
    (folder / "mine.txt").write_bytes(bytes(20_000))
    for number in range(40):
        cache.put(str(number), bytes(900))
        os.utime(cache._path(str(number)), (number, number))
        assert sum(path.stat().st_size for path in folder.glob("*.pnp-cache")) <= 10_000
    assert (cache.get("0"), cache.get("39"), (folder / "mine.txt").exists()) == (None, bytes(900), True)
