"""A press, and art to send to it."""

import io

import pytest
from PIL import Image

from pnp.diagnostics import NOWHERE, Report
from pnp.draw.art import Gallery
from pnp.draw.separation import Separation
from pnp.files import Files
from pnp.loading.service import find_service


@pytest.fixture
def service(tmp_path):
    return find_service("drivethrucards", Files(tmp_path))


@pytest.fixture
def press(service):
    return Separation(service.icc, service.profile.ink_limit)


@pytest.fixture
def art(tmp_path, write):
    """Art from a Pillow image, or from the elements of a 100 × 100 SVG."""

    def load(source):
        if isinstance(source, Image.Image):
            file = io.BytesIO()
            source.save(file, "PNG")
            path = write(f"{len(list(tmp_path.iterdir()))}.png", file.getvalue())
        else:
            path = write("art.svg", f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{source}</svg>')
        return Gallery(Files(tmp_path)).get(path.name, NOWHERE, Report())

    return load
