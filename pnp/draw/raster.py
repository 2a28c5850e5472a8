"""A picture file, decoded once.

Decoding is most of what a picture costs. The one decode checks the file, and leaves its `Traits` in the cache and a
working copy, about as large as a card prints, in a scratch file. Later builds find the traits and decode nothing.
Pixels come out the same whether the copy is at hand or has to be made again.
"""

import hashlib
import shutil
import struct
import tempfile
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import IO, NamedTuple

import PIL
from PIL import Image

from pnp.cache import Cache
from pnp.draw.decoding import UNREADABLE, Decoded, decode, glance, is_flat
from pnp.draw.profiles import in_srgb, is_srgb
from pnp.workers import Allowance

THUMBNAIL = 64
"""Pixels along the longer side."""

_WORKING_PIXELS = 1_300_000
"""The least in a working copy: a tarot card at 300 dpi, with bleed."""
_QUICK_PIXELS = 250_000
_PIXELS_AT_ONCE = 26_000_000
"""Being decoded, by all threads together. Each takes four to eight bytes."""
_IN_MEMORY, _SPARE_BYTES = 8_000_000, 2_000_000_000
_HEAD = struct.Struct(">2I2H4?")


class Traits(NamedTuple):
    """What is known of a picture without its pixels."""

    size: tuple[int, int]
    thumbnail: Image.Image
    flat: bool
    """Flat art or lettering, and not a photograph or a painting."""
    clear: bool
    """Some of it may be seen through."""
    cmyk: bool = False
    plain_jpeg: bool = False
    """An upright JPEG in sRGB or grey, whose own bytes every viewer shows alike."""

    def packed(self) -> bytes:
        return _HEAD.pack(*self.size, *self.thumbnail.size, *self[2:]) + self.thumbnail.tobytes()

    @staticmethod
    def unpacked(data: bytes) -> "Traits":
        width, height, across, down, *flags = _HEAD.unpack_from(data)
        return Traits((width, height), Image.frombytes("RGBA", (across, down), data[_HEAD.size :]), *flags)


def thumbnail_size(width: float, height: float) -> tuple[int, int]:
    scale = THUMBNAIL / max(width, height)
    return max(1, round(width * scale)), max(1, round(height * scale))


class Scratch:
    """What the pictures of one run share: the cache, a bound on memory, and a nameless file for working copies."""

    def __init__(self) -> None:
        self.cache, self.memory = Cache(), Allowance(_PIXELS_AT_ONCE)
        self._file: IO[bytes] | None = None
        self._lock = Lock()

    def keep(self, image: Image.Image) -> Callable[[], Image.Image] | None:
        """A function that gives the image back; None where there is no room on the disk."""
        data, mode, size = image.tobytes(), image.mode, image.size
        length = len(data)
        with self._lock:
            try:
                file = self._file = self._file or self._opened()
                start = file.seek(0, 2)
                # The files of the build need the disk more.
                if shutil.disk_usage(self._folder).free < _SPARE_BYTES or file.write(data) != length:
                    return None
            except OSError:
                return None

        def back() -> Image.Image:
            with self._lock:
                file.seek(start)
                stored = file.read(length)
            return Image.frombytes(mode, size, stored)

        return back

    def _opened(self) -> IO[bytes]:
        file = tempfile.SpooledTemporaryFile(_IN_MEMORY, buffering=0, dir=str(self._folder))  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    @cached_property
    def _folder(self) -> Path:
        """The cache's if it can be written, as the system's temporary folder may be held in memory."""
        with suppress(OSError, ValueError):
            self.cache.folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.cache.folder).close()
            return self.cache.folder
        return Path(tempfile.gettempdir())


class Raster:
    """Raises TooLarge, or one of UNREADABLE, as do its methods. They may be called from any thread.

    A large file that looks whole is not decoded until its traits are asked for.
    """

    def __init__(self, path: Path, scratch: Scratch) -> None:
        self._path, self._scratch, self._lock = path, scratch, Lock()
        self._stamp = self._stamped()
        with path.open("rb") as file:
            self.digest = hashlib.file_digest(file, "sha256").hexdigest()
        self._key = f"traits {PIL.__version__} {self.digest}"
        self._copy: tuple[Callable[[], Image.Image], bytes | None] | None = None
        known = scratch.cache.get(self._key)
        self._traits = Traits.unpacked(known) if known else None
        self._failure: Exception | None = None
        self.size, whole = (self._traits.size, True) if self._traits else glance(path)
        area = self.size[0] * self.size[1]
        self._working = _power_of_two((area / _WORKING_PIXELS) ** 0.5)
        if not whole or area <= _QUICK_PIXELS:
            self.size = self.traits().size

    @property
    def checked(self) -> bool:
        return self._traits is not None

    def traits(self) -> Traits:
        with self._lock:
            if self._failure:
                raise self._failure
            if self._traits is None:
                try:
                    decoded = self._decode(self._working)
                except UNREADABLE as error:
                    self._failure = error
                    raise
                self._traits = _traits(decoded)
                self._scratch.cache.put(self._key, self._traits.packed())
                if back := self._scratch.keep(decoded.image):
                    self._copy = back, decoded.profile
            return self._traits

    def pixels(self, shrink: float = 1) -> tuple[Image.Image, bytes | None]:
        """The image of a `Decoded`, with its sides divided by no more than `shrink`, and its profile."""
        power = min(self._working, _power_of_two(shrink))
        if power == self._working and self._copy:
            return self._copy[0](), self._copy[1]
        return self._decode(power)[:2]

    def contents(self) -> bytes:
        data = self._path.read_bytes()
        self._check_unchanged()
        return data

    def _decode(self, shrink: int) -> Decoded:
        with self._scratch.memory.taking(self.size[0] * self.size[1]):
            decoded = decode(self._path, shrink)
        self._check_unchanged()
        return decoded

    def _stamped(self) -> tuple[int, int]:
        status = self._path.stat()
        return status.st_size, status.st_mtime_ns

    def _check_unchanged(self) -> None:
        """Or else the new picture would be cached under the old one's digest."""
        if self._stamped() != self._stamp:
            raise OSError("it changed while it was being read")


def _power_of_two(most: float) -> int:
    return 1 << max(0, int(most).bit_length() - 1)


def _traits(decoded: Decoded) -> Traits:
    image, profile, size, jpeg, turned = decoded
    small = image.resize(thumbnail_size(*size), Image.Resampling.BOX, reducing_gap=2)
    plain = jpeg and not turned and image.mode != "CMYK" and is_srgb(profile, image.mode)
    thumbnail, flat = in_srgb(small, profile).convert("RGBA"), not jpeg and is_flat(image)
    return Traits(size, thumbnail, flat, image.mode.endswith("A"), image.mode == "CMYK", plain)
