"""Measures real PDFs. Lengths are millimetres from the page's top left."""

from contextlib import closing

import pikepdf
import pypdfium2 as pdfium

MM = 72 / 25.4


def page_texts(path):
    """Each page's text layer, with white space collapsed."""
    with closing(pdfium.PdfDocument(path)) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def text_of(path):
    return " ".join(page_texts(path))


def page_sizes(path):
    with closing(pdfium.PdfDocument(path)) as pdf:
        return [tuple(side / MM for side in page.get_size()) for page in pdf]


def render(path, page=0, dpi=100):
    with closing(pdfium.PdfDocument(path)) as pdf:
        return pdf[page].render(scale=dpi / 72).to_pil().convert("RGB")


def colour_at(path, x, y, page=0, dpi=100):
    return render(path, page, dpi).getpixel((int(x / 25.4 * dpi), int(y / 25.4 * dpi)))


def characters(path, page=0):
    """Each visible character with its ink: (char, left, top, right, bottom)."""
    with closing(pdfium.PdfDocument(path)) as pdf:
        height, text = pdf[page].get_height(), pdf[page].get_textpage()
        boxes = ((text.get_text_range(index, 1), *text.get_charbox(index)) for index in range(text.count_chars()))
        return [
            (char, left / MM, (height - top) / MM, right / MM, (height - bottom) / MM)
            for char, left, bottom, right, top in boxes
            if char.strip()
        ]


def fonts(path):
    """Each font's name, and whether it is embedded."""
    with pikepdf.open(path) as pdf:
        found = [o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and o.get("/Type") == "/Font"]
        found = [font for font in found if "/DescendantFonts" not in font]
        return {str(font.BaseFont): "/FontFile2" in font.get("/FontDescriptor", {}) for font in found}


def images(path):
    """The pixel size of each stored image, masks left out."""
    with pikepdf.open(path) as pdf:
        found = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image"]
        masks = {image.SMask.objgen for image in found if "/SMask" in image}
        return [(int(image.Width), int(image.Height)) for image in found if image.objgen not in masks]
