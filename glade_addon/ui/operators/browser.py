"""Open in Browser, and the button that stops it.

Nothing here reaches the internet, so it does not ask `bpy.app.online_access`.
"""

import webbrowser

from bpy.types import Context, Operator, Scene

from ...blender.typed import scene_of
from ...export import export_glade
from ...rebuild.stepwise import Progress, Work
from .. import progress, served_page
from ..progress import Reports
from .base import Status, reporting
from .export import bring_up_to_date, run_export

_DOING = "exporting the web page"


class GLADE_OT_open_in_browser(Operator):
    bl_idname = "glade.open_in_browser"
    bl_label = "Open in Browser"
    bl_description = "Export the web page and show it in your browser, on this computer only"

    @reporting
    def execute(self, context: Context) -> Status:
        bring_up_to_date(context)
        return run_export(self, _export_and_open(scene_of(context)), _DOING)


class GLADE_OT_stop_serving(Operator):
    bl_idname = "glade.stop_serving"
    bl_label = "Stop Serving"
    bl_description = "Stop serving the web page, and delete its temporary files"

    @reporting
    def execute(self, context: Context) -> Status:
        served_page.stop()
        return {"FINISHED"}


def _export_and_open(scene: Scene) -> Work[Reports]:
    with progress.counting() as advance:
        summary = export_glade(scene, served_page.export_folder(), targets=["web"], advance=advance)
    served_page.serve()
    yield Progress(1, "opening the browser")
    address, notes = served_page.address(), [("WARNING", note) for note in summary.notes]
    if not webbrowser.open(address):
        return [*notes, ("WARNING", f"No browser could be started. Open {address} in yours")]
    if notes:
        return [*notes, ("WARNING", f"Serving {address}. Click here to see what differs")]
    return [("INFO", f"Serving {address}")]
