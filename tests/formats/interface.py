"""Prints the flags and the Python names of whichever pnp is in the current folder, as JSON."""

import inspect
import json
import sys

import click

sys.path.insert(0, "")
import pnp
import pnp.table
from pnp.cli import COMMANDS, main


def parameters(function):
    return {
        name: [each.kind.name, each.default is not each.empty, position if each.kind.name.startswith("POS") else None]
        for position, (name, each) in enumerate(inspect.signature(function).parameters.items())
    }


def described(thing):
    if inspect.isfunction(thing):
        return {"()": parameters(thing)}
    if not inspect.isclass(thing):
        return {}
    names = {*vars(thing), *getattr(thing, "__annotations__", {})}
    return {name: described(getattr(thing, name, None)) for name in names if not name.startswith("_")}


def flags(name):
    return {
        flag: {"flag": getattr(option, "is_flag", False), **dict.fromkeys(getattr(option.type, "choices", ()), True)}
        for option in main.get_command(click.Context(main), name).params
        for flag in option.opts
    }


interface = {"commands": {name: flags(name) for name in COMMANDS}}
for module in (pnp, pnp.table):
    interface[module.__name__] = {name: described(getattr(module, name)) for name in module.__all__}
print(json.dumps(interface))
