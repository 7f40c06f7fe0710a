"""Find Cameras."""

from bpy.types import Context, Operator, Scene, Space

from ... import scene as glade
from ...blender.typed import scene_of
from ...errors import InputError
from ...rebuild import tags
from ...rebuild.root import required_root
from ...rebuild.stepwise import Work
from ...systems.cameras.kept_views import find_and_keep
from .. import rebuilds, viewport
from ..progress import Reports
from .base import Status, carry_out, open_glade, reporting


class GLADE_OT_find_cameras(Operator):
    bl_idname = "glade.find_cameras"
    bl_label = "Find Cameras"
    bl_description = (
        "Add cameras at the best views of the place as it is now. Cameras that you have added or "
        "changed stay as they are"
    )
    bl_options = {"REGISTER", "UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        required_root(scene_of(context))
        open_glade(context)
        return carry_out(self, context, _find(scene_of(context), context.space_data))


def _find(scene: Scene, view: Space | None) -> Work[Reports]:
    if not (names := find_and_keep(glade.open_build(scene))):
        raise InputError("No viewpoint has a clear view. Thin the trees, or draw a clearing.")
    yield from rebuilds.rebuild_now.in_steps(scene)
    if scene.camera and tags.ID not in scene.camera:
        return [("INFO", f"Found {len(names)} cameras. Your own is still the active one")]
    scene.camera = glade.cameras(scene)[names[0]]
    viewport.look_through_camera(view)
    return [("INFO", f"Found {len(names)} cameras, and made the best one active")]
