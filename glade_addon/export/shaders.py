"""The glade's shading groups, as they are in its file, as a library in each language."""

from ...node_groups.translate import GLSL, GODOT, HLSL, write_source
from .sampling.shading import Shading

LIBRARIES = {
    "shaders/glade.glsl": GLSL,
    "shaders/glade.gdshaderinc": GODOT,
    "shaders/glade.hlsl": HLSL,
}
_HLSL_GUARD = """\
// In an Unreal material, each Custom expression includes this in a struct of its own.
#if !defined(GLADE_INCLUDED) || defined(NUM_MATERIAL_TEXCOORDS)"""


def write_libraries(shading: Shading, files: dict[str, bytes]) -> dict[str, object]:
    """Write the libraries. Return, by file, each group's function and each sampler's image."""
    listed = {}
    for path, language in LIBRARIES.items():
        source = write_source(shading.functions.values(), language)
        files[path] = _guarded(source.text, language is HLSL).encode()
        listed[path] = {
            "functions": {key: source.functions[f] for key, f in shading.functions.items()},
            "samplers": {name: sampler.image.name for sampler, name in source.samplers.items()},
        }
    return listed


def _guarded(text: str, is_hlsl: bool) -> str:
    """A library with an include guard, since several parts of one shader may include it."""
    start = _HLSL_GUARD if is_hlsl else "#ifndef GLADE_INCLUDED"
    return f"{start}\n#define GLADE_INCLUDED\n\n{text}\n#endif\n"
