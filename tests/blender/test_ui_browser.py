"""Open in Browser in the real interface, in a file that was never saved."""

from pathlib import Path

from sessions import check_session

SESSION = """
import json
import webbrowser
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import bpy

import glade
from glade.glade_addon.recipe import SECTIONS
from glade.glade_addon.ui import progress, rebuilds, served_page

bpy.context.preferences.view.show_splash = False
bpy.context.preferences.system.viewport_aa = "OFF"
glade.register()
fetch = build_opener(ProxyHandler({})).open
visits = []


class Browser(webbrowser.BaseBrowser):
    def open(self, url, *_):
        assert b"<canvas" in fetch(url).read()
        visits.append((url, json.load(fetch(f"{url}data/glade.json"))["timeline"]["start"]))
        return True


webbrowser.register("visitor", None, Browser(), preferred=True)


def press():
    with bpy.context.temp_override(window=bpy.context.window_manager.windows[0]):
        assert bpy.ops.glade.open_in_browser("INVOKE_DEFAULT") == {"FINISHED"}
    assert progress._jobs[0].progress.doing == "exporting the web page"
    yield from settle()


def session():
    settings = bpy.context.scene.glade
    for name in set(SECTIONS) - {"look", "timeline"}:
        getattr(settings, name).enabled = False
    bpy.ops.glade.create()
    yield from settle()
    yield from press()
    bpy.context.scene.frame_set(25)
    yield from press()
    assert visits == [(served_page.address(), 0), (served_page.address(), 1)]

    for stop in (bpy.ops.glade.stop_serving, glade.unregister):
        server, folder = served_page._server, served_page.export_folder()
        assert (folder / "web/index.html").is_file()
        stop()
        assert (served_page.address(), server.fileno(), folder.parent.exists()) == ("", -1, False)
        if stop is glade.unregister:
            glade.register()
        (folder := served_page.export_folder() / "web").mkdir(parents=True)
        (folder / "index.html").touch()
        served_page.serve()
    Path("served.txt").write_text(str(served_page.export_folder().parent))
"""


def test_the_page_is_served_anew_at_each_press_until_it_is_stopped(run_interface, tmp_path):
    check_session(run_interface, SESSION, size=(400, 300), cwd=tmp_path)
    assert not Path((tmp_path / "served.txt").read_text()).exists(), "Blender has quit"
