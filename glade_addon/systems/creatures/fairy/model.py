"""The fairy, one unit tall, with her waist at the origin."""

from ....geometry.mesh import joined
from ....geometry.modelling import Model
from .body import body
from .face import face
from .hair import hair
from .settings import Fairy
from .skeleton import BONES
from .wings import wings


def fairy_model(fairy: Fairy) -> Model:
    skin = joined([face(fairy), hair(fairy), body(fairy)])
    return Model({"master": skin, "gossamer": wings(fairy)}, BONES)
