import csv
import io
import random

import openpyxl
import pytest

from pnp.diagnostics import PnpError
from pnp.editing.refusal import Refused

ROWS = [["Name", "Qty", "Rules text"], ["Épée", "2", 'Say "go", then\nstrike.'], ["Tug", "1", ""], ["Cog", "3", "a;b"]]
TEXTS = ["", "plain", "a,b;c\td|e", 'a "quote"', '"', "two\nlines", "été", "=1+1", "back\\"]


def saved(rows, encoding, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


@pytest.mark.parametrize("seed", range(12))
def test_a_list_is_saved_as_its_own_program_would_save_it(designer, tmp_path, seed):
    chance, rows = random.Random(seed), [list(row) for row in ROWS]
    dialect = {
        "encoding": ["utf-8", "utf-8-sig", "utf-16", "cp1252"][seed % 4],
        "delimiter": chance.choice(",;\t"),
        "lineterminator": chance.choice(["\n", "\r\n"]),
    }
    quoting = csv.QUOTE_ALL if seed % 3 == 0 else csv.QUOTE_MINIMAL
    (file := tmp_path / "cards.csv").write_bytes(first := saved(rows, quoting=quoting, **dialect))
    designer = designer(file)
    for step in range(4):
        index, text, kind = chance.randrange(1, len(rows)), chance.choice(TEXTS), chance.random()
        line = designer.game.decks["cards"].cards[index - 1].place.line
        if kind < 0.5:
            designer.edit({"op": "cells", "deck": "cards", "line": line, "cells": {"rules_text": text}})
            rows[index][2] = text
        elif kind < 0.8 or len(rows) < 4:
            cells = {"name": f"Ship {step}", "rules_text": text}
            designer.edit({"op": "add-card", "deck": "cards", "after": line, "cells": cells})
            rows.insert(index + 1, [f"Ship {step}", "1", text])
        else:
            designer.edit({"op": "remove-card", "deck": "cards", "line": line})
            del rows[index]
        # A cell that had quotes keeps them, so they are left out of the comparison unless every cell has them.
        now, wanted = file.read_bytes(), saved(rows, quoting=quoting, **dialect)
        assert (
            now == wanted
            if quoting
            else now.replace(b'"', b"").replace(b"\0", b"") == wanted.replace(b'"', b"").replace(b"\0", b"")
        )
        read = csv.reader(io.StringIO(now.decode(dialect["encoding"]), newline=""), delimiter=dialect["delimiter"])
        assert list(read) == rows
    for _ in range(4):
        designer.session.undo()
    assert file.read_bytes() == first


TYPED = "sep=;\r\n# my deck\nname ; count; text\r\n\r\nSloop ; 2; Far\r\nTug   ; 1\r\nCog;1;Costs less; once"


@pytest.mark.parametrize(
    ("operation", "old", "new"),
    [
        ({"op": "cells", "line": 5, "cells": {"name": "Ark", "count": "2"}}, "Sloop", "Ark  "),
        ({"op": "cells", "line": 6, "cells": {"text": "Pull"}}, "; 1\r", "; 1; Pull\r"),
        ({"op": "cells", "line": 7, "cells": {"text": "Free"}}, "Costs less; once", "Free"),
        ({"op": "cells", "line": 7, "cells": {"count": "2"}}, "1;Costs less; once", '2;"Costs less; once"'),
        ({"op": "add-card", "after": 5}, "Far\r\n", "Far\r\nNew card; 1; \r\n"),
        ({"op": "remove-card", "line": 7}, "\r\nCog;1;Costs less; once", ""),
    ],
)
def test_a_typed_list_keeps_its_oddities(designer, tmp_path, operation, old, new):
    (file := tmp_path / "cards.csv").write_bytes(TYPED.encode())
    designer(file).edit({"deck": "cards", **operation})
    assert file.read_bytes().decode() == TYPED.replace(old, new)


def test_a_new_column(ships):
    designer = ships()
    designer.edit({"op": "cells", "deck": "ships", "line": 3, "cells": {"Art": "tug.png"}})
    assert designer.files()["ships.csv"] == b"name,count,cost,text,Art\nSloop,2,1,Sail far.,\nTug,1,4,Pull.,tug.png\n"


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({"count": "lots"}, "lots"),
        ({"text": "龍"}, 'has no "龍"'),
        ({"name": "// later", "count": "", "text": ""}, "would not be read as you mean it"),
    ],
)
def test_a_cell_that_would_be_lost_or_misread_is_refused(designer, tmp_path, cells, said):
    (file := tmp_path / "cards.csv").write_bytes(data := "name,count,text\nÉpée,1,Cut\nTug,1,Pull\n".encode("cp1252"))
    with pytest.raises((Refused, PnpError), match=said):
        designer(file).edit({"op": "cells", "deck": "cards", "line": 3, "cells": cells})
    assert file.read_bytes() == data


def test_a_workbook_is_read_only_and_says_so(designer, tmp_path):
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.save(file := tmp_path / "cards.xlsx")
    with pytest.raises(Refused, match=r"cards\.xlsx is a workbook, so its cells are read-only"):
        designer(file).edit({"op": "add-card", "deck": "cards"})
