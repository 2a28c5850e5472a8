"""The least that any tool must do with some paintings: decode each, reduce it to a card's size, and encode it."""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image

for path in sorted(Path(sys.argv[1]).iterdir()):
    with Image.open(path) as image:
        image.resize((750, 1125), Image.Resampling.LANCZOS).save(BytesIO(), "JPEG", quality=92, subsampling=0)
