"""What the player's tests do with OpenGL. Blender has its own contexts, so this is a program.

`run(function, *arguments)` calls one of its functions there, with the export's own player.
"""

import gc
import os
import pickle
import subprocess
import sys
import time
import tracemalloc
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageGrab

PATIENCE = 120


def run(function, folder, *arguments, wrapper=()):
    given = pickle.dumps((function.__name__, folder, arguments))
    command = [*wrapper, sys.executable, "-B", __file__]
    return pickle.loads(subprocess.check_output(command, input=given))


@cache
def context():
    return player.headless_context()


def renderer_of(folder, edit=lambda index: None, **changes):
    glade = player.Glade(folder)
    edit(glade.index)
    # EEVEE's pictures have one sample, and so jagged edges.
    sharp = replace(player.QUALITIES["high"], smooth_edges=False, **changes)
    return player.Renderer(context(), glade, sharp)


def picture(renderer, camera, frame, size):
    moment = renderer.glade.moment(renderer.glade.time_of(frame))
    image = renderer.image(moment, renderer.glade.camera(moment, camera), size)
    return np.asarray(image) / 255


def frames(folder, numbers, size):
    renderer = renderer_of(folder)
    return {number: picture(renderer, None, number, size) for number in numbers}


def switched_off(what):
    """An edit of the index that takes away objects and scatters by role, or a whole effect."""

    def edit(index):
        for kind in ("objects", "scatters", "swards"):
            cleared = {flag: False for flag in ("casts_shadow", "in_mirror") if flag in what}
            index[kind] = [each | cleared for each in index[kind] if each["role"] not in what]
        land, cleared = index["land"], {"in_mirror": False} if "in_mirror" in what else {}
        index["land"] = land | cleared if land and land["role"] not in what else None
        index.update({key: empty for key, empty in (("bloom", None), ("lamps", [])) if key in what})

    return edit


def pictures(folder, shots, size, without):
    """Each shot, each without culling, and each entry of `without`: a shot and what it lacks."""
    culled, unculled = renderer_of(folder), renderer_of(folder, culling=False)
    found = {"whole": {}, "unculled": {}, "triangles culled": {}}
    for name, shot in shots.items():
        found["whole"][name] = picture(culled, *shot, size)
        found["unculled"][name] = picture(unculled, *shot, size)
        found["triangles culled"][name] = unculled.counts["triangles"] - culled.counts["triangles"]
    found["without"] = {
        name: picture(renderer_of(folder, switched_off(what)), *shots[shot], size)
        for name, (shot, what) in without.items()
    }
    return found


def snow_both_ways(folder, camera, frame, size):
    """The snow alone as sprites, as quads and not at all, with how many shapes each way drew."""

    def only(*ways):
        def edit(index):
            snow = [
                each | {"sprites": w} for each in index["objects"] if each["sprites"] for w in ways
            ]
            index.update(objects=snow, scatters=[], mirrors=[], land=None)

        return renderer_of(folder, edit)

    renderers = only(True), only(False), only()
    return [(picture(each, camera, frame, size), each.counts["triangles"]) for each in renderers]


def drops_alone(folder, camera, size):
    def edit(index):
        drops = [each for each in index["objects"] if each["role"] == "precipitation"]
        index.update(objects=drops, scatters=[], mirrors=[], land=None)

    return picture(renderer_of(folder, edit), camera, 1, size)


def with_kept_shadows(folder, camera, numbers, size):
    renderer = renderer_of(folder, swaying_shadows=False)
    return [picture(renderer, camera, number, size) for number in numbers]


def retreat(folder, role, steps, size):
    """Pictures of one kind of plant, as its detail follows an eye that backs away to 80 m.

    The view itself stays, so all that changes between them is the detail.
    """

    def only_these(index):
        kept = [each for each in index["scatters"] if each["role"] == role]
        index["land"] = None
        index.update(objects=[], mirrors=[], scatters=[s | {"casts_shadow": False} for s in kept])

    renderer = renderer_of(folder, only_these)
    moment = renderer.glade.moment(0)
    still = renderer.glade.camera(moment)

    @dataclass(frozen=True)
    class Held(player.Camera):
        def view(self, size):
            return still.view(size)

    def backed(metres):
        return Held(still.matrix + np.outer(still.matrix[:, 2], (0, 0, 0, metres)))

    distances = np.geomspace(6, 86, steps) - 6
    return np.array([renderer.image(moment, backed(metres), size) for metres in distances])


def from_camera(folder, camera, size):
    return picture(renderer_of(folder), camera, 1, size)


def plant_portraits(folder, shots, size):
    """A shot has `models`, the `level` to draw or None for all, `eye`, `at` and `controls`."""
    renderers, pictures = {}, {}

    def only(models, level, index):
        index["scatters"] = [each for each in index["scatters"] if each["model"] in models]
        for model in (index["models"][number] for number in models if level is not None):
            model["lods"] = [model["lods"][level] | {"from": 0}] * 2

    for name, shot in shots.items():
        if (key := (shot["models"], shot["level"])) not in renderers:
            renderers[key] = renderer_of(folder, partial(only, *key), shadows=0, bloom=False)
        # It sees 18 m across, and nothing far before or behind the plant.
        away = np.linalg.norm(shot["eye"] - shot["at"])
        camera = player.Camera.looking(shot["eye"], shot["at"], 18 / away)
        moment = renderers[key].glade.moment(0, shot["controls"])
        image = renderers[key].image(moment, replace(camera, near=away - 12, far=away + 12), size)
        pictures[name] = np.asarray(image) / 255
    return pictures


def walk(folder, start, end, size):
    """Walks from one camera to another and back, twice, and then on to the second."""
    renderer = renderer_of(folder)
    glade, residency, moment = renderer.glade, renderer.residency, renderer.glade.moment(0)
    there = np.linspace(*(glade.camera(moment, name).eye for name in (start, end)), 120)
    found = {"cells": [], "memory": []}
    picture(renderer, start, 1, size)
    tracemalloc.start()
    for lap in range(3):
        for eye in (*there, *there[::-1]):
            residency.follow(eye)
            found["cells"] += [] if lap else [(eye[:2], residency.files)]
        # The cells that lie ahead are in by then.
        while not residency.is_idle:
            residency.follow(there[0])
        gc.collect()
        found["memory"] += [tracemalloc.get_traced_memory()[0]] if lap else []
    tracemalloc.stop()
    for eye in there:
        residency.follow(eye)
    found |= {"walked": picture(renderer, end, 1, size), "height": glade.ground.height(there[-1])}

    def everywhere(index):
        index["cells"] = [cell | {"reach": None} for cell in index["cells"]]

    found["cut"] = from_camera(folder, end, size)
    found["with all cells"] = picture(renderer_of(folder, everywhere), end, 1, size)
    return found


def walks_at(folder, eyes, subjects, metres):
    """Where a walk from each eye at its subject ends: among the solids, and with none."""
    from glade_player.pilots import WALK_SPEED, Steering, Walker
    from glade_player.solids import Solids

    renderer = renderer_of(folder)
    glade = renderer.glade

    def end(camera, solids):
        renderer.residency.follow(camera.eye)
        walker = Walker(camera, glade.ground, solids)
        walker.steer(Steering({"w"}, metres / WALK_SPEED))
        return walker.body.feet

    cameras = map(player.Camera.looking, eyes, subjects)
    return [(end(each, glade.solids), end(each, Solids(glade.folder))) for each in cameras]


def shader_stages(folder, frame):
    """The source of every program that a frame links."""
    stages, link = [], context().program
    context().program = lambda *sources: stages.append(sources) or link(*sources)
    picture(renderer_of(folder), None, frame, (32, 18))
    return stages


def programs_after_compiling(folder, cameras):
    """How many programs `compile` links, and how many the cameras' frames then add."""
    renderer = renderer_of(folder)
    renderer.compile(renderer.glade.moment(0))
    compiled = len(programs := renderer._contents.materials._programs)
    renderer._contents.draw_sky = lambda view: None
    for camera in cameras:
        picture(renderer, camera, 1, (16, 9))
    return compiled, len(programs) - compiled


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the window did not answer"
        time.sleep(0.05)
    return result


def window(folder, place):
    """Use the real window as a person would, and return what each step showed."""
    os.chdir(place)
    command = [sys.executable, "-B", folder / "play.py", "--size", "480x400"]
    with subprocess.Popen(command, stdout=sys.stderr) as process:
        try:
            return _use_window() | {"status": process.wait(PATIENCE)}
        finally:
            process.kill()


def _use_window():
    def xdotool(*words):
        return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()

    def press(key, title):
        xdotool("key", key)
        until(lambda: xdotool("getwindowname", handle) == title)

    def screenshot():
        path = Path(f"glade-{len(list(Path().glob('*.png'))) + 1:04}.png")
        xdotool("key", "F12")
        until(path.exists)
        return np.asarray(Image.open(path))

    def unlike_screen(shot):
        """The share of the window that differs, below the hint and the messages."""
        screen = np.asarray(ImageGrab.grab((0, 0, *shot.shape[1::-1])), int)
        return (np.abs(screen - shot)[80:].max(axis=2) > 2).mean()

    handle = until(lambda: xdotool("search", "--onlyvisible", "--name", "^Glade"))
    xdotool("windowmove", handle, "0", "0", "windowfocus", "--sync", handle)
    press("p", "Glade, paused")
    press("space", "Glade, free camera, paused")
    seen = {"first": screenshot(), "again": screenshot()}
    until(lambda: unlike_screen(seen["first"]) == 0)
    xdotool("key", "h")
    until(lambda: unlike_screen(seen["first"]) > 0.1)
    xdotool("keydown", "r", "sleep", "0.3", "keyup", "r")
    seen["risen"] = until(lambda: [s for s in [screenshot()] if (s != seen["first"]).any()])[0]
    xdotool("windowsize", handle, "560", "420")
    seen["resized"] = until(lambda: [s for s in [screenshot()] if len(s) == 420])[0]
    xdotool("key", "h")
    until(lambda: unlike_screen(seen["resized"]) == 0)
    xdotool("key", "ctrl+q")
    return seen


SOWN = """
out vec3 origin, x, y, z;
void main() {
    Instance plant = sown(gl_VertexID);
    origin = plant.origin, x = plant.axes[0], y = plant.axes[1], z = plant.axes[2];
}
"""


def sown(folder, eye, subject):
    """By role, each plant that the sward's shaders grow all round an eye: origin and three axes."""
    from glade_player.gl import glsl, shader
    from glade_player.materials import UNITS

    renderer = renderer_of(folder, culling=False)
    camera = player.Camera.looking(np.array(eye), np.array(subject))
    renderer.image(renderer.glade.moment(0), camera, (8, 8))
    sward, found = renderer._contents.sward, {}
    frame = f"struct F {{ vec3 viewer; float distance_scale; }}; F frame = F(vec3{eye}, 1.0);"
    programs = {}
    for cell, level, first, instances, crop in sward._batches:
        entry, (maps, place) = sward._entries[crop], sward._cells[cell]
        (mesh,) = sward._meshes[crop][level]
        if crop not in programs:
            source = renderer.glade.folder.read(mesh.material.entry["shader"]).decode()
            text = shader(["SWARD"], source, frame, glsl("tables.glsl"), glsl("sward.glsl"), SOWN)
            programs[crop] = context().program(text, varyings=["origin", "x", "y", "z"])
        program, copies = programs[crop], mesh.triangles // len(mesh.part.triangles)
        for name in ("sward_pattern", "sward_runs", "sward_maps"):
            program[name] = UNITS[name]
        program["sward_crop"] = sward._firsts[crop], entry["layer"], 1
        program["sward_cell"], program["first"] = place, first
        maps.use(UNITS["sward_maps"])
        sward._pattern.texture.use(UNITS["sward_pattern"])
        sward._runs.texture.use(UNITS["sward_runs"])
        result = context().buffer(reserve=48 * copies * instances)
        context().vertex_array(program, []).transform(result, 0, copies, instances=instances)
        plants = np.frombuffer(result.read(), "f4").reshape(-1, 4, 3)
        found.setdefault(entry["role"], []).append(plants[plants[:, 3].any(axis=1)])
    return {role: np.vstack(plants) for role, plants in found.items()}


if __name__ == "__main__":
    name, export, arguments = pickle.load(sys.stdin.buffer)
    sys.path.insert(0, str(export))
    import glade_player as player

    pickle.dump(globals()[name](export, *arguments), sys.stdout.buffer)
