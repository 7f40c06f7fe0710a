"""Keeps the viewport's shadows in step with plants that sway in their materials.

EEVEE keeps a shadow until a caster that could touch it has moved. So one caster, which has no size
but claims to reach everywhere, counts as moved on every frame.
"""

import numpy as np

from ...geometry.mesh import Mesh
from ...rebuild.drivers import Driver
from ...rebuild.placement import TREES, with_roles
from ...rebuild.reads import Stage, fact
from ...rebuild.steps import step
from ..build import VIEWPORT_SHADOW, Build


@fact()
def has_swaying_casters(build: Build) -> bool:
    return any(with_roles(build.scene, *TREES, "plant", "canopy"))


@step("moving shadows", Stage.FINISH)
def build_moving_shadows(build: Build) -> None:
    if not has_swaying_casters(build):
        return
    key, name = "shadow_refresher", "Shadow Refresher"
    speck = Mesh(np.zeros((3, 3)), [np.array([[0, 1, 2]])])
    mesh = build.mesh(key, name, speck, build.library.material(key))
    obj = build.object(key, name, key, build.folder("Trees"), mesh, seen_by=VIEWPORT_SHADOW)
    build.drive(obj, {"location": [Driver("0 * frame")]})
