"""The export's images, and tables that shaders read by row."""

import moderngl
import numpy as np

from .errors import PlayerError
from .folder import Entry, Folder
from .gl import float_type
from .maths import Array

GL_SRGB8_ALPHA8 = 0x8C43
# By format: the type of a component, that of its bits, and OpenGL's format if it is unusual.
FORMATS = {
    "rgba8": ("f1", "u1", None),
    "srgb8_alpha8": ("f1", "u1", GL_SRGB8_ALPHA8),
    "rgba16f": ("f2", "u2", None),
}
# As in glsl/tables.glsl.
TABLE_WIDTH = 4096


def load_texture(
    context: moderngl.Context, folder: Folder, entry: Entry, filtering: int
) -> moderngl.Texture:
    dtype, bits, internal = FORMATS[entry["format"]]
    dtype = float_type(context) if dtype == "f2" else dtype
    size = entry["width"], entry["height"]
    texture = context.texture(size, 4, dtype=dtype, internal_format=internal)
    if entry["levels"] > 1:
        texture.build_mipmaps()
    planes = np.empty(0)
    for level, table in enumerate(entry["tables"]):
        width, height = (max(side >> level, 1) for side in size)
        planes = folder.columns(table, bits).reshape(4, height, width) if table else halved(planes)
        texels = np.ascontiguousarray(np.dstack(list(planes)))
        texels = texels.view("f2").astype("f4") if dtype == "f4" else texels
        texture.write(texels, (0, 0, width, height), level)
    near = moderngl.LINEAR if entry["filter"] == "linear" else moderngl.NEAREST
    far = moderngl.LINEAR_MIPMAP_LINEAR if filtering else moderngl.LINEAR_MIPMAP_NEAREST
    texture.filter = (far if entry["levels"] > 1 else near), near
    texture.anisotropy = max(filtering, 1)
    texture.repeat_x = texture.repeat_y = entry["wrap"] != "clamp"
    return texture


def halved(planes: Array) -> Array:
    """The next mipmap of bytes that are indexed [component, y, x]."""
    sums = planes.astype(np.uint16)
    for _ in "yx":
        even = sums.shape[1] // 2 * 2
        sums = (sums[:, :even:2] + sums[:, 1:even:2] if even else 2 * sums).swapaxes(1, 2)
    return ((sums + 2) >> 2).astype(np.uint8)


class Table:
    """Texels of four 32-bit numbers, laid out line by line in a texture."""

    def __init__(self, context: moderngl.Context, capacity: int, dtype: str) -> None:
        self._context, self._dtype = context, dtype
        self.texture = self._texture(capacity)

    def write(self, numbers: Array, first: int = 0) -> None:
        """Write from the texel `first` on. The table grows if it must."""
        texels = np.ascontiguousarray(numbers).reshape(-1, 4)
        if first + len(texels) > TABLE_WIDTH * self.texture.height:
            old, self.texture = self.texture, self._texture((first + len(texels)) * 3 // 2)
            self.texture.write(old.read(), (0, 0, *old.size))
            old.release()
        while len(texels):
            line, column = divmod(first, TABLE_WIDTH)
            width = min(len(texels), TABLE_WIDTH - column)
            lines = len(texels) // width if width == TABLE_WIDTH else 1
            self.texture.write(texels[: lines * width], (column, line, width, lines))
            texels, first = texels[lines * width :], first + lines * width

    def _texture(self, capacity: int) -> moderngl.Texture:
        lines = capacity // TABLE_WIDTH + 1
        if lines > self._context.info["GL_MAX_TEXTURE_SIZE"]:
            raise PlayerError("This glade has more plants than this graphics card can hold.")
        texture = self._context.texture((TABLE_WIDTH, lines), 4, dtype=self._dtype)
        texture.filter = moderngl.NEAREST, moderngl.NEAREST
        return texture
