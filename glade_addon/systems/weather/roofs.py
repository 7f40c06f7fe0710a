"""What keeps rain and snow off: crowns, buildings, and the artist's still objects."""

import numpy as np
from bpy.types import Collection, Object

from ...blender.keys import animated_paths
from ...blender.typed import set_pixels
from ...geometry.digests import digest
from ...geometry.maths import Array
from ...rebuild import tags
from ...rebuild.object_digests import object_digest, root_digest
from ...rebuild.placement import TRANSFORM, glade_matrix, is_keyed, lineage, standing_trees
from ...rebuild.reads import Stage, fact
from ...rebuild.root import live_path
from ...rebuild.steps import step
from ...rebuild.surfaces import read_surfaces
from ..build import Build
from ..layers.standing import woody_copies
from ..look.variations import roof_image
from .roof_map import roof_map
from .settings import Weather

# On the root: the x, y and z of the map's corner, and its width.
FRAME = "glade_roof_frame"
_SOLID = ("MESH", "CURVE", "SURFACE", "FONT", "META")


@step("roofs", Stage.FINISH)
def build_roofs(build: Build) -> None:
    if not _roof_digest(build):
        return
    objects = _own_roofs(build)
    surfaces = read_surfaces(build.root, objects, build.scene.frame_current) if objects else []
    roofs = roof_map(_crowns(build), [surface.triangles for surface in surfaces])

    def paint() -> None:
        pixels = np.ones((*roofs.heights.shape, 4), np.float32)
        pixels[..., :3] = roofs.heights[..., None]
        image.source, image.use_generated_float = "GENERATED", True
        image.generated_height, image.generated_width = roofs.heights.shape
        set_pixels(image, pixels)
        image.pack()

    image = roof_image(build.ledger)
    build.ledger.write(image, "pixels", digest(roofs.heights), paint)
    frame = [*roofs.corner.tolist(), float(roofs.width)]
    if frame != list(build.root.get(FRAME, ())):
        build.root[FRAME] = frame
        build.root.update_tag()


@fact()
def _roof_digest(build: Build) -> str | None:
    """A digest of all that keeps rain off, or None if nothing can fall."""
    if not _has_drops(build):
        return None
    own = sorted(map(object_digest, _own_roofs(build)))
    return digest(_crowns(build), own, own and root_digest(build.root))


def _has_drops(build: Build) -> bool:
    return build.recipe[Weather].enabled and build.recipe[Weather].drops > 0


def _crowns(build: Build) -> Array:
    def foot(tree: Object) -> float:
        if is_keyed(tree) and tags.SEAT in tree:
            return tree[tags.SEAT][2]
        is_child = tree.parent == build.root
        return tree.location.z if is_child else glade_matrix(build.root, tree).translation.z

    trees, rows = standing_trees(build.scene)
    crowns = np.c_[rows[:, :2], np.round([foot(tree) for tree in trees], 3), rows[:, 3:]]
    shown = crowns[np.array([not tree.hide_render for tree in trees], bool)]
    # Objects come in any order, and a layer's copies always in the same.
    return np.vstack([shown[np.lexsort(shown.T)], woody_copies(build)[:, [0, 1, 5, 3, 4]]])


def _own_roofs(build: Build) -> list[Object]:
    """The artist's objects that keep rain off.

    A glade that is always dry has none, so that there no edit of the artist's costs a rebuild.
    """
    weather, keyed = build.recipe[Weather], animated_paths(build.root)
    paths = {live_path(key) for key in ("weather.rain", "weather.snowfall")}
    if not (weather.rain or weather.snowfall or paths & keyed):
        return []
    return own_solids(build)


def own_solids(build: Build) -> list[Object]:
    """The artist's objects that stand still and show in a render."""
    rendered = _rendered(build.scene.collection)
    return [obj for obj in build.scene.objects if _is_roof(obj, rendered, build.root)]


def _rendered(collection: Collection) -> set[Object]:
    below = (_rendered(child) for child in collection.children if not child.hide_render)
    return set(collection.objects).union(*below)


def _is_roof(obj: Object, rendered: set[Object], root: Object) -> bool:
    role = obj.get(tags.ROLE)
    if tags.ID in obj or role not in (None, "envelope") or obj not in rendered:
        return False
    is_seen = role or (not obj.hide_render and obj.visible_camera and not _is_volume(obj))
    is_still = not any(_moves(each) for each in lineage(obj) if each != root)
    return bool(is_seen and is_still and (obj.type in _SOLID or obj.instance_collection))


def _moves(obj: Object) -> bool:
    """Whether an object moves, in which case it would leave a dry spot where it once stood."""
    is_posed = any(modifier.type == "ARMATURE" for modifier in obj.modifiers)
    is_led = obj.constraints or (obj.type == "CURVE" and obj.children)
    is_animated = animated_paths(obj).intersection(TRANSFORM)
    return bool(is_posed or is_led or is_animated or obj.get(tags.ROLE) == "mount")


def _is_volume(obj: Object) -> bool:
    """Whether an object is a box of fog, with no surface."""
    trees = [slot.material and slot.material.node_tree for slot in obj.material_slots]
    ends = [tree and tree.get_output_node("EEVEE") for tree in trees]
    return bool(ends) and all(end and not end.inputs["Surface"].is_linked for end in ends)
