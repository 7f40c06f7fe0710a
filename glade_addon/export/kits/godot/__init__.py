"""A Godot 4 project. docs/developing/godot-kit.md describes it."""

from pathlib import Path

from ...runtime import Runtime, Starter
from .buffers import with_buffers
from .cells import write_cells
from .earlier_names import EarlierNames
from .footing import with_footing
from .resource import resource_bytes
from .scene import scene_text, thing_entries
from .shaders import Shaders, with_fades
from .solids import write_solids
from .sward import with_swards

TEMPLATE = Path(__file__).parents[4] / "assets" / "kits" / "godot"
ADDON = "godot/addons/glade"
SCENE = f"{ADDON}/glade.tscn"


def kit_files(runtime: Runtime) -> dict[str, bytes]:
    shaders = Shaders(runtime.parting)
    index = with_swards(with_buffers(runtime), runtime)
    index["sky"] = shaders.sky(index["sky"], runtime.sky)
    land = index["land"] and index["land"]["material"]
    materials = enumerate(zip(with_fades(index), runtime.materials, strict=True))
    index["materials"] = [shaders.surface(*pair, number == land) for number, pair in materials]
    files = {name: text.encode() for name, text in shaders.files.items()}
    index["cells"] = write_cells(runtime, files)
    index["solids"] = write_solids(runtime, files)
    index["footing"] = with_footing(runtime)
    index["things"] = thing_entries(runtime.level.things)
    # The underscore hides it from the inspector, which would try to show every byte.
    files["glade.res"] = resource_bytes("metadata/_index", index)
    timeline = index["timeline"]
    earlier = EarlierNames(runtime.folder / "godot", runtime.folder / SCENE)
    scene = scene_text(runtime.level, round(timeline["start"] * timeline["fps"]), earlier)
    data = {f"{ADDON}/data/{name}": content for name, content in files.items()}
    return _template() | data | {SCENE: scene.encode()}


def _template() -> dict[str, bytes]:
    """The project's fixed files.

    The add-on stays Glade's, and the project round it is the user's.
    """
    files = {}
    for path in sorted(filter(Path.is_file, TEMPLATE.rglob("*"))):
        name, content = path.relative_to(TEMPLATE).as_posix(), path.read_bytes()
        files[f"godot/{name}"] = content if name.startswith("addons/") else Starter(content)
    return files
