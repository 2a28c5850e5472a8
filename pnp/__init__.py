"""Print-and-play kits from plain files. These names and `pnp.table` are public; all else is private."""

from pnp.version import __version__ as __version__

TYPE_CHECKING = False  # Importing `typing` here would slow `pnp --help`.
if TYPE_CHECKING:
    from pnp.api.balance import balance as balance
    from pnp.api.build import build as build
    from pnp.api.bundled import bundled as bundled
    from pnp.api.calibrate import calibrate as calibrate
    from pnp.api.chances import chances as chances
    from pnp.api.export import export as export
    from pnp.api.load import load as load
    from pnp.api.new import new as new
    from pnp.api.pull import pull as pull
    from pnp.api.release import release as release
    from pnp.api.simulate import simulate as simulate
    from pnp.api.translate import translate as translate
    from pnp.api.validate import validate as validate
    from pnp.diagnostics import Diagnostic as Diagnostic
    from pnp.diagnostics import PnpError as PnpError
    from pnp.model.game import Game as Game

__all__ = [
    "Diagnostic", "Game", "PnpError", "balance", "build", "bundled", "calibrate", "chances", "export", "load", "new",
    "pull", "release", "simulate", "translate", "validate",
]  # fmt: skip

_HOMES = {"Diagnostic": "pnp.diagnostics", "PnpError": "pnp.diagnostics", "Game": "pnp.model.game"}


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'pnp' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(_HOMES.get(name, f"pnp.api.{name}")), name)
