"""Trees and flowers that the artist plants. Each is theirs, and remembers its design."""

import bpy
from bpy.types import Collection, Object, Scene

from ..rebuild import tags
from ..rebuild.placement import TREES, attach, with_roles
from ..rebuild.reads import Stage, fact
from ..rebuild.steps import step
from ..recipe.designs import Design, TreeDesign
from ..systems.authored import link
from ..systems.build import CAMERA_ONLY, Build, Place
from ..systems.flowers.shapes import flower, tinted
from ..systems.paint.designs import design_key, design_of, remember_design
from ..systems.seasons.plants import seasonal_flower
from ..systems.trees.design import design_tree
from ..systems.trees.parts import build_design
from ..systems.trees.species import designed

SYSTEM = "planted"
# Where a planted tree's design stands, below the rows of generated designs.
DESIGN_STAND = (0.0, -30.0, 25.0)


def planted(scene: Scene) -> list[Object]:
    return [obj for obj in with_roles(scene, *TREES, "plant") if tags.DESIGN in obj]


@fact()
def _designs_in_use(build: Build) -> list[Design]:
    found = {design_of(obj) for obj in planted(build.scene) if obj.instance_collection}
    return sorted(found, key=repr)


@step(SYSTEM, Stage.TREES)
def build_planted(build: Build) -> None:
    """Keep the designs in use up to date."""
    for design in _designs_in_use(build):
        _collection(build, design)


def plant(build: Build, name: str, place: Place, surface: Object | None) -> Object:
    """Add an instance on the artist's `surface`, or with None on the glade's ground."""
    obj = bpy.data.objects.new(name, None)
    obj.instance_type, obj.empty_display_size = "COLLECTION", 0.3
    obj.location, obj.rotation_euler, obj.scale = place.location, place.rotation, [place.scale] * 3
    obj[tags.SEAT] = obj.location[:]
    attach(obj, surface or build.root, build.root)
    build.folder("Planted").objects.link(obj)
    return obj


def give_design(build: Build, obj: Object, design: Design) -> None:
    with build.ledger.working_for(SYSTEM):
        obj.instance_type, obj.instance_collection = "COLLECTION", _collection(build, design)
    remember_design(obj, design)
    if isinstance(design, TreeDesign):
        obj[tags.ROLE] = "bush" if design.species == "bush" else "tree"
        obj[tags.EXTENT] = designed(design).extent
    else:
        obj[tags.ROLE] = "plant"


def _collection(build: Build, design: Design) -> Collection:
    name = f"Planted {design_key(design)}"
    if isinstance(design, TreeDesign):
        species = designed(design)
        return build_design(
            build, name, design_tree(design.variant, "planted", species), DESIGN_STAND
        )
    key, pictured = f"design/{name.lower()}", bool(link(build, "petal_image"))
    shape = seasonal_flower(build.recipe, tinted(flower(design, pictured), design), design.kind)
    mesh = build.mesh(key, name, shape, build.library.material("flowers"))
    collection = build.design(key, f"Glade {name}")
    build.object(key, name, "flower", collection, mesh, seen_by=CAMERA_ONLY)
    return collection
