"""Text that goes back to the bytes that it came from."""

import codecs
import re
from collections import Counter
from typing import NamedTuple

LINE_END = r"\r\r\n|\r\n|\r|\n"

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


class Encoding(NamedTuple):
    mark: bytes
    codec: str

    @staticmethod
    def of(data: bytes, name: str = "utf-8") -> "Encoding":
        """As the byte-order mark says, or else `name`."""
        marked = (Encoding(mark, codec) for mark, codec in _MARKS.items() if data.startswith(mark))
        return next(marked, Encoding(b"", codecs.lookup(name).name.removesuffix("-sig")))

    def decode(self, data: bytes) -> str:
        """With its line ends as they are. A byte that is no character is carried along, to be written back."""
        return data[len(self.mark) :].decode(self.codec, "surrogateescape")

    def encode(self, text: str) -> bytes:
        """Raises UnicodeEncodeError for a character that the encoding lacks."""
        return self.mark + text.encode(self.codec, "surrogateescape")


def usual_line_end(text: str) -> str:
    return next((end for end, _ in Counter(re.findall(LINE_END, text)).most_common(1)), "\n")
