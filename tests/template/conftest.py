import pytest

from tests.printing import print_cards, template_game


@pytest.fixture
def printed(write, tmp_path):
    def run(template, rows="name\nA\n", tables="", **options):
        return print_cards(template_game(write, template, rows, tables), tmp_path, **options)

    return run
