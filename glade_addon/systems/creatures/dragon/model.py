"""The dragon, standing with its wings spread and its feet at zero."""

from ....geometry.mesh import joined
from ....geometry.modelling import Model, both_sides
from .body import belly, ridge, trunk
from .head import head
from .legs import leg
from .settings import Dragon
from .skeleton import BONES, LEGS
from .wings import wing

# How far it reaches from its middle in any pose, and how far below its feet a wing can beat.
REACH = 6.0
DROOP = 1.6


def dragon_model(dragon: Dragon) -> Model:
    body = trunk(dragon)
    limbs = both_sides([wing(dragon), *(leg(name, body, dragon) for name in LEGS)])
    skin = joined([body, belly(dragon), ridge(dragon), head(dragon), limbs])
    return Model({"master": skin}, BONES)
