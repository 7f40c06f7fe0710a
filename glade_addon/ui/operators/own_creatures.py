"""Use My Model: the artist's own dragon or fairy."""
# pyright: reportInvalidTypeForm=false

from typing import Any

import bpy
from bpy import props
from bpy.types import Context, Event, Object, Operator

from ... import scene as glade
from ...blender.typed import present, scene_of, view_layer_of
from ...errors import InputError
from ...rebuild.root import required_root
from ...systems.creatures import mounts
from ...systems.creatures.routes.cast import creature_key
from .base import Status, end_with_rebuild, prepare_change, reporting, selected

_CREATURE: Any = {"name": "Creature", "items": [("dragon", "Dragon", ""), ("fairy", "Fairy", "")]}
_FAIRY: Any = {
    "name": "Fairy",
    "description": "Which fairy, if there are several",
    "default": 1,
    "min": 1,
}
_DRAGON: Any = _FAIRY | {"name": "Dragon", "description": "Which dragon, if there are several"}
_BONES = ("left_wing", "right_wing", "left_tip", "right_tip")
_PHASES = {"circling": "Circle", "diving": "Dive", "resting": "Rest", "leaving": "Take-off"}
# By creature and by option, the named actions that only a route plays.
_ON_ROUTES = {
    "dragon": {
        "gliding": "glide",
        "landing": "land",
        "looking": "look",
        "roaring": "roar",
        "sleeping": "sleep",
    },
    "fairy": {
        "hovering": "hover",
        "landing": "land",
        "sitting": "sit",
        "waving": "wave",
        "casting": "cast",
    },
}


def _bone(name: str) -> object:
    description = "A bone for Glade to flap. A tip follows its wing a little later"
    return props.StringProperty(name=name, description=description, options={"SKIP_SAVE"})


def _action(name: str) -> object:
    description = "The action to play in this phase. If empty, the previous one continues"
    return props.StringProperty(name=name, description=description, options={"SKIP_SAVE"})


def _motion_root(context: Context, creature: str, number: int) -> Object:
    required_root(scene_of(context))
    prepare_change(context)
    key = creature_key(creature, number)
    if not (found := glade.open_build(scene_of(context)).made(key)):
        raise InputError(f"The glade has no such {creature}. Tick its section, or raise its count.")
    return found


class GLADE_OT_use_my_model(Operator):
    bl_idname = "glade.use_my_model"
    bl_label = "Use My Model"
    bl_description = "Fly the selected rig or mesh in place of Glade's model"
    bl_options = {"REGISTER", "UNDO"}

    creature: props.EnumProperty(**_CREATURE)
    fairy: props.IntProperty(**_FAIRY)
    dragon: props.IntProperty(**_DRAGON)
    forward: props.EnumProperty(
        name="Forward",
        description="The world's axis along which the model looks now",
        items=[(axis, axis, "") for axis in mounts.FORWARD],
    )
    scale: props.FloatProperty(
        name="Scale", description="Multiplies the model's size", default=1, min=1e-4, max=1e4
    )
    foot: props.FloatProperty(
        name="Foot Offset", description="How far its origin is above its feet", unit="LENGTH"
    )
    left_wing: _bone("Left Wing")
    right_wing: _bone("Right Wing")
    left_tip: _bone("Left Tip")
    right_tip: _bone("Right Tip")
    circling: _action("Flying")
    diving: _action("Diving")
    resting: _action("Resting")
    leaving: _action("Taking Off")
    gliding: _action("Gliding")
    hovering: _action("Hovering")
    landing: _action("Landing")
    sitting: _action("Sitting")
    looking: _action("Looking About")
    roaring: _action("Roaring")
    sleeping: _action("Sleeping")
    waving: _action("Waving")
    casting: _action("Casting")

    @reporting
    def invoke(self, context: Context, event: Event) -> Status:
        _model(context)
        return context.window_manager.invoke_props_dialog(self)

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        layout.use_property_split = True
        for name in ("creature", self.creature, "forward", "scale", "foot"):
            layout.prop(self, name)
        active = view_layer_of(context).objects.active
        if rig := active and mounts.rig_of(mounts.whole_model(active)):
            layout.label(text="Beat these bones:")
            for name in _BONES:
                layout.prop_search(self, name, rig.data, "bones")
        layout.label(text="Or play these actions:")
        scheduled = [*_PHASES] if self.creature == "dragon" else ["circling"]
        for name in scheduled:
            layout.prop_search(self, name, bpy.data, "actions")
        layout.label(text="And on a route:")
        for name in _PHASES | _ON_ROUTES[self.creature]:
            if name not in (*scheduled, "diving"):
                layout.prop_search(self, name, bpy.data, "actions")

    @reporting
    def execute(self, context: Context) -> Status:
        motion_root = _motion_root(context, self.creature, getattr(self, self.creature))
        model, options = _model(context), (_PHASES | _ON_ROUTES[self.creature]).items()
        names = {phase: getattr(self, name) for name, phase in options if getattr(self, name)}
        if unknown := [name for name in names.values() if name not in bpy.data.actions]:
            raise InputError(f"This file has no action {unknown[0]!r}.")
        actions = {phase: bpy.data.actions[name] for phase, name in names.items()}
        bones = tuple(dict.fromkeys(getattr(self, name) for name in _BONES if getattr(self, name)))
        fitting = mounts.Fitting(self.forward, self.scale, self.foot, bones, actions)
        mounts.mount_model(motion_root, model, fitting)
        return end_with_rebuild(self, context)


def _model(context: Context) -> Object:
    if not (chosen := selected(context)):
        raise InputError("Select your rig or mesh first.")
    return mounts.whole_model(chosen[0])


class GLADE_OT_release_model(Operator):
    bl_idname = "glade.release_model"
    bl_label = "Release My Model"
    bl_description = "Give your model back as it was, and fly Glade's own again"
    bl_options = {"REGISTER", "UNDO"}

    name: props.StringProperty(description="Its mount's name. Without one, all", options={"HIDDEN"})

    @reporting
    def execute(self, context: Context) -> Status:
        required_root(scene_of(context))
        prepare_change(context)
        for mount in [m for m in mounts.mounts(scene_of(context)) if self.name in ("", m.name)]:
            mounts.dismount(mount)
        return end_with_rebuild(self, context)
