"""The glade's shading groups, as they are in its file, translated."""

from collections.abc import Mapping
from dataclasses import dataclass

from ...node_groups.translate import GLSL, Reader, shading_groups, write_source
from .scratch import Scratch


@dataclass(frozen=True)
class Shaders:
    """`functions` has each group's function by the group's key, `samplers` each uniform's image."""

    glsl: str
    functions: Mapping[str, str]
    samplers: Mapping[str, str]


def translate_shading(scratch: Scratch) -> Shaders:
    reader = Reader()
    functions = {group.key: reader.function(scratch.group(group)) for group in shading_groups()}
    source = write_source(functions.values(), GLSL)
    return Shaders(
        source.text,
        {key: source.functions[function] for key, function in functions.items()},
        {name: sampler.image.name for sampler, name in source.samplers.items()},
    )
