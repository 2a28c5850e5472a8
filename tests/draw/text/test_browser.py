"""Chromium sets the same text in the same fonts, and the ink must fall in the same places."""

import html
import io

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageOps
from playwright import sync_api as playwright

from pnp.draw.shapes import Page
from pnp.draw.text.style import Style, Typography
from pnp.output.png import rasterise
from pnp.units import POINT, Size
from tests.drawings import CHROMIUM, QUIET

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")

WIDTH, HEIGHT, SIZE = 400, 200, 24
"""Pixels in the browser, and points in pnp."""
ARABIC, CJK = "Noto Sans Arabic", "Noto Sans CJK JP"
FEATURES = (("smcp", 1), ("tnum", 1), ("liga", 1))

# Each case's font, language, text, style of pnp's and style of the browser's.
CASES = {
    "hebrew": ("Heebo", "he", "שלוף 2 קלפים (או 3) ושחק את Dragon King [10%] מיד, ואז +1 או 2-4!", {}, ""),
    "vowels": ("Heebo", "he", "בְּרֵאשִׁית בָּרָא הַשָּׁמַיִם", {}, ""),
    "english": ("Heebo", "en", "Play the card ספינת סוחר (2) and then מגדלור, twice.", {}, ""),
    "arabic": (ARABIC, "ar", "اسحب 12 بطاقة (أو ٣٤) ثم لا تلعب ضد Dragon، السَّلَامُ عَلَيْكُمْ؟", {}, ""),
    "persian": (ARABIC, "fa", "می\u200cخواهم ۴۵۶ کارت بکشم «همین حالا»", {}, ""),
    "hindi": ("Noto Sans Devanagari", "hi", "दो कार्ड खींचिए और शक्ति प्राप्त करें। क्षत्रिय द्वारा श्री स्थिति", {}, ""),
    "bengali": ("Noto Sans Bengali", "bn", "দুটি কার্ড তুলুন এবং শক্তি ক্ষেত্র কৌশল", {}, ""),
    "tamil": ("Noto Sans Tamil", "ta", "இரண்டு அட்டைகளை கொடு ஸ்ரீ", {}, ""),
    "thai": ("Noto Sans Thai", "th", "จั่วการ์ดสองใบแล้วทิ้งการ์ดหนึ่งใบผู้เล่นที่มีน้ำมากที่สุดเป็นผู้ชนะปู่ป้า", {}, ""),
    "lao": ("Noto Sans Lao", "lo", "ຜູ້ຫຼິ້ນທີ່ມີນ້ຳຫຼາຍທີ່ສຸດເປັນຜູ້ຊະນະໃນເກມນີ້ແລະໄດ້ຮັບລາງວັນ", {}, ""),
    "khmer": ("Noto Sans Khmer", "km", "អ្នកលេងដែលមានទឹកច្រើនជាងគេគឺជាអ្នកឈ្នះក្នុងល្បែងនេះ", {}, ""),
    "japanese": (CJK, "ja", "山札の上からカードを二枚引いて直す。そのあと「骨」を捨てる。", {}, "font-kerning:none"),
    "chinese": (CJK, "zh-Hans", "登场时看一张牌然后直接把骨头放入，获得迅捷效果（不能是这张）。", {}, ""),
    "features": ("Fira Sans", "en", "Small Caps 1147", {"features": FEATURES}, "font-feature-settings:'smcp','tnum'"),
    "ligatures": ("Fira Sans", "en", "five fluffy fish", {"features": FEATURES[2:]}, ""),
    "justified": ("Heebo", "he", "שלוף שני קלפים מן החפיסה ואז הנח אחד מהם בתחתית החפיסה", {}, "text-align:justify"),
}  # fmt: skip


@pytest.fixture(scope="module")
def sheet(studio, tmp_path_factory):
    """The browser's picture of each case."""
    families = {"Fira Sans", *(family for family, *_ in CASES.values())}
    files = {family: studio.fonts.face(family, False, False).path.as_uri() for family in families}
    faces = "".join(f"@font-face{{font-family:'x{name}';src:url('{file}')}}" for name, file in files.items())
    rules = f"width:{WIDTH}px;height:{HEIGHT}px;font-size:{SIZE}px;line-height:{2 * SIZE}px;line-break:strict"
    rules += ";text-rendering:geometricPrecision;text-spacing-trim:space-all"
    cases = "".join(
        f"<div lang={language} dir=auto style=\"font-family:'x{family}','xFira Sans';{css}\">{html.escape(text)}</div>"
        for family, language, text, _, css in CASES.values()
    )
    path = tmp_path_factory.mktemp("browser") / "sheet.html"
    path.write_text(f"<meta charset=utf-8><style>{faces}body{{margin:0}}div{{{rules}}}</style>{cases}", "utf-8")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=CHROMIUM, args=[*QUIET.split(), "--font-render-hinting=none"])
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT * len(CASES)}, device_scale_factor=2)
        page.goto(path.as_uri())
        page.evaluate("document.fonts.ready")
        whole = Image.open(io.BytesIO(page.screenshot()))
    return {name: whole.crop((0, 2 * HEIGHT * at, 2 * WIDTH, 2 * HEIGHT * (at + 1))) for at, name in enumerate(CASES)}


def ours(studio, name, **changes):
    family, language, text, options, css = CASES[name]
    typography = Typography(**{"language": language, **options, **changes})
    style = Style(SIZE, font=family, align="justify" if "justify" in css else "start", leading=2, typography=typography)
    shapes = studio.block(text, WIDTH * POINT, style).shapes(0, 0)
    return rasterise(Page(Size(WIDTH * POINT, HEIGHT * POINT), shapes), 2 * WIDTH, 2 * HEIGHT)


def apart(first, second):
    """The most that a small patch differs by, out of 255, once the tops of the ink are level."""
    inks = [ImageOps.invert(image.convert("L")) for image in (first, second)]
    tops = [ink.point(lambda level: level > 127 and 255).getbbox()[1] for ink in inks]
    moved = (ImageChops.offset(inks[0], 0, tops[1] - tops[0] + step) for step in (-1, 0, 1))
    blur = ImageFilter.BoxBlur(2)
    return min(ImageChops.difference(ink.filter(blur), inks[1].filter(blur)).getextrema()[1] for ink in moved)


@pytest.mark.parametrize("name", CASES)
def test_text_looks_as_it_does_in_chromium(studio, sheet, name):
    assert apart(ours(studio, name), sheet[name]) < 80


@pytest.mark.parametrize(
    ("name", "change"),
    [("hebrew", {"direction": "ltr"}), ("chinese", {"language": "ja"}), ("features", {"features": FEATURES[:1]})],
)
def test_the_comparison_sees_a_wrong_order_or_form(studio, sheet, name, change):
    assert apart(ours(studio, name, **change), sheet[name]) > 100
