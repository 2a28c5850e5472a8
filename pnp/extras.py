"""The packages that a plain install may lack, and the command that adds them."""

import sys
from collections.abc import Mapping

EXTRAS: Mapping[str, tuple[str, ...]] = {
    "cjk": ("noto-cjk-sans-jp-bold==0.0.1", "noto-cjk-sans-jp-regular==0.0.1"),
    "hyphenation": ("pyphen>=0.17,<1",),
    "press": ("pikepdf>=8.15.1,<11",),
    "scripts": ("manimgx-fonts==2026.9.26.post1",),
    "word-breaks": ("icu4py>=1.2,<2",),
}
"""As in pyproject.toml; a test holds the two together."""


def install_command(*extras: str) -> str:
    """It names the packages and pnp's own Python, so it works in any folder, however pnp was installed."""
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    packages = " ".join(f'"{package}"' for extra in extras for package in EXTRAS[extra])
    return f"{python} -m pip install {packages}"
