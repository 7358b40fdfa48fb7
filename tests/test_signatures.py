"""Jupyter's help and ipywidgets' `interact` read a function's signature, which evaluates its annotations."""

import inspect
import pkgutil
from importlib import import_module

import gmkit


def public_functions(module):
    own = [each for _, each in inspect.getmembers(module) if getattr(each, "__module__", "") == module.__name__]
    members = [member for each in own for member in (vars(each).values() if inspect.isclass(each) else [each])]
    functions = [getattr(each, "__func__", each) for each in members]
    return [each for each in functions if inspect.isfunction(each) and not each.__name__.startswith("_")]


def test_every_public_signature_can_be_read():
    names = [each.name for each in pkgutil.walk_packages(gmkit.__path__, "gmkit.") if each.name != "gmkit.__main__"]
    signatures = [inspect.signature(each) for name in names for each in public_functions(import_module(name))]
    assert len(signatures) > 1000
