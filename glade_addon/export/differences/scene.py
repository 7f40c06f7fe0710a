"""Settings of the scene that change a render and no export."""

from collections.abc import Iterator

from bpy.types import Node, Scene

from ...blender.compat import compositor
from ...blender.typed import present
from ...rebuild import tags
from ..sampling.snapshot import Snapshot

_PLUMBING = ("R_LAYERS", "COMPOSITE", "GROUP_OUTPUT", "GROUP_INPUT", "VIEWER", "REROUTE", "FRAME")


def note_scene(snapshot: Snapshot) -> None:
    scene = snapshot.scene
    if left_out := list(_left_out(scene)):
        snapshot.note(f"Of the scene's settings, these are left out: {', '.join(left_out)}.", scene)
    cut_to = {marker.camera for marker in scene.timeline_markers if marker.camera}
    if len(cut_to) > 1:
        snapshot.note("Markers cut between these cameras, but an export keeps to one.", *cut_to)


def _left_out(scene: Scene) -> Iterator[str]:
    view, render, tree = present(scene.view_settings), scene.render, compositor(scene)
    sky = scene.world and scene.world.node_tree and scene.world.node_tree.get_output_node("EEVEE")
    is_graded = view.look != "None" or view.exposure or view.gamma != 1
    settings = {
        f"the view transform {view.view_transform}": view.view_transform != "Standard",
        "colour grading": is_graded or view.use_curve_mapping or view.use_white_balance,
        "compositor nodes": tree and render.use_compositing and any(map(_is_effect, tree.nodes)),
        "motion blur": render.use_motion_blur,
        "Simplify": render.use_simplify,
        "Freestyle": render.use_freestyle,
        "the transparent film": render.film_transparent,
        "the world's volume": sky and sky.inputs["Volume"].is_linked,
        "the material override": scene.view_layers[0].material_override,
        "all view layers but the first": any(layer.use for layer in scene.view_layers[1:]),
    }
    return (name for name, is_set in settings.items() if is_set)


def _is_effect(node: Node) -> bool:
    group = getattr(node, "node_tree", None)
    is_bloom = node.type == "GROUP" and group and group.get(tags.KEY) == "bloom"
    return not (node.mute or is_bloom or node.type in _PLUMBING)
