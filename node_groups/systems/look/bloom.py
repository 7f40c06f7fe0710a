"""Bloom from plain blurs. The Glare node differs with the version and with the resolution."""

from ....glade_addon.blender.compat import COLOUR_MIX, COMPOSITOR_MATH, add_blur
from ...builder import Float, Graph, Vector, frame, node
from ...functions import LUMA

# Each blur's radius, as a share of the picture's width, and its weight.
HALOS = ((0.008, 0.45), (0.025, 0.33), (0.07, 0.22))
# What the RGB to BW node weighs each channel by.
BLENDER_LUMA = (0.2126, 0.7152, 0.0722)


def draw_bloom(strength: float, threshold: float) -> None:
    image = node("NodeGroupInput").vector()
    with frame("What is brighter than the threshold"):
        reweighted = tuple(ours / its for ours, its in zip(LUMA, BLENDER_LUMA, strict=True))
        luma = node("CompositorNodeRGBToBW", {0: _mix("MULTIPLY", 1, image, reweighted)}).number()
        excess = _math("DIVIDE", _math("SUBTRACT", luma, threshold), luma)
        bright = _mix("MULTIPLY", 1, image, excess)
    with frame("Spread it, near and far"):
        result = image
        for radius, weight in HALOS:
            result = _mix("ADD", weight * strength, result, _blur(bright, radius))
    node("NodeGroupOutput", {0: result})


def _math(operation: str, a: Float, b: Float | float) -> Float:
    clamped = operation == "DIVIDE"
    return node(COMPOSITOR_MATH, {0: a, 1: b}, operation=operation, use_clamp=clamped).number()


def _mix(operation: str, share: float, a: Vector, b: object) -> Vector:
    kind, properties = COLOUR_MIX
    return node(kind, {0: share, 1: a, 2: b}, blend_type=operation, **properties).vector()


def _blur(image: Vector, radius: float) -> Vector:
    graph = Graph.current()
    return Vector(add_blur(graph.tree, image.raw, radius, graph.frame))
