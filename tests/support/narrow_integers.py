"""A pytest plugin that gives Glade's code the 32-bit default integer of NumPy 1 on Windows.

Each call that could return that type is rewritten, as its module is imported, to narrow its result.
"""

import ast
import builtins
from importlib.machinery import SourceFileLoader
from pathlib import Path

import numpy as np

_REPOSITORY = Path(__file__).resolve().parents[2]
_FOLDERS = [_REPOSITORY / name for name in ("glade_addon", "glade_player", "node_groups")]
# These give the default integer unless they are handed a wider one. Indices are wide everywhere.
_CALLS = """
    append arange array asarray astype concatenate cumprod cumsum empty empty_like fromiter full
    full_like hstack indices meshgrid ones prod repeat select stack sum tile vstack where zeros
    zeros_like
""".split()  # noqa: SIM905


def _is_wide(value):
    if isinstance(value, list | tuple):
        return any(map(_is_wide, value))
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype in (np.int64, np.uint32, np.uint64)
    return (
        value is np.int64
        or (isinstance(value, str) and value.endswith("i8"))
        or (type(value) is int and not -(2**31) <= value < 2**31)
    )


def _narrowed(function, /, *arguments, **options):
    result = function(*arguments, **options)
    if result is None:  # A list's own `append`, for which the whole list would be searched below.
        return None
    given = [*arguments, *options.values()]
    asks_for_default = any(value is int for value in given)
    if not asks_for_default and _is_wide([*given, getattr(function, "__self__", None)]):
        return result

    def narrow(value):
        is_default = isinstance(value, np.ndarray | np.generic) and value.dtype == np.int64
        return value.astype(np.int32) if is_default else value

    return type(result)(map(narrow, result)) if type(result) in (list, tuple) else narrow(result)


class _Narrowing(ast.NodeTransformer):
    def visit_Call(self, call):
        self.generic_visit(call)
        if isinstance(call.func, ast.Attribute) and call.func.attr in _CALLS:
            call.func, call.args = ast.Name("_narrowed", ast.Load()), [call.func, *call.args]
        return call


def compiled(source, path):
    tree = ast.fix_missing_locations(_Narrowing().visit(ast.parse(source, path)))
    return compile(tree, path, "exec", dont_inherit=True)


def pytest_addoption():
    """The earliest hook, and so before any import of Glade."""
    usual = SourceFileLoader.get_code

    def get_code(loader, name):
        if any(map(Path(loader.path).is_relative_to, _FOLDERS)):
            return compiled(loader.get_data(loader.path), loader.path)
        return usual(loader, name)

    builtins._narrowed, SourceFileLoader.get_code = _narrowed, get_code
