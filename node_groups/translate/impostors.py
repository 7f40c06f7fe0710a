"""A material as it draws an impostor: two quads that show a model from the nearest baked views.

The views lie on a grid over the upper half of an octahedron. The model is first squeezed into a
cylinder of radius 1 and height 2, so that each view fills its frame.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from .expressions import (
    Expression,
    Operand,
    Sampler,
    Substitution,
    constant,
    dot,
    primitive,
    select,
    vector,
)
from .inputs import AXES, EYE, FACING, ORIGIN, POSITION, SHADOW, Attribute, along_axes
from .maths import (
    absolute,
    divide,
    floor,
    fract,
    length,
    maximum,
    minimum,
    safe_normalize,
    smoothstep,
)
from .stages import Shaded

# The views along a side of the grid. An even number has none from straight above.
VIEWS = 6
# A quad's corner from -1 to 1, and then 1 on the second quad.
CORNER = Attribute(".corner", "vector")
# In steps of the grid: the next view begins to show from here, and is whole at a half.
_DISSOLVING = 0.32
# Across a view: the specks by which it dissolves, and loses its leaves.
_SPECKS = 26


class Frame(NamedTuple):
    """One view: the direction toward the eye, and what spans its picture from -1 to 1."""

    toward: Expression
    right: Expression
    up: Expression


@dataclass(frozen=True)
class Bounds:
    """`radii` squeeze the model round its `middle`, and it then lies within `reach` of that.

    What shows of it is up to `front` nearer to the eye than the middle is.
    """

    middle: Expression
    radii: Expression
    reach: Expression
    front: Expression


def frame_at(column: Expression, row: Expression, reach: Expression) -> Frame:
    a, b = column / (VIEWS - 1), row / (VIEWS - 1)
    x, y = a + b - 1, a - b
    toward = safe_normalize(vector(x, y, 1 - absolute(x) - absolute(y)))
    east, north, rise = toward.parts
    right = safe_normalize(vector(-north, east, 0))
    height = minimum(rise + length(vector(east, north, 0)), reach)
    return Frame(toward, right, primitive("cross", toward, right) * height)


def lookup(image: object, place: Expression) -> Expression:
    return Expression("lookup", "texel", [place], Sampler(image, "Linear", "EXTEND"))


class Quads:
    """Where an impostor's corners stand, and where its pixels lie in the atlases.

    The first quad shows the nearest view. The second dissolves in as the next view comes near, and
    the two change places when both are whole.
    """

    def __init__(self, bounds: Bounds) -> None:
        across, upward, is_second = CORNER.leaf().parts
        centre = along_axes(bounds.middle, *AXES) + ORIGIN
        to_eye = EYE - centre
        local = vector(*(divide(dot(to_eye, axis), dot(axis, axis)) for axis in AXES))
        column, row, shown = _view_of(local / bounds.radii, is_second)
        frame = frame_at(column, row, bounds.reach)
        corner = (frame.right * across + frame.up * upward) * bounds.radii * select(shown > 0, 1, 0)
        self._corner = centre + along_axes(corner, *AXES)
        # Along the eye's ray, so that it looks no larger. A caster goes back, and spares its front.
        nearer = minimum(divide(bounds.front * length(AXES[0]), length(to_eye)), 0.5)
        self._pull = (EYE - self._corner) * (nearer * (1 - 2 * SHADOW))

        within = vector(across, upward, 0) * 0.5 + constant((0.5, 0.5, 0))
        tile_x, tile_y = floor(column * 0.5), floor(row * 0.5)
        channel = column - 2 * tile_x + 2 * (row - 2 * tile_y)
        self.place = _passed((within + vector(column, row, 0)) / VIEWS + vector(0, 0, shown))
        self._mask_place = _passed(
            (within + vector(tile_x, tile_y, 0)) / (VIEWS // 2) + vector(0, 0, channel)
        )

    def shaded(
        self,
        original: Shaded,
        baked: Mapping[Expression, Expression],
        mask: object,
        left: Operand,
    ) -> Shaded:
        """The original, with formulas that read atlases in place of the parts that are `baked`.

        Each channel of the `mask` has one of four neighbouring views. A share is `left` of it.
        """
        fed = Substitution({**baked, FACING: constant(1)}.get)
        blown = Substitution({POSITION: self._corner}.get)(original.offset)
        texel, channel = lookup(mask, self._mask_place), self._mask_place.parts[2]
        red, green, blue, alpha = (primitive(each, texel) for each in "xyza")
        covered = select(
            channel < 1.5, select(channel < 0.5, red, green), select(channel < 2.5, blue, alpha)
        )
        return Shaded(
            self._corner + self._pull + blown - POSITION,
            fed(original.normal),
            fed(original.colour),
            select(self._lot() < fed(self.place.parts[2] * left), covered, 0),
            constant(0),
        )

    def _lot(self) -> Expression:
        """A number from 0 to 1 for each ragged speck of the picture, in no pattern that shows."""
        x, y, _ = (self.place * (_SPECKS * VIEWS)).parts
        ragged = vector(
            x + 2 * absolute(fract(0.7 * y) - 0.5), y + absolute(fract(0.9 * x) - 0.5), 0
        )
        even = fract(dot(floor(ragged), constant((0.7548777, 0.5698403, 0))))
        return fract(even * (even + 1) * 47)


def _view_of(
    toward: Expression, is_second: Expression
) -> tuple[Expression, Expression, Expression]:
    """A quad's column and row, and the share of it that shows."""
    x, y, z = toward.parts
    total = absolute(x) + absolute(y) + maximum(z, 0) + 1e-6
    place = (vector(x + y, x - y, 0) / total + constant((1, 1, 0))) * (0.5 * (VIEWS - 1))
    nearest = floor(place + constant((0.5, 0.5, 0)))
    off = place - nearest
    across, along, _ = absolute(off).parts
    step = primitive("sign", off) * select(across > along, constant((1, 0, 0)), constant((0, 1, 0)))
    # It is gone where another neighbour takes its place.
    settled = smoothstep(0, 0.08, absolute(across - along))
    shown = smoothstep(_DISSOLVING, 0.5, maximum(across, along)) * settled
    column, row, _ = (nearest + step * is_second).parts
    return column, row, select(is_second > 0.5, shown, 1)


def _passed(value: Expression) -> Expression:
    return Expression("interpolated", value.kind, [value])
