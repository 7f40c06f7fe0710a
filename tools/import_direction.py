"""Checks that imports run one way between the project's parts."""

import ast
from collections.abc import Iterator
from pathlib import Path

# A part may import the parts on later lines, but not its neighbours on the same line.
ORDER = (
    ("glade_addon.ui", "glade_addon.cli"),
    ("glade_addon.export", "glade_addon.render", "glade_addon.asset_library"),
    ("glade_addon.scene",),
    ("glade_addon.authoring",),
    ("glade_addon.systems",),
    ("glade_addon.rebuild",),
    ("node_groups", "glade_addon.place"),
    ("glade_addon.blender", "glade_addon.recipe"),
    ("glade_addon.geometry",),
    ("glade_addon.files",),
    ("glade_addon.errors",),
)
# These import no other part, and no other part imports them.
STANDALONE = ("launcher", "glade_player")
WITHOUT_BLENDER = (
    "glade_addon.geometry",
    "glade_addon.place",
    "glade_addon.recipe",
    "glade_addon.files",
    "glade_addon.errors",
    *STANDALONE,
)
NEED_BLENDER = ("bpy", "bpy_extras", "bmesh", "mathutils", "gpu", "gpu_extras", "blf", "imbuf")

_DEPTH = {part: depth for depth, line in enumerate(ORDER) for part in line}
_SOURCE_FOLDERS = ("glade_addon", "node_groups", *STANDALONE)


def violations(repository: Path) -> list[str]:
    """One line for each import that breaks a rule, starting with its file and line number."""
    found = []
    for folder in _SOURCE_FOLDERS:
        for path in sorted((repository / folder).rglob("*.py")):
            relative = path.relative_to(repository)
            found += _check_file(relative, ast.parse(path.read_bytes(), relative))
    return [*dict.fromkeys(found), *_impure_systems(repository)]


def _impure_systems(repository: Path) -> Iterator[str]:
    """A system's settings and shapes may not need Blender, even through what they import."""
    for path in sorted((repository / "glade_addon/systems").rglob("*.py")):
        if path.stem in ("settings", "shapes") and (needy := _needing_blender(path, set())):
            culprit = needy.relative_to(repository)
            yield f"{path.relative_to(repository)}:1: must not need Blender, as {culprit} does"


def _needing_blender(path: Path, seen: set[Path]) -> Path | None:
    """The first file, from this one on through its imports, that imports Blender's modules."""
    if path in seen or not path.is_file():
        return None
    seen.add(path)
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for module in (base, *(base / alias.name for alias in node.names)):
                if needy := _needing_blender(module.with_suffix(".py"), seen):
                    return needy
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names = [getattr(node, "module", None) or alias.name for alias in node.names]
            if any(name.partition(".")[0] in NEED_BLENDER for name in names):
                return path
    return None


def _check_file(path: Path, tree: ast.Module) -> Iterator[str]:
    part = _part_of(".".join(path.with_suffix("").parts))
    if part is None and path != Path("glade_addon/__init__.py"):
        yield f"{path}:1: has no place in the order in tools/import_direction.py"
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for problem in _problems(part, node, package=path.parent.parts):
                yield f"{path}:{node.lineno}: {problem}"


def _problems(
    part: str | None, node: ast.Import | ast.ImportFrom, package: tuple[str, ...]
) -> Iterator[str]:
    names = [alias.name for alias in node.names]
    if isinstance(node, ast.Import):
        yield from (problem for name in names if (problem := _absolute_problem(part, name)))
    elif node.level == 0:
        if problem := _absolute_problem(part, node.module or ""):
            yield problem
    elif node.level > len(package) + 1:
        yield "imports from above the repository"
    else:
        base = [*package[: len(package) + 1 - node.level], *filter(None, [node.module])]
        for name in names:
            module = ".".join([*base, name])
            if not _may_import(part, _part_of(module)):
                yield f"{part or 'glade_addon'} must not import {_part_of(module) or module}"


def _absolute_problem(part: str | None, module: str) -> str | None:
    top = module.partition(".")[0]
    if top in ("glade", *_SOURCE_FOLDERS):
        return f"the import of {module} must be relative"
    if top in NEED_BLENDER and (part is None or part in WITHOUT_BLENDER):
        return f"{part or 'glade_addon'} must not import {top}"
    return None


def _may_import(part: str | None, imported: str | None) -> bool:
    if part == imported or (part, imported) == (None, "glade_addon.systems"):
        return True
    if part not in _DEPTH or imported not in _DEPTH:
        return False
    if part in WITHOUT_BLENDER and imported not in WITHOUT_BLENDER:
        return False
    return _DEPTH[imported] > _DEPTH[part]


def _part_of(module: str) -> str | None:
    parts = (*_DEPTH, *STANDALONE)
    return next((part for part in parts if f"{module}.".startswith(f"{part}.")), None)


if __name__ == "__main__":
    lines = violations(Path(__file__).resolve().parent.parent)
    print("\n".join(lines) or "Imports run one way.")
    raise SystemExit(bool(lines))
