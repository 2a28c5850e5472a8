"""Pictures made for tests, and what a PDF stores of them."""

import io
from random import Random

import pikepdf
from PIL import Image, ImageChops, ImageDraw


def painting(size=(600, 900), seed=0):
    """Fields of colour with grain in them, so that no two neighbouring pixels are alike."""
    chance = Random(seed)
    fields = Image.frombytes("RGB", (4, 6), chance.randbytes(72)).resize(size, Image.Resampling.BICUBIC)
    grain = Image.frombytes("RGB", size, chance.randbytes(3 * size[0] * size[1])).point(lambda level: level // 32)
    return ImageChops.add(fields, grain, offset=-4)


def frame(size=(480, 480), colour="#14706e"):
    """A border round a clear middle."""
    image = Image.new("RGBA", size, (0, 0, 0, 0))
    ImageDraw.Draw(image).rectangle((0, 0, size[0] - 1, size[1] - 1), outline=colour, width=size[0] // 16)
    return image


def as_file(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def stored(path):
    """Each image that is no mask, as (filter, Pillow image)."""
    with pikepdf.open(path) as pdf:
        found = [o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Image"]
        masks = {image.SMask.objgen for image in found if "/SMask" in image}
        return [(str(image.Filter), _pixels(image)) for image in found if image.objgen not in masks]


def _pixels(image):
    if image.Filter == "/DCTDecode":
        return Image.open(io.BytesIO(image.read_raw_bytes()))
    mode = {"/DeviceGray": "L", "/DeviceRGB": "RGB", "/DeviceCMYK": "CMYK"}[str(image.ColorSpace)]
    return Image.frombytes(mode, (int(image.Width), int(image.Height)), image.read_bytes())


def painted(path, page=0):
    """What a page paints as vectors, in order: ("text", "fill", "stroke" or "shading", inks, whether it overprints)."""
    kinds = {"Tj": "text", "TJ": "text", "f": "fill", "f*": "fill", "B": "fill", "S": "stroke", "sh": "shading"}
    found = []

    def walk(owner, state):
        stack = []
        for operands, operator in pikepdf.parse_content_stream(owner):
            name = str(operator)
            if name == "q":
                stack.append(dict(state))
            elif name == "Q":
                state = stack.pop()
            elif name in ("k", "K", "Tr"):
                state[name] = tuple(map(float, operands))
            elif name == "gs":
                state["over"] = bool(owner.Resources.ExtGState[operands[0]].get("/op", state["over"]))
            elif name == "Do" and (form := owner.Resources.XObject[operands[0]]).Subtype == "/Form":
                walk(form, dict(state))
            elif name in kinds and (kinds[name] != "text" or state["Tr"] != (3,)):
                found.append((kinds[name], state["K" if name == "S" else "k"], state["over"]))

    with pikepdf.open(path) as pdf:
        walk(pdf.pages[page].obj, {"k": None, "K": None, "Tr": None, "over": False})
    return found
