"""Find Cameras."""

from bpy.types import Context, Operator, Scene

from ... import scene as glade
from ...blender.typed import scene_of
from ...errors import InputError
from ...rebuild import tags
from ...rebuild.root import required_root
from ...rebuild.stepwise import Work
from ...systems.cameras.kept_views import find_and_keep
from .. import rebuilds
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
        if not (names := find_and_keep(open_glade(context))):
            raise InputError("No viewpoint has a clear view. Thin the trees, or draw a clearing.")
        return carry_out(self, context, _build(scene_of(context), names))


def _build(scene: Scene, names: list[str]) -> Work[Reports]:
    yield from rebuilds.rebuild_now.in_steps(scene)
    if scene.camera and tags.ID not in scene.camera:
        return [("INFO", f"Found {len(names)} cameras. Your own is still the active one")]
    scene.camera = glade.cameras(scene)[names[0]]
    return [("INFO", f"Found {len(names)} cameras, and made the best one active")]
