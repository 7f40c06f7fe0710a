"""glade.tscn: the glade, with a named node for each thing, path and route."""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ....geometry.maths import Array
from ...runtime import Level, Line, Thing
from .axes import y_up, y_up_matrices
from .earlier_names import EarlierNames

GROUPS = ("Buildings", "Bridges", "Creatures", "Objects", "Paths", "Routes")
# What Godot forbids in a node's name, and what no one could type in a path.
_UNFIT = re.compile(r'[.:@/"%\x00-\x1f]')
# Every layer but the first, which the land is on: an area would test itself against all of it.
_WATER_MASK = 2**32 - 2


def scene_text(level: Level, current: int, earlier: EarlierNames) -> str:
    """`current` is the sample of the things' paths at which the glade starts."""
    resources, nodes = [], []
    # By a thing's key, or a group's name.
    children: dict[str, list[Thing | Line]] = defaultdict(list)
    for thing in level.things:
        children[thing.parent or thing.group].append(thing)
    for line in level.lines:
        children[line.group].append(line)

    def add_children(key: str, parent: str, to_parent: Array) -> None:
        members = children[key]
        named = zip(_names(members, earlier), members, strict=True)
        for name, each in sorted(named, key=lambda pair: pair[0]):
            if isinstance(each, Line):
                resources.append(_curve(each.points, number := len(resources)))
                curve = f'SubResource("{number}")'
                nodes.append(_node(name, "Path3D", parent, each.key, curve=curve))
                continue
            place = each.path[min(current, len(each.path) - 1)]
            values = {
                "transform": _transform(to_parent @ place),
                "metadata/_glade_key": _quoted(each.key),
            }
            nodes.append(_node(name, "Node3D", parent, each.key, **values))
            add_children(each.key, f"{parent}/{name}", np.linalg.inv(place))

    for group in GROUPS:
        nodes.append(_node(group, "Node3D", ".", group))
        add_children(group, group, np.eye(4))
    return "\n".join(
        [
            "[gd_scene format=3]\n",
            '[ext_resource type="Script" path="scripts/glade.gd" id="script"]\n',
            *resources,
            '[node name="Glade" type="Node3D" groups=["navigation_mesh_source_group"]]',
            'script = ExtResource("script")\n',
            _node("Start", "Marker3D", ".", "start", transform=_transform(level.start)),
            _node("Water", "Area3D", ".", "water", collision_mask=str(_WATER_MASK)),
            *nodes,
        ]
    )


def thing_entries(things: Sequence[Thing]) -> dict[str, Any]:
    """By key: a thing's `slots`, and its `path` as rows of three axes and a place, with Y up."""
    return {
        each.key: {
            "slots": each.slots,
            "is_fixed": each.is_fixed,
            "path": y_up_matrices(each.path)[:, :3].swapaxes(1, 2).astype("<f4").tobytes(),
        }
        for each in things
    }


def _names(members: Sequence[Thing | Line], earlier: EarlierNames) -> Iterator[str]:
    """A name that the developer uses stays with its node, and no other node gets it."""
    fresh = list(zip((_number(each.key) for each in members), _fresh_names(members), strict=True))
    kept = {number: old for number, name in fresh if (old := earlier.kept(number, name))}
    taken = set(kept.values())
    for number, name in fresh:
        yield kept.get(number) or (f"{name} {number}" if name in taken else name)


def _fresh_names(members: Sequence[Thing | Line]) -> Iterator[str]:
    """Names that Godot takes. Where two would clash, each that was changed gets a number."""
    plain = [_UNFIT.sub("_", each.name).strip() or "_" for each in members]
    counts, given = Counter(plain), Counter(each.name for each in members)
    for name, each in zip(plain, members, strict=True):
        is_own = counts[name] == 1 or (name == each.name and given[name] == 1)
        yield name if is_own else f"{name} {_number(each.key)}"


def _number(key: str) -> int:
    return zlib.crc32(key.encode()) % (2**31 - 1) + 1


def _node(name: str, kind: str, parent: str, key: str, **values: str) -> str:
    """By its `unique_id`, Godot finds a node that was renamed for the scenes that add to it."""
    place = f"parent={_quoted(parent)} unique_id={_number(key)}"
    head = f'[node name={_quoted(name)} type="{kind}" {place}]\n'
    return head + "".join(f"{name} = {value}\n" for name, value in values.items())


def _curve(points: Array, number: int) -> str:
    is_new = np.r_[True, np.abs(np.diff(points, axis=0)).max(axis=1) > 2e-3]
    points = y_up(points[is_new])
    # Each point follows its two handles, which have no length.
    rows = _numbers(np.c_[np.zeros((len(points), 6)), points], 3)
    tilts = _numbers(np.zeros(len(points)), 0)
    return (
        f'[sub_resource type="Curve3D" id="{number}"]\n'
        f'_data = {{"points": PackedVector3Array({rows}), "tilts": PackedFloat32Array({tilts})}}\n'
        f"point_count = {len(points)}\n"
    )


def _transform(matrix: Array) -> str:
    turned = y_up_matrices(matrix)
    return f"Transform3D({_numbers(np.r_[turned[:3, :3].ravel(), turned[:3, 3]], 7)})"


def _numbers(values: Array, decimals: int) -> str:
    return ", ".join(f"{each:.9g}" for each in (values.round(decimals) + 0.0).ravel().tolist())


def _quoted(text: str) -> str:
    escaped = re.sub(r'[\\"\x00-\x1f]', lambda found: f"\\u{ord(found[0]):04x}", text)
    return f'"{escaped}"'
