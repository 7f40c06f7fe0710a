"""The colours of a bank that is a mesh of its own, so that it passes for the land beside it."""

from ...geometry.fillets import normals_of
from ...geometry.maths import Array, blend, smoothstep, unit
from ...geometry.mesh import Mesh, rgba
from ...place.ground import Ground
from ...place.kinds import PATH


def painted_bank(bank: Mesh, ground: Ground, greens: Array) -> Mesh:
    """A bank's mesh with its colours.

    The material adds wet pebbles by the bank's `depth`, which is metres inside the water.
    """
    flat, shore = bank.positions[:, :2], -bank.attributes["depth"]
    # Where it nears the land it is lit as the land is, or their meeting would show as a line.
    proud = smoothstep(0.08, 0.4, bank.positions[:, 2] - ground.heights_at(flat))
    own = normals_of(bank) if len(flat) else bank.positions
    return bank.given(
        ground_normal=unit(blend(ground.normals_at(flat), own, proud)),
        colour=rgba(ground.sample(greens, flat)),
        path=smoothstep(0.4, -0.4, ground.distance(PATH, flat)) * smoothstep(0, 0.3, shore),
        openness=smoothstep(-0.05, 0.5, shore),
    )
