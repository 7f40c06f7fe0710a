"""An artist works on a tiny glade at random, and after each step nothing of theirs is harmed.

GLADE_TEST_MINUTES goes on with new seeds for that long.
"""

import itertools
import os
import time
from contextlib import suppress

import bpy
import numpy as np
import pytest
from artist import (
    _no_traceback,  # noqa: F401
    _registered,  # noqa: F401
    add_box,
    add_plane,
    drawn,
    reopened,
    select,
    stroke,
)
from glades import drawn_height, empty_scene, with_role
from hypothesis import Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test
from studio import TINY, census, create, part, root, shapes

from glade.glade_addon import scene as glade
from glade.glade_addon.recipe import presets

# By section, the roles that it draws.
ROLES = {
    "terrain": ("terrain", "hills"),
    "trees": ("tree", "bush"),
    "grass": ("grass",),
    "flowers": ("flowers",),
    "pond": ("pond", "mirror", "stones", "reeds", "lilies"),
    "windmill": ("windmill", "sails"),
    "dragon": ("dragon", "landing"),
    "sky": ("sun", "moon"),
}
SETTINGS = {
    "seed": (1, 2, 3),
    "terrain.relief": (0.5, 1.6, 5.0),
    "terrain.size": (40.0, 50.0),
    "terrain.resolution": (17, 21),
    "trees.count": (0, 1, 3),
    "trees.size": (0.8, 1.0),
    "grass.blades": (0, 120, 400),
    "grass.bend": (0.2, 0.9),
    "pond.size": (0.8, 1.2),
    "pond.stones": (0, 2),
    "windmill.size": (1.0, 1.5),
    "timeline.cameras": (False, True),
    "look.meadow": ("#66b24d", "#508040"),
}


def new_collection(obj, moves):
    collection = bpy.data.collections.new("Mine")
    bpy.context.scene.collection.children.link(collection)
    for earlier in obj.users_collection if moves else ():
        earlier.objects.unlink(obj)
    collection.objects.link(obj)
    return collection.name


def in_collection(name):
    def check(obj):
        is_parked = "glade_parked" in obj
        homes = obj["glade_parked"].values() if is_parked else obj.users_collection
        return bpy.data.collections[name] in homes

    return check


def setting(path, value):
    def edit(obj):
        setattr(obj, path, value)
        return holding(obj, lambda again: np.ravel(getattr(again, path)).tolist())

    return edit


def holding(obj, read):
    """A check that the object still gives what `read` gives now."""
    expected = read(obj)
    return lambda again: read(again) == expected


def move(obj):
    obj.location.x += 1.5
    # Under a parent of the artist's, dropping to the ground may change any axis.
    return holding(obj, lambda again: again.parent == root() and again.location.xy[:])


def key_colour(obj):
    obj.keyframe_insert("pass_index", frame=7)
    action = obj.animation_data.action.name
    return lambda again: again.animation_data.action.name == action


def add_track(obj):
    obj.animation_data_create().nla_tracks.new().name = "Mine"
    return lambda again: "Mine" in again.animation_data.nla_tracks


def add_property(obj):
    obj["lod"] = 2
    return lambda again: again.get("lod") == 2


def add_constraint(obj):
    obj.constraints.new("LIMIT_SCALE").name = "Mine"
    return lambda again: "Mine" in again.constraints


def add_modifier(obj):
    obj.modifiers.new("Mine", "WEIGHTED_NORMAL")
    return lambda again: "Mine" in again.modifiers


def add_group(obj):
    obj.vertex_groups.new(name="Mine").add([0], 0.5, "REPLACE")
    return holding(obj, lambda again: again.vertex_groups["Mine"].weight(0))


def add_attribute(obj):
    if "mine" not in obj.data.attributes:
        obj.data.attributes.new("mine", "FLOAT", "POINT").data[0].value = 7
    return lambda again: again.data.attributes["mine"].data[0].value == 7


def pull_vertex(obj):
    obj.data.vertices[0].co.x += 0.125
    obj.data.update()
    if obj.get("glade_role") in ROLES["terrain"]:  # Its vertices go on following the settings.
        return lambda again: again.data["glade_sculpted"] or again.data["glade_reshaped"]
    return holding(obj, lambda again: round(again.data.vertices[0].co.x, 4))


def adopt(obj):
    holder = bpy.data.objects.new("Holder", None)
    bpy.context.scene.collection.objects.link(holder)
    bpy.context.view_layer.update()
    place, name = obj.matrix_basis.copy(), holder.name
    obj.parent, obj.matrix_basis = holder, place
    return lambda again: again.parent.name == name


def hang_a_swing(obj):
    swing = add_box("Swing", parent=obj, location=(0, 0, 50)).name
    return lambda again: bpy.data.objects[swing].parent == again


ANY_OBJECT = {
    "move": move,
    "turn": setting("rotation_euler", (0, 0, 0.125)),
    "scale": setting("scale", (1.125, 1.125, 1.25)),
    "colour": setting("color", (1, 0, 0, 1)),
    "hold out": setting("is_holdout", True),
    "hide": setting("hide_render", True),
    "key": key_colour,
    "track": add_track,
    "property": add_property,
    "constraint": add_constraint,
    "link": lambda obj: in_collection(new_collection(obj, moves=False)),
    "file away": lambda obj: in_collection(new_collection(obj, moves=True)),
    "adopt": adopt,
    "swing": hang_a_swing,
}
ANY_MESH = {
    "modifier": add_modifier,
    "group": add_group,
    "attribute": add_attribute,
    "vertex": pull_vertex,
}
# What a later edit takes the place of.
REPLACES = {"file away": ("link",), "adopt": ("move", "turn")}
picks = st.integers(0, 10_000)


class Studio(RuleBasedStateMachine):
    """`work` holds, by the name of an object, a check of each thing that the artist did to it."""

    start = folder = None
    steps, is_sound = 0, False

    def __init__(self):
        super().__init__()
        bpy.ops.wm.open_mainfile(filepath=str(self.start))
        self.work, self.deleted, self.painted, self.log = {}, set(), 0, []

    @property
    def scene(self):
        return bpy.context.scene

    def chosen(self, pick, wanted=lambda obj: True):
        """One of the generated objects that can be seen, of a role that is as likely as any."""
        bpy.context.view_layer.update()
        own = (o for o in self.scene.objects if "glade_id" in o and o.visible_get() and o != root())
        found = sorted(filter(wanted, own), key=lambda obj: obj["glade_key"])
        roles = sorted({obj["glade_role"] for obj in found})
        found = [obj for obj in found if obj["glade_role"] == roles[pick % len(roles)]]
        return found[pick // 50 % len(found)] if found else None

    def did(self, obj, what, check):
        checks = self.work.setdefault(obj.name, {})
        for earlier in REPLACES.get(what, ()):
            checks.pop(earlier, None)
        checks[what] = check

    @rule(pick=picks, what=st.sampled_from([*ANY_OBJECT]))
    def edit_an_object(self, pick, what):
        if obj := self.chosen(pick):
            is_driven = obj.animation_data and obj.animation_data.drivers
            if not (is_driven and what in ("move", "turn", "adopt")):
                self.did(obj, what, ANY_OBJECT[what](obj))
            self.check(what, obj.name)

    @rule(pick=picks, what=st.sampled_from([*ANY_MESH]))
    def edit_a_mesh(self, pick, what):
        if obj := self.chosen(pick, lambda obj: obj.type == "MESH" and obj.data.vertices):
            self.did(obj, what, ANY_MESH[what](obj))
            self.check(what, obj.name)

    @rule(pick=picks)
    def rename(self, pick):
        if obj := self.chosen(pick):
            checks, obj.name = self.work.pop(obj.name, {}), f"Renamed {len(self.log)}"
            self.work[obj.name] = checks
            self.check("rename", obj.name)

    @rule(pick=picks, is_linked=st.booleans())
    def duplicate(self, pick, is_linked):
        if obj := self.chosen(pick, lambda obj: not obj.hide_select):
            select(obj)
            bpy.ops.object.duplicate(linked=is_linked)
            copy = bpy.context.active_object
            self.did(copy, "copy", lambda again: "glade_id" not in again)
            if copy.type == "MESH" and not is_linked:
                self.did(copy, "shape", holding(copy, lambda o: [v.co[:] for v in o.data.vertices]))
            self.check("duplicate", obj.name)

    @rule(pick=picks, by_hand=st.booleans())
    def delete(self, pick, by_hand):
        if obj := self.chosen(pick, lambda obj: not (obj.hide_select or obj.children)):
            name = obj.name
            self.work.pop(name, None)
            self.deleted.add(obj["glade_key"])
            select(obj)
            bpy.ops.object.delete() if by_hand else bpy.data.objects.remove(obj)
            self.check("delete", name)

    @rule(section=st.sampled_from([*ROLES]))
    def switch(self, section):
        group = getattr(self.scene.glade, section)
        group.enabled = not group.enabled
        self.check("switch", section, group.enabled)

    @rule(key=st.sampled_from([*SETTINGS]), pick=picks)
    def slide(self, key, pick):
        glade.write_values(root(), {key: SETTINGS[key][pick % len(SETTINGS[key])]})
        self.check("slide", key, glade.read_value(root(), key))

    @rule(name=st.sampled_from([*presets()]))
    def choose_a_preset(self, name):
        self.scene.glade.preset = name
        rest = ("fairy", "fireflies", "butterflies", "snake", "magic", "dressing", "weather")
        glade.write_values(root(), TINY | {f"{section}.enabled": False for section in rest})
        self.check("preset", name)

    @rule(tool=st.sampled_from(["paint", "erase", "sculpt", "plant", "fill"]), pick=picks)
    def use_a_tool(self, tool, pick):
        place, before = (pick % 30 - 15, pick // 30 % 30 - 15, 0), set(self.scene.objects)
        brushes = {"erase": {"mode": "erase"}, "sculpt": {"layer": "terrain"}, "paint": {}}
        with suppress(RuntimeError):  # Its section is switched off.
            if tool in brushes:
                stroke(place, radius=0.5 if tool == "paint" else 3, **brushes[tool])
            elif tool == "plant":
                bpy.ops.glade.plant(location=place)
            else:
                select(self.scene.objects["Floor"])
                self.scene.glade.brush.layer = "grass"
                bpy.ops.glade.fill()
        for obj in set(self.scene.objects) - before:
            if tool == "plant" and "glade_id" not in obj:
                self.work[obj.name] = {}
        self.painted = self.count_paint()
        self.check(tool, place)

    @rule(tool=st.sampled_from(["make_unique", "apply_design"]), pick=picks)
    def change_a_tree(self, tool, pick):
        if tree := self.chosen(pick, lambda obj: obj.instance_collection):
            select(tree)
            getattr(bpy.ops.glade, tool)()
            self.did(tree, "design", holding(tree, lambda again: again.instance_type))
            self.check(tool, tree.name)

    @rule(tool=st.sampled_from(["use_my_model", "release_model", "apply_look", "revert_look"]))
    def dress_the_bird(self, tool):
        if self.scene.objects["Bird"].visible_get():
            select(self.scene.objects["Bird"])
            with suppress(RuntimeError):  # The dragon is switched off.
                getattr(bpy.ops.glade, tool)()
        self.check(tool)

    @rule(pick=picks)
    def reset(self, pick):
        if obj := self.chosen(pick, lambda obj: not obj.hide_select):
            self.work.pop(obj.name, None)
            select(obj)
            bpy.ops.glade.reset_selected()
            self.check("reset", pick)

    @rule()
    def restore(self):
        bpy.ops.glade.restore_deleted()
        self.deleted.clear()
        self.check("restore")

    @rule()
    def reopen(self):
        reopened(self.folder / "step.blend")
        self.check("reopen")

    def teardown(self):
        """Remove leaves all the artist's objects, though not always with their parents."""
        if self.is_sound:
            bpy.ops.glade.remove()
            owners = (n for n, checks in self.work.items() if set(checks) != {"swing"})
            assert {*owners, "Bird", "Floor"} <= set(self.scene.objects.keys()), self.log

    def count_paint(self):
        return sum(len(obj.data.vertices) for obj in self.scene.objects if "glade_patch" in obj)

    def check(self, *step):
        self.log.append(step)
        self.is_sound = False
        Studio.steps += 1
        scene = self.scene
        glade.rebuild(scene)
        for name, checks in self.work.items():
            assert name in scene.objects, (name, self.log)
            for what, is_intact in checks.items():
                assert is_intact(scene.objects[name]), (name, what, self.log)
        assert not any(part(key) for key in self.deleted), self.log
        assert self.count_paint() == self.painted, self.log

        before = census(), shapes(scene)
        assert glade.rebuild(scene) == [], self.log
        bpy.ops.glade.rebuild()
        assert (census(), shapes(scene)) == before, self.log

        self.check_switches()
        self.check_footing()
        self.is_sound = True

    def check_switches(self):
        shown = drawn(self.scene)
        for section, roles in ROLES.items():
            if not getattr(self.scene.glade, section).enabled:
                found = (obj for role in roles for obj in with_role(self.scene, role))
                own = {obj.name for obj in found if "glade_id" in obj or "glade_patch" in obj}
                assert not own & shown, self.log

    def check_footing(self):
        scene, land = self.scene, [part("terrain"), part("hills")]
        if not (scene.glade.terrain.enabled and all(land)):
            return
        shown, feet = drawn(scene), []
        for obj in (o for o in scene.objects if o.name in shown and "glade_id" in o):
            is_by_hand = {"move", "turn", "scale", "adopt"} & set(self.work.get(obj.name, ()))
            if obj["glade_role"] in ("tree", "bush", "windmill", "landing"):
                feet.append(obj.matrix_world.translation)
            elif obj["glade_role"] in ("grass", "flowers") and not is_by_hand:
                feet += [vertex.co for vertex in obj.data.vertices[1:3]]
        for x, y, z in feet:
            with suppress(ValueError):  # A turned square can leave a gap.
                assert z == pytest.approx(drawn_height(scene, x, y), abs=5e-3), self.log


def test_nothing_of_the_artists_is_lost_or_bent(tmp_path):
    empty_scene()
    add_plane("Floor", 0.5, location=(0, 0, 40))
    add_box("Bird", location=(12, 0, 40))
    create(*ROLES)
    Studio.folder, Studio.start = tmp_path, tmp_path / "start.blend"
    bpy.ops.wm.save_as_mainfile(filepath=str(Studio.start))

    minutes = float(os.environ.get("GLADE_TEST_MINUTES", 0))
    first, end = time.time_ns() if minutes else 1, time.monotonic() + 60 * minutes
    quick = settings(max_examples=3, stateful_step_count=20, phases=[Phase.generate], database=None)
    for number in itertools.count(first):
        run_state_machine_as_test(seed(number)(lambda: Studio()), settings=quick)
        if time.monotonic() > end:
            break
    print(f"{Studio.steps} steps, from seed {first}")
    assert Studio.steps > 20
