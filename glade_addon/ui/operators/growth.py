"""Create, Rebuild, Remove and New Scene."""
# pyright: reportInvalidTypeForm=false

import random
from typing import Any

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Operator, Scene, SpaceView3D

from ... import scene as glade
from ...blender.typed import present, scene_of
from ...rebuild.root import required_root
from ...rebuild.stepwise import Work
from ...recipe import Recipe
from ...scene.glade import read_again
from ...scene.startup_objects import hide_startup_objects
from ...systems.terrain.heightmaps import heightmap_note
from .. import outliner, rebuilds, values, viewport
from ..progress import Reports
from ..roots import root_of
from .base import Status, carry_out, end_with_rebuild, enter_object_mode, prepare_change, reporting

# The dice roll only seeds that are short enough to remember.
_DICE_SEEDS = range(1, 10_000)
# What the scenes of one film must share.
_FILM_FORMAT = ("fps", "fps_base", "resolution_x", "resolution_y", "resolution_percentage")


class GLADE_OT_create(Operator):
    bl_idname = "glade.create"
    bl_label = "Create Glade"
    bl_description = "Grow a glade in this scene, beside whatever it already holds"
    bl_options = {"REGISTER", "UNDO"}

    preset: StringProperty(
        name="Preset",
        description="A preset's name. Without one, the preset that the Glade tab shows",
        options={"HIDDEN", "SKIP_SAVE"},
    )
    # The panel's ticks. A script changes neither its objects nor its view unless it asks.
    hide_startup: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})
    show_land: BoolProperty(options={"HIDDEN", "SKIP_SAVE"})

    @reporting
    def execute(self, context: Context) -> Status:
        scene = scene_of(context)
        recipe = values.chosen_recipe(scene, self.preset)
        prepare_change(context)
        view = viewport.find_view(context) if self.show_land else None
        return carry_out(self, context, _create(scene, recipe, self.hide_startup, view))


def _create(
    scene: Scene, recipe: Recipe, hide_startup: bool, view: SpaceView3D | None
) -> Work[Reports]:
    is_new = root_of(scene) is None
    yield from glade.create.in_steps(scene, recipe, values.allowed_scene_settings(scene, recipe))
    if is_new:
        outliner.fold("Glade")
    values.forget_choices(scene)
    if hide_startup:
        hide_startup_objects(scene)
    if view:
        viewport.show_overview(view, scene)
        viewport.suit_solid_shading(view)
    return ()


class GLADE_OT_new_scene(Operator):
    bl_idname = "glade.new_scene"
    bl_label = "New Scene"
    bl_description = (
        "Start another place in this file, with the same frame rate and picture size. "
        "Blender's Scene menu, at the top right, takes you back to this one"
    )
    bl_options = {"UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        enter_object_mode(context)
        last, scene = scene_of(context), bpy.data.scenes.new(f"Place {len(bpy.data.scenes) + 1}")
        for name in _FILM_FORMAT:
            setattr(scene.render, name, getattr(last.render, name))
        present(context.window).scene = scene
        return {"FINISHED"}


class GLADE_OT_rebuild(Operator):
    bl_idname = "glade.rebuild"
    bl_label = "Rebuild Glade"
    bl_description = "Bring the glade up to date with its settings now. Your edits are kept"
    bl_options = {"REGISTER", "UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        required_root(scene_of(context))
        prepare_change(context)
        return carry_out(self, context, _rebuild(scene_of(context)))


def _rebuild(scene: Scene) -> Work[Reports]:
    read_again(scene)
    systems = yield from rebuilds.rebuild_now.in_steps(scene)
    reports = [("INFO", f"Rebuilt {', '.join(systems)}" if systems else "Already up to date")]
    if "terrain" in systems and (note := heightmap_note(required_root(scene))):
        reports.append(("INFO", f"Height map: {note}"))
    return reports


class GLADE_OT_random_seed(Operator):
    bl_idname = "glade.random_seed"
    bl_label = "Random Seed"
    bl_description = "Roll a new seed, for a different glade with the same settings"
    bl_options = {"REGISTER", "UNDO"}

    @reporting
    def execute(self, context: Context) -> Status:
        scene = scene_of(context)
        prepare_change(context)
        current = values.read(scene, "seed")
        values.write(scene, "seed", random.choice([n for n in _DICE_SEEDS if n != current]))
        return end_with_rebuild(self, context) if root_of(scene) else {"FINISHED"}


class GLADE_OT_remove(Operator):
    bl_idname = "glade.remove"
    bl_label = "Remove Glade"
    bl_description = "Delete the glade and give the scene its settings back. What you made stays"
    bl_options = {"REGISTER", "UNDO"}

    def invoke(self, context: Any, event: Any) -> Status:
        return context.window_manager.invoke_confirm(
            self,
            event,
            title="Remove the glade? What you painted and planted stays",
            confirm_text="Remove",
        )

    @reporting
    def execute(self, context: Context) -> Status:
        prepare_change(context)
        glade.remove(scene_of(context))
        return {"FINISHED"}
