"""The soft shadow where a creature touches the ground, which shows even when no lamp casts one."""

from collections.abc import Sequence

import numpy as np
from bpy.types import Object

from ...geometry.maths import lifted, polar, turns
from ...geometry.mesh import Mesh, joined
from ...rebuild import tags
from ...rebuild.drivers import Driver, controls_of
from ..build import CAMERA_ONLY, Build, Place
from .mounts import mount_on

# A patch of shadow: x, y, half width and half length.
Patch = tuple[float, float, float, float]
RIM = 10


def build_contact_shadow(
    build: Build, root: Object, name: str, patches: Sequence[Patch], place: Place, strength: str
) -> None:
    """Lay patches of shadow under a motion root. `strength` is a formula of its controls."""
    if mount_on(build, root):
        return
    key, name = f"{root[tags.KEY]}/contact", f"{name} Contact Shadow"
    shape = joined([_patch(*each) for each in patches])
    mesh = build.mesh(key, name, shape, build.library.material("contact_shadow"))
    folder = build.folder("Creatures")
    shadow = build.object(
        key, name, "contact_shadow", folder, mesh, parent=root, place=place, seen_by=CAMERA_ONLY
    )
    alpha = Driver(f"clamp({strength})", controls_of(root, strength))
    build.drive(shadow, {"color": [None, None, None, alpha]})


def _patch(x: float, y: float, wide: float, long: float) -> Mesh:
    rim = np.arange(RIM)
    points = np.vstack([polar(turns(RIM)) * (wide, long), (0, 0)]) + (x, y)
    fan = np.stack([rim, (rim + 1) % RIM, np.full(RIM, RIM)], axis=-1)
    return Mesh(lifted(points, 0), [fan], {"radius": np.r_[np.ones(RIM), 0]})
