"""Pictures' own colour profiles, turned into sRGB."""

from functools import lru_cache
from io import BytesIO
from itertools import product

from PIL import Image, ImageChops, ImageCms

from pnp.resources import TEMPLATES

_UNTAGGED_CMYK = TEMPLATES / "services" / "swop-240.icc"
_LEVELS = (0, 32, 128, 224, 255)
_SAME = 2  # levels of 255


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """An image of mode L, LA, RGB, RGBA or CMYK, as L, RGB or RGBA.

    A profile that is damaged, or is for other kinds of colour, is ignored, as viewers ignore it. CMYK with no profile
    is taken to be for SWOP, as design programs take it.
    """
    if image.mode == "CMYK":
        transform = (profile and _transform(profile, "CMYK")) or _transform(_UNTAGGED_CMYK.read_bytes(), "CMYK")
    else:
        transform = _transform(profile, image.mode.removesuffix("A")) if profile else None
    if transform is None:
        return image.convert("RGBA") if image.mode == "LA" else image
    converted = transform.apply(image.convert(transform.input_mode))
    if image.mode.endswith("A"):
        converted.putalpha(image.getchannel("A"))
    return converted


def is_srgb(profile: bytes | None, mode: str) -> bool:
    """Whether pixels of mode L or RGB under this profile need no converting. It goes by effect, and not by name."""
    return not profile or _transform(profile, mode) is None


@lru_cache(maxsize=8)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    try:
        own, screen = ImageCms.ImageCmsProfile(BytesIO(profile)), ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(own, screen, mode, "RGB", intent, flags=flags)
    except (OSError, ImageCms.PyCMSError):
        return None
    if mode == "CMYK":
        return transform
    colours = list(product(_LEVELS, repeat=len(mode)))
    probe = Image.frombytes(mode, (len(colours), 1), bytes(level for colour in colours for level in colour))
    change = ImageChops.difference(transform.apply(probe), probe.convert("RGB"))
    return transform if max(change.tobytes()) > _SAME else None
