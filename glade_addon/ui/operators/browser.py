"""Open in Browser, and the button that stops it.

Nothing here reaches the internet, so it does not ask `bpy.app.online_access`.
"""

import webbrowser

import bpy
from bpy.types import Context, Operator

from ...blender.typed import present, scene_of
from ...export import export_glade
from ...rebuild.stepwise import Progress, Work, finished
from .. import progress, served_page
from ..progress import Reports
from .base import Status, reporting
from .export import bring_up_to_date

_DOING = "exporting the web page"


class GLADE_OT_open_in_browser(Operator):
    bl_idname = "glade.open_in_browser"
    bl_label = "Open in Browser"
    bl_description = "Export the web page and show it in your browser, on this computer only"

    @reporting
    def execute(self, context: Context) -> Status:
        bring_up_to_date(context)
        work = _export_and_open(scene_of(context).session_uid)
        if self.options.is_invoke and not bpy.app.background:
            progress.start(work, can_stop=False, doing=_DOING)
        else:
            for kind, text in finished(work):
                self.report({kind}, text)  # pyright: ignore[reportArgumentType]
        return {"FINISHED"}


class GLADE_OT_stop_serving(Operator):
    bl_idname = "glade.stop_serving"
    bl_label = "Stop Serving"
    bl_description = "Stop serving the web page, and delete its temporary files"

    @reporting
    def execute(self, context: Context) -> Status:
        served_page.stop()
        return {"FINISHED"}


def _export_and_open(scene_uid: int) -> Work[Reports]:
    scene = next(scene for scene in bpy.data.scenes if scene.session_uid == scene_uid)
    # An export cannot pause for a redraw, so the pointer does the counting.
    manager = present(bpy.context.window_manager)
    manager.progress_begin(0, 1)
    try:
        folder = served_page.export_folder()
        summary = export_glade(scene, folder, targets=["web"], advance=manager.progress_update)
    finally:
        manager.progress_end()
    served_page.serve()
    yield Progress(1, "opening the browser")
    address, notes = served_page.address(), [("WARNING", note) for note in summary.notes]
    if not webbrowser.open(address):
        return [*notes, ("WARNING", f"No browser could be started. Open {address} in yours")]
    if notes:
        return [*notes, ("WARNING", f"Serving {address}. Click here to see what differs")]
    return [("INFO", f"Serving {address}")]
