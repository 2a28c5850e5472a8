"""The editor's canvas in Chromium, with real drags, judged by the files on disk."""

import tomllib
from urllib.parse import urlencode

import pytest

from tests.preview.browsing import saved
from tests.printing import element, template_game

expect = pytest.importorskip("playwright.sync_api").expect

ROWS = "name,cost,x,text\nSloop,2,5,Sail far.\nBarge,3,5,Carry as many crates as there are ships at sea.\n"


class Canvas:
    """An open editor. Points are millimetres on the face."""

    def __init__(self, page, item, template, side=""):
        self.page, self.template = page, template
        self.notice = page.locator(".stage .edit-notice")
        page.evaluate("hash => location.hash = hash", urlencode({"edit": item, "side": side}))
        page.get_by_role("listbox", name="Layers").get_by_role("option").first.wait_for()
        self.settle()

    def settle(self):
        saved(self.page)

    def pixels(self, x, y):
        script = """async (point) => {
            const { viewport } = await import("/edit/canvas.js");
            const [corner, at] = [viewport.element.getBoundingClientRect(), viewport.toPixels(point)];
            return [corner.x + at.x, corner.y + at.y];
        }"""
        return self.page.evaluate(script, {"x": x, "y": y})

    def click(self, x, y):
        self.page.mouse.click(*self.pixels(x, y))

    def drag(self, start, end, snap=False):
        mouse, keyboard = self.page.mouse, self.page.keyboard
        mouse.move(*self.pixels(*start))
        mouse.down()
        if not snap:
            keyboard.down("Control")
        mouse.move(*self.pixels(*end), steps=2)
        mouse.up()
        keyboard.up("Control")
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def button(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def layer(self, name):
        return self.page.get_by_role("listbox", name="Layers").get_by_role("option", name=name, exact=True)

    def type(self, label, text):
        self.page.get_by_role("textbox", name=label, exact=True).fill(text)
        self.press("Enter")

    @property
    def elements(self):
        return {table.get("id"): table for table in tomllib.loads(self.template.read_text())["element"]}

    def keys(self, name, *keys):
        return [self.elements[name].get(key) for key in keys]


@pytest.fixture
def canvas(visit, write):
    def open_template(template, tables=""):
        game = template_game(write, template, ROWS, tables)
        page = visit(game, editable=True, viewport={"width": 1300, "height": 900})
        return Canvas(page, "deck:main/Sloop", game / "templates/own.toml")

    return open_template


def box(name, **keys):
    return element("rect", id=f'"{name}"', fill='"red"', **keys)


def test_a_drag_keeps_the_kind_of_each_key(canvas):
    template = "# Mine.\n" + box("wide", left="6  # stays", right=6, top='"0.5in"', height=6)
    template += box("centred", width=20, bottom=10, height=8)
    template += box("pips", for_each='"{{ range(card.cost) }}"', left='"{{ index * 8 }}"', top=30, width=6, height=6)
    template += box("worded", left='"{{ card.x }}mm"', top=45, width=10, height=8)
    editor = canvas(template)

    editor.drag((20, 15), (22, 17.5))
    moved = template.replace("left = 6  #", "left = 8  #").replace("right = 6", "right = 4")
    assert editor.template.read_text() == moved.replace("0.5in", "0.5984in")
    editor.press("Control+z")
    assert editor.template.read_text() == template
    editor.press("Control+Shift+z")
    assert editor.keys("wide", "left") == [8]

    editor.drag((30, 75), (32, 72))
    assert editor.keys("centred", "left", "width", "top", "bottom") == [23.75, 20, None, 13]

    editor.drag((11, 33), (14, 33))
    editor.drag((14, 33), (16, 33))
    assert editor.keys("pips", "left") == ["{{ index * 8 + 5 }}"]
    expect(editor.notice).to_contain_text("expression for left is kept")

    editor.drag((10, 49), (14, 52))
    assert editor.keys("worded", "left", "top") == ["{{ card.x }}mm", 45]
    editor.button("Replace with numbers")
    assert editor.keys("worded", "left", "top") == [9, 48]


def test_however_it_is_placed_it_lands_where_it_was_sent(canvas):
    lengths = {"left": 6, "right": '"0.3in"', "width": '"{{ card.cost * 5 }}"', "top": '"{{ 9 if card.x else 2 }}"'}
    lengths |= {"bottom": '"{{ 20 - 4 }}"', "height": '"1cm"'}
    ways = [[], [0], [1], [2], [0, 1], [0, 2], [1, 2]]
    template = 'designed_for = "mini"\n'
    for number, way in enumerate(ways):
        keys = [*lengths][:3], [*lengths][3:]
        template += box(f"box{number}", **{axis[at]: lengths[axis[at]] for axis in keys for at in way})
    for number, keys in enumerate([{"top": 5}, {"bottom": 5}, {"max_height": 30}]):
        template += element("stack", id=f'"stack{number}"', **keys) + box(
            f"in{number}", parent=f'"stack{number}"', height=8
        )
    editor = canvas(template)
    script = "import('/edit/session.js').then(({ session }) => session.plan.top.map((each) => each.spots[0].box))"
    boxes = editor.page.evaluate(script)

    for key, side, by in [("Shift+ArrowLeft", "x", -5), ("ArrowDown", "y", 0.5), ("Control+ArrowUp", "height", -0.5)]:
        editor.press("Control+a", key)
        boxes = [{**each, side: each[side] + by * 1.4} for each in boxes]
        assert editor.page.evaluate(script) == [pytest.approx(each, abs=0.03) for each in boxes]
    assert len(boxes) == 10
    assert editor.keys("box3", "left") == ["{{ (width - (card.cost * 5)) / 2 - 5 }}"]


def test_handles_snapping_and_turned_groups(canvas):
    template = box("tile", left=10, top=10, width=20, height=10)
    template += element("group", id='"turned"', left=30, top=50, width=20, height=20, rotate=90)
    template += box("member", parent='"turned"', left=0, top=0, width=10, height=10)
    editor = canvas(template + element("path", d='"M35 45H55V65H35Z M41 51H49V59H41Z"', even_odd="true", fill='"blue"'))

    editor.drag((20, 15), (13.4, 55.3), snap=True)  # To the safe zone, and to the top of its neighbour.
    assert editor.keys("tile", "left", "top") == [3, 50]
    editor.drag((23, 60), (25, 64))
    assert editor.keys("tile", "left", "top", "width", "height") == [3, 50, 22, 14]
    editor.page.locator('[data-handle="rotate"]').hover()
    editor.page.mouse.down()
    editor.page.mouse.move(*editor.pixels(34, 57.4), steps=2)
    editor.page.mouse.up()
    editor.settle()
    assert editor.keys("tile", "rotate") == [90]
    editor.drag((14, 68), (14, 72))  # Its right edge is now at the bottom, and its left must stay where it is seen.
    assert editor.keys("tile", "left", "top", "width", "height") == [1, 52, 26, 14]

    editor.drag((45, 55), (45, 59))  # Through the hole in the mat.
    assert editor.keys("member", "left", "top") == [4, 0]


def test_several_at_once_and_the_keyboard(canvas):
    template = box("a", left=10, top=10, width=8, height=8) + box("b", left=30, top=22, width=8, height=8)
    editor = canvas(template + box("c", left=40, top=60, width=8, height=8))

    editor.drag((5, 5), (45, 35))
    editor.button("Align left edges")
    editor.page.get_by_role("group", name="Canvas").focus()
    editor.press("ArrowRight", "ArrowRight", "Shift+ArrowDown")
    assert [editor.keys(name, "left", "top") for name in "abc"] == [[11, 15], [11, 27], [40, 60]]
    editor.press("Control+z")
    assert editor.keys("b", "left", "top") == [10, 22]

    editor.press("Escape", ".", "{")
    assert list(editor.elements) == ["c", "a", "b"]
    editor.layer("c").drag_to(editor.layer("b"), target_position={"x": 40, "y": 3})
    editor.settle()
    assert list(editor.elements) == ["a", "b", "c"]
    editor.press("Control+d")
    editor.press("h")
    assert editor.keys("c-2", "left", "when") == [42, False]
    editor.press("Delete")
    assert list(editor.elements) == ["a", "b", "c"]


def test_adding_binding_and_the_panel(canvas):
    editor = canvas(box("ground", left=5, top=5, width=55, height=60))
    page = editor.page
    expect(page.locator(".viewport .pictures img").first).to_be_visible()

    editor.button("Add text")
    editor.button("Your own words")
    page.get_by_role("combobox", name="Text from").select_option(label="Column: text")
    page.get_by_role("combobox", name="Font").select_option(label="Poppins")
    editor.type("Height", "3")
    assert editor.keys("text", "text", "font", "height", "colour") == ["{{ card.text }}", "Poppins", 3, "white"]
    expect(page.get_by_role("region", name="Hardest cards").get_by_role("button", name="Barge")).to_contain_text(
        "overflow"
    )

    editor.type("Size", "large")
    expect(editor.notice).to_contain_text("not a number")
    assert editor.keys("text", "size") == [10]

    editor.button("Add a paragraph")
    editor.type("Paragraph 2: Text", "The end.")
    assert editor.keys("text", "then") == [[{"text": "The end.", "italic": True}]]

    editor.button("Add icon")
    page.get_by_role("searchbox", name="Search icons").fill("anchor")
    editor.press("Enter")
    expect(editor.layer("anchor")).to_have_attribute("aria-selected", "true")
    assert editor.keys("anchor", "icon") == ["anchor"]

    editor.click(10, 10)
    editor.button("Choose Fill")
    editor.button("Make it a gradient")
    editor.type("Fill stop 2", "blue")
    assert editor.keys("ground", "fill") == [{"gradient": "linear", "angle": 90, "stops": ["red", "blue"]}]


def test_a_bundled_look_and_its_stack(visit, write):
    write("game/main.csv", ROWS)
    game = write("game/game.toml", "[decks.main]\n").parent
    editor = Canvas(visit(game, editable=True), "deck:main/Sloop", game / "templates/main.toml")

    editor.page.get_by_role("combobox", name="Badge from").select_option(label="Column: x")
    editor.settle()
    assert tomllib.loads(editor.template.read_text())["vars"] == {"badge": "{{ card.x }}", "badge_label": "x"}
    editor.press("Control+z")

    editor.layer("text").click()
    seen = editor.page.locator(".outline.chosen").bounding_box()
    left, top = editor.pixels(0, 0)
    size = editor.pixels(1, 0)[0] - left
    x, y = (seen["x"] + seen["width"] / 2 - left) / size, (seen["y"] + seen["height"] / 2 - top) / size
    editor.drag((x, y), (x, y - 20))
    assert list(editor.elements) == ["contents"]
    assert editor.keys("contents", "bottom") == [pytest.approx(24.4, abs=0.11)]

    editor.button("Move only text")
    assert list(editor.elements) == ["text"]
    now = editor.page.locator(".outline.chosen").bounding_box()
    assert (now["x"], now["y"]) == pytest.approx((seen["x"], seen["y"] - 20 * size), abs=1)
    editor.press("Control+z")
    assert (game / "game.toml").read_text() == "[decks.main]\n"
    assert not editor.template.exists()

    editor.layer("initial").click()
    editor.button("Hide")
    editor.press("ArrowUp")
    expect(editor.notice).to_contain_text("initial cannot be moved from here")
    assert editor.elements == {"initial": {"id": "initial", "when": False}}

    editor.page.mouse.dblclick(*editor.pixels(35, 9))
    expect(editor.page.get_by_role("textbox", name="name")).to_be_focused()
