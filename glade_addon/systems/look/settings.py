"""The settings of the section [look]."""

from dataclasses import dataclass

from ...recipe import section, setting


@section("look", page="sky")
@dataclass(frozen=True)
class Look:
    """Cel shading, fog and the palette."""

    enabled: bool = setting(True, "Look", "Use bands and fog. Without them shading is smooth")
    bands: int = setting(4, "Bands", "Steps that the light is cut into", (1, 16), live=True)
    softness: float = setting(
        0.35, "Softness", "Width of a band's edge. One gives smooth shading", live=True
    )
    fog: float = setting(1.0, "Fog", "Thickness of the distance fog", (0, 10), live=True)
    foreground: float = setting(
        1.0, "Foreground", "How far the meadow deepens in colour near the eye", live=True
    )
    bloom: float = setting(1.7, "Bloom", "Strength of the glow round bright things", (0, 10))
    bloom_threshold: float = setting(1.0, "Bloom From", "Brightness that starts to glow", (0.1, 10))
    ink: float = setting(0.0, "Ink", "Width of the outlines on creatures and props", (0, 4))
    painterly: float = setting(0.0, "Painterly", "How far brush strokes break up the bands")
    image_colour: float = setting(
        1.0,
        "Image Colour",
        "How far your images show their own colours. At zero the palette colours them",
        panel="images",
    )
    ground_tile: float = setting(
        4.0, "Ground Tile", "Width of your ground image", (0.1, 1000), unit="m", panel="images"
    )
    valley: str = setting("#2f8458", "Valley", "Ground and grass in hollows and under trees")
    meadow: str = setting("#62ab46", "Meadow", "Most of the ground and grass")
    sunny: str = setting("#b2cf52", "Sunny", "Rises and dry patches")
    tips: str = setting("#e4f08a", "Grass Tips", "Blended into the tips of the blades")
    path: str = setting("#d9bd8a", "Path Earth", "Bare earth")
    sand: str = setting("#dcc998", "Sand", "The pond's shore")
    shallows: str = setting("#7fd4bc", "Shallows", "Water near the shore")
    depths: str = setting("#1c7f9c", "Depths", "Deep water")
    rock: str = setting("#8f9096", "Bare Rock", "Steep ground, and stones")
    litter: str = setting("#a87c4c", "Litter", "Fallen leaves and needles")
    bark: str = setting("#8a6650", "Bark", "Most trunks")
    pale_bark: str = setting("#eee6d6", "Pale Bark", "Birch trunks")
    red_bark: str = setting("#c0764c", "Red Bark", "Pine trunks")
    dead_wood: str = setting("#b5ab9e", "Dead Wood", "Dead trees")
    leaf_low: str = setting("#2a7356", "Leaf Low", "The underside of a crown")
    leaf_high: str = setting("#9fd05a", "Leaf High", "The top of a crown")
    leaf_gold: str = setting("#d3dd62", "Leaf Gold", "The top of birches and willows")
    needle_low: str = setting("#1f5c58", "Needle Low", "The underside of a fir")
    needle_high: str = setting("#58a873", "Needle High", "The top of a fir")
    blossom_low: str = setting("#dc6fa0", "Blossom Low", "The underside of a crown in flower")
    blossom_high: str = setting("#ffd3de", "Blossom High", "The top of a crown in flower")
