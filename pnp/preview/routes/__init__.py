"""The addresses that the server answers. Each module here lists its own in `ROUTES`, and is found by itself."""

import pkgutil
from importlib import import_module

from pnp.preview.routing import Route


def all_routes() -> list[Route]:
    modules = (import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return [route for module in modules for route in module.ROUTES]
