"""The options of the commands that write files."""

import click

from pnp.units import MOST_DPI, PAPER_SIZES

out_option = click.option("--out", metavar="DIR", default="out", show_default=True, help="Where the output goes.")
paper_option = click.option(
    "--paper",
    metavar="SIZE",
    default="a4",
    envvar="PNP_PAPER",
    show_default=True,
    show_envvar=True,
    help=f"The paper: {', '.join(PAPER_SIZES)}, or WIDTHxHEIGHT as in 12x18in.",
)
flip_option = click.option(
    "--flip",
    type=click.Choice(["long", "short"], case_sensitive=False),
    default="long",
    show_default=True,
    help="The edge on which the printer turns a sheet over.",
)
back_offset_option = click.option(
    "--back-offset",
    metavar="X,Y",
    default="0,0",
    envvar="PNP_BACK_OFFSET",
    show_envvar=True,
    help="Move the backs right and up by these millimetres, as `pnp calibrate` reads them.",
)
max_dpi_option = click.option(
    "--max-dpi",
    metavar="N",
    type=click.IntRange(0, MOST_DPI),
    help="Reduce much finer pictures to this: 300 by default, or the service's or image's own. 0 keeps every pixel.",
)
