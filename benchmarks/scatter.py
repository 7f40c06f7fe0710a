"""The same grass, written as scatter tables and by the stock exporter. Start with export.py."""

import io
import platform
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import bpy
from bpy.types import Object, Scene

from ..glade_addon import scene as glade
from ..glade_addon.blender.typed import present
from ..glade_addon.export import PROFILES, export_glade
from ..glade_addon.export.playback.files import write_plant_tables
from ..glade_addon.export.playback.meshes import Meshes
from ..glade_addon.export.playback.scatters import Scatters
from ..glade_addon.export.playback.writer import RuntimeWriter
from ..glade_addon.export.sampling.patches import Probes
from ..glade_addon.export.sampling.snapshot import Snapshot
from ..glade_addon.export.sampling.stage import Stage
from ..glade_addon.export.scratch import Scratch
from ..glade_addon.rebuild import tags
from ..glade_addon.recipe import DEFAULT_PRESET, SECTIONS, load_preset
from ..glade_addon.systems.grass.settings import Grass
from .measurements import report_ratio
from .timing import median_seconds


def grass_scene(blades: int) -> Scene:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene = present(bpy.context.scene)
    only_grass = {f"{name}.enabled": name == "grass" for name in SECTIONS}
    values = only_grass | {"grass.blades": blades, "grass.viewport_share": 1.0}
    glade.create(scene, load_preset("summer_day").changed(values))
    return scene


class Cost(NamedTuple):
    """Seconds for Geometry Nodes to grow the blades, and then to bring them to the disk."""

    growing: float
    writing: float
    size: int


def tables(scene: Scene, folder: Path) -> Cost:
    root = present(glade.find_root(scene))
    files: dict[str, bytes] = {}
    with Scratch(root) as scratch:
        snapshot = Snapshot(scene, root, scratch, PROFILES["desktop"], [])
        writer = RuntimeWriter(snapshot, {})
        meshes = Meshes(writer.shaders, writer.blocks)
        stage = Stage(scene, root, scratch, _grass(scene))
        probes = Probes(stage)
        growing, depsgraph = median_seconds(stage.evaluate, 1), stage.evaluate()

        def write() -> None:
            patches = probes.read(depsgraph, snapshot.recipe[Grass])
            scatters = Scatters(snapshot, meshes, writer.uniforms, writer.blocks)
            scatters.add_patches(patches)
            write_plant_tables(scatters.listed, writer.blocks, {}, files)
            for name, content in files.items():
                (folder / Path(name).name).write_bytes(content)

        return Cost(growing, median_seconds(write, 5), sum(map(len, files.values())))


def stock(scene: Scene, folder: Path) -> Cost:
    path = folder / "stock.glb"
    export: Any = bpy.ops.export_scene.gltf
    growing = median_seconds(scene.view_layers[0].update, 1)
    with redirect_stdout(io.StringIO()):
        writing = median_seconds(
            lambda: export(filepath=str(path), export_apply=True, use_visible=True), 3
        )
    return Cost(growing, writing, path.stat().st_size)


def _grass(scene: Scene) -> list[Object]:
    return [obj for obj in scene.objects if obj.get(tags.ROLE) == "grass"]


def main() -> None:
    print(f"Blender {bpy.app.version_string} on {platform.machine()}")
    with TemporaryDirectory() as name:
        folder = Path(name)
        ours, theirs = (write(grass_scene(300_000), folder) for write in (tables, stock))
        report_ratio("300,000 blades", ours.writing, theirs.writing, 10)
        whole, their_whole = ours.growing + ours.writing, theirs.growing + theirs.writing
        times = f"{whole:.2f} s against {their_whole:.2f} s"
        print(f"{'With growing':16}{their_whole / whole:6.1f} times faster ({times})")
        sizes = f"{ours.size / 1e6:.1f} MB against {theirs.size / 1e6:.0f} MB"
        print(
            f"{'Their size':16}{theirs.size / ours.size:6.1f} times smaller ({sizes}). Target: 10"
        )
        few, many = (
            sum(tables(grass_scene(blades), folder)[:2]) for blades in (100_000, 1_000_000)
        )
        print(f"{'A million':16}{many / few:6.1f} times as long as 100,000. Target: at most 12")

        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        scene = present(bpy.context.scene)
        glade.create(scene, load_preset(DEFAULT_PRESET))
        seconds = median_seconds(lambda: export_glade(scene, folder / "export"), 1)
        print(f"{'Default export':16}{seconds:6.1f} s")
