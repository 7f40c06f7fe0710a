"""Adjust Last Operation and Reload Scripts, on the enabled extension in the real interface."""

from sessions import check_session

SESSION = """
import importlib

import addon_utils
import bpy

NAME = "bl_ext.user_default.glade"
bpy.context.preferences.view.show_splash = False
addon_utils.enable(NAME, default_set=True)
rebuilds = importlib.import_module(f"{NAME}.glade_addon.ui.rebuilds")
recipe = importlib.import_module(f"{NAME}.glade_addon.recipe")
window = bpy.context.window
area = next(area for area in window.screen.areas if area.type == "VIEW_3D")
area.ui_type = "CONSOLE"  # Without a GPU, drawing the glade would take most of the time.


def run(operator, **properties):
    with bpy.context.temp_override(window=window, area=area, region=area.regions[-1]):
        assert operator("EXEC_DEFAULT", True, **properties) == {"FINISHED"}


def adjust(**properties):
    for name, value in properties.items():
        setattr(bpy.context.window_manager.operators[-1].properties, name, value)
    with bpy.context.temp_override(window=window, area=area, region=area.regions[-1]):
        bpy.ops.ed.undo_redo()
    yield from settle()


def hooks():
    lists = [each for each in bpy.app.handlers if isinstance(each, list)]
    return sum(hook.__module__.startswith(NAME) for each in lists for hook in each)


def session():
    settings = bpy.context.scene.glade
    for section in recipe.SECTIONS:
        getattr(settings, section).enabled = section == "terrain"
    settings.terrain.resolution = 17
    run(bpy.ops.glade.create, preset="summer_day")
    yield from settle()

    run(bpy.ops.glade.make_species, kind="prop", count=2)
    yield from settle()
    yield from adjust(count=5)
    assert len(with_role("plant")) == 5
    assert sum("glade_species" in each for each in bpy.data.collections) == 1

    # Its rebuild comes later, as an undo step of its own.
    with_role("plant")[0].select_set(True)
    bpy.context.scene.objects["Cube"].select_set(False)
    plant = with_role("plant")[0].name
    bpy.ops.ed.undo_push()
    run(bpy.ops.transform.translate, value=(3, 0, 0))
    yield from settle()
    moved = bpy.data.objects[plant].location.copy()
    yield from adjust(value=(9, 0, 0))
    after = bpy.data.objects[plant]
    assert abs(after.location.x - moved.x - 6) < 1e-3, (after.location, moved)
    assert abs(after["glade_seat"][0] - after.location.x) < 1e-3, "it was put on the ground again"

    before, height = hooks(), with_role("terrain")[0].data.vertices[0].co.z
    bpy.context.scene.glade.seed = 2
    bpy.ops.script.reload()
    yield from settle()
    yield from settle()
    assert hooks() == before > 0
    assert with_role("terrain")[0].data.vertices[0].co.z != height, "the waiting change was built"
    run(bpy.ops.glade.remove)
    assert not with_role("root")
"""


def test_operators_are_adjusted_and_scripts_reloaded(run_interface, repository, tmp_path):
    folder = tmp_path / "extensions" / "user_default"
    folder.mkdir(parents=True)
    (folder / "glade").symlink_to(repository)
    check_session(run_interface, SESSION, (400, 300), profile=tmp_path)
