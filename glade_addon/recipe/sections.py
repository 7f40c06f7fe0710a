"""Every setting, declared once. A class's docstring is its section's description."""

from dataclasses import dataclass

from .setting import setting

SPECIES = {
    "thick": "A broad oak with heavy limbs",
    "slender": "A tall birch with pale bark",
    "blossom": "A spreading cherry in flower",
    "conifer": "A fir in drooping tiers",
    "willow": "A weeping willow",
}
STAGINGS = {
    "seeded": "The seed chooses one of the others",
    "lane": "A path on one side. The great tree, the home and the pond on the other",
    "lakeside": "The pond in the middle, between the home and the great tree",
    "crossing": "The great tree near the middle. The path crosses before the pond",
}
MAP_RANGES = {
    "auto": "A picture is read as Unit. A survey in real heights is fitted to Map Height",
    "unit": "Black is zero, and white is Map Height",
    "metres": "Real heights at their true scale, with the lowest at zero",
}
SHOTS = {
    "wide": "The whole glade, from the south",
    "tree": "The great tree across the pond",
    "meadow": "Low in the grass",
    "pond": "Over the water, toward the fairy's home",
    "path": "From the path, into the glade",
    "landing": "The dragon's landing spot",
    "circle": "The summoning circle",
    "home": "The fairy's door",
}
PUSH = "How far round this object the grass is parted and pressed. Zero lets it pass"
PHASE = "This phase's share of the loop. The four shares are scaled to add up to one"


@dataclass(frozen=True)
class Terrain:
    """The ground: a clearing, a path, and hills out to the horizon."""

    enabled: bool = setting(True, "Terrain", "Show the ground. Plants keep their places without it")
    size: float = setting(
        50.0, "Size", "Side of the detailed square on which grass grows", (10, 1000), unit="m"
    )
    relief: float = setting(1.6, "Relief", "Height of the ground's swells", (0, 20), unit="m")
    clearing: float = setting(
        15.0, "Clearing", "Radius of the level, open middle", (10, 100), unit="m"
    )
    path_width: float = setting(
        1.3, "Path Width", "Width of the path. Zero gives none", (0, 5), unit="m"
    )
    hills: float = setting(70.0, "Far Hills", "Height of the far hills", (0, 200), unit="m")
    heightmap: str = setting(
        "", "Height Map", "A GeoTIFF, PNG, EXR, JPEG or raw file that gives the square its heights"
    )
    heightmap_height: float = setting(
        6.0, "Map Height", "Height of the map's white, or of a survey's top", (0, 1000), unit="m"
    )
    heightmap_range: str = setting(
        "auto", "Map Range", "What the map's values mean", choices=MAP_RANGES, formerly="unit"
    )
    staging: str = setting("seeded", "Staging", "The composition", choices=STAGINGS)
    mirrored: bool = setting(False, "Mirrored", "Swap the sides of the great tree and the path")
    resolution: int = setting(
        257, "Resolution", "Vertices along a side of the square", (17, 2049), advanced=True
    )
    octaves: int = setting(
        4, "Octaves", "Layers of noise, each twice as fine as the last", (1, 10), advanced=True
    )
    swell: float = setting(
        18.0, "Swell Width", "Width of the largest swells", (2, 200), unit="m", advanced=True
    )


@dataclass(frozen=True)
class Grass:
    """The meadow."""

    enabled: bool = setting(True, "Grass", "Grow grass")
    blades: int = setting(300_000, "Blades", "Blades in the whole meadow", (0, 5_000_000))
    style: str = setting(
        "blades",
        "Style",
        "What each blade is made of",
        choices={"blades": "Tapered, bent geometry", "cards": "Crossed quads with a tuft texture"},
    )
    height_min: float = setting(0.2, "Height Min", "Shortest blade", (0.01, 3), unit="m")
    height_max: float = setting(0.62, "Height Max", "Tallest blade", (0.01, 3), unit="m")
    width_min: float = setting(0.024, "Width Min", "Narrowest blade", (0.002, 0.5), unit="m")
    width_max: float = setting(0.046, "Width Max", "Widest blade", (0.002, 0.5), unit="m")
    focus: float = setting(
        0.85, "Focus", "Gather blades near the cameras, and widen the rest. Zero is an even meadow"
    )
    viewport_share: float = setting(
        1.0,
        "Density",
        "Share of the grass and flowers that the viewport shows. Renders and exports show all",
        panel="viewport",
    )
    viewport_distance: float = setting(
        0.0,
        "Distance",
        "The viewport shows grass, flowers and far woods only this near the Viewport Focus empty. "
        "Zero is no limit",
        (0, 1000),
        unit="m",
        panel="viewport",
    )
    level_density: float = setting(
        200.0, "Blades per m²", "Grass on your level's meshes", (0, 5000), panel="level"
    )
    level_most: int = setting(
        1_000_000,
        "Most Blades",
        "A level that would need more gets fewer, wider blades",
        (0, 5_000_000),
        panel="level",
    )
    level_slope: float = setting(
        40.0,
        "Slope Limit",
        "Nothing grows on steeper faces",
        (0, 180),
        unit="degrees",
        panel="level",
    )
    ground_colour: float = setting(
        0.0,
        "Ground Colour",
        "How far grass on your own meshes takes the colour of their texture",
        panel="level",
    )
    push_1: float = setting(0.9, "Reach", PUSH, (0, 20), unit="m", live=True, panel="pushers")
    push_2: float = setting(0.9, "Reach", PUSH, (0, 20), unit="m", live=True, panel="pushers")
    push_3: float = setting(0.9, "Reach", PUSH, (0, 20), unit="m", live=True, panel="pushers")
    push_4: float = setting(0.9, "Reach", PUSH, (0, 20), unit="m", live=True, panel="pushers")
    lit: bool = setting(
        True, "Lit", "Answer to lamps and shadows. Unlit grass follows only the hour", live=True
    )
    segments: int = setting(3, "Segments", "Segments along a blade", (1, 7), advanced=True)
    base_width: float = setting(
        0.75, "Base Width", "Width at the root, as a share of the widest", (0.1, 2), advanced=True
    )
    bend: float = setting(
        0.55, "Bend", "How far a tip leans, as a share of the height", (0, 2), advanced=True
    )
    bend_power: float = setting(
        2.0, "Bend Power", "Higher values keep the bend near the tip", (1, 5), advanced=True
    )
    clumping: float = setting(
        0.7, "Clumping", "How much neighbours agree in height and lean", advanced=True
    )
    blades_per_point: int = setting(
        6, "Blades per Point", "Blades that grow from each source point", (1, 32), advanced=True
    )


@dataclass(frozen=True)
class Trees:
    """The great tree, the ring of forest, its bushes, and the woods on the far hills."""

    enabled: bool = setting(True, "Trees", "Grow trees and bushes")
    count: int = setting(50, "Trees", "Trees, the great tree among them", (0, 5000))
    bushes: int = setting(36, "Bushes", "Bushes along the forest's edge", (0, 5000))
    far_woods: int = setting(1600, "Far Woods", "Light trees on the far hills", (0, 20_000))
    size: float = setting(1.0, "Size", "Scale of every tree", (0.3, 3))
    great_tree: str = setting("blossom", "Great Tree", "Species of the great tree", choices=SPECIES)
    leaf_mode: str = setting(
        "volume",
        "Leaves",
        "Where the leaf cards go",
        choices={"volume": "Through the envelope", "tips": "In balls round the branch tips"},
    )
    leaf_density: float = setting(1.0, "Leaf Density", "Scale of the number of cards", (0.1, 4))
    leaf_size: float = setting(1.0, "Leaf Size", "Scale of the cards", (0.3, 3))
    translucency: float = setting(
        0.5, "Translucency", "Light that comes through the leaves", (0, 2), live=True
    )
    variants: int = setting(2, "Variants", "Designs of each species", (1, 8), advanced=True)
    thick: float = setting(1.0, "Thick", "How common oaks are", advanced=True)
    slender: float = setting(0.7, "Slender", "How common birches are", advanced=True)
    blossom: float = setting(0.08, "Blossom", "How common cherries are", advanced=True)
    conifer: float = setting(0.7, "Conifer", "How common firs are", advanced=True)
    willow: float = setting(0.15, "Willow", "How common willows are", advanced=True)


@dataclass(frozen=True)
class Flowers:
    """Polar and garden flowers, in drifts of one kind."""

    enabled: bool = setting(True, "Flowers", "Grow flowers")
    count: int = setting(5000, "Flowers", "Flowers in the whole meadow", (0, 100_000))
    size: float = setting(0.11, "Size", "Width of a flower's head", (0.02, 1), unit="m")
    height: float = setting(0.5, "Height", "Length of a stem", (0.05, 2), unit="m")
    level_density: float = setting(
        0.6, "Flowers per m²", "Flowers on your level's meshes, in drifts", (0, 100), panel="level"
    )
    polar_share: float = setting(0.45, "Polar Share", "Share of the drifts that are polar flowers")
    pink: str = setting("#ff9cc8", "Pink", "Polar flowers range from this")
    purple: str = setting("#a684f5", "Purple", "Polar flowers range to this")
    pale: str = setting("#f7eedc", "Pale", "The commonest garden flower")
    golden: str = setting("#ffd23f", "Golden", "The second garden flower")
    bright: str = setting("#ff7a5c", "Bright", "The rarest garden flower")
    petals: int = setting(5, "Polar Petals", "Petals of a polar flower", (3, 12), advanced=True)
    garden_petals: int = setting(6, "Garden Petals", "Petals in a layer", (3, 16), advanced=True)
    layers: int = setting(2, "Layers", "Layers of a garden flower's petals", (1, 4), advanced=True)
    petal_width: float = setting(
        0.62, "Petal Width", "As a share of a petal's length", (0.1, 1.2), advanced=True
    )
    tilt: float = setting(
        15.0, "Tilt", "How far the outer petals rise", (-30, 75), unit="degrees", advanced=True
    )


@dataclass(frozen=True)
class Pond:
    """A pond that mirrors the glade, with a dressed shore."""

    enabled: bool = setting(True, "Pond", "Dig the pond")
    size: float = setting(1.0, "Size", "At 1 it is about 9 m across", (0.3, 1.2))
    ripples: float = setting(0.16, "Ripples", "How much waves bend the mirror image", live=True)
    reeds: int = setting(110, "Reeds", "Reeds in the shallows", (0, 1000))
    stones: int = setting(16, "Stones", "Stones along the shore", (0, 200))
    lilies: int = setting(21, "Lily Pads", "Pads on the water", (0, 200))


@dataclass(frozen=True)
class Fairy:
    """A fairy on an editable path, with a warm light above her."""

    enabled: bool = setting(True, "Fairy", "Let fairies fly")
    count: int = setting(1, "Fairies", "Each has her own path, rig and light", (1, 8))
    size: float = setting(0.9, "Height", "From head to toe", (0.2, 2), unit="m")
    altitude: float = setting(0.5, "Altitude", "Least room below her feet", (0, 10), unit="m")
    start: float = setting(0.0, "Start", "How far along her path she is at frame 1")
    light: float = setting(190.0, "Light", "Power of her light", (0, 1000), unit="W")
    wing_speed: float = setting(
        10.0, "Wing Speed", "Radians a second. To animate the beat, key Wing Phase", (0, 60)
    )
    hover_speed: float = setting(
        2.0, "Hover Speed", "Radians a second. To animate her bobbing, key Hover Phase", (0, 20)
    )
    hair: str = setting("#ffb04a", "Hair", "Her hair")
    dress: str = setting("#f0609e", "Dress", "The petals of her dress")
    wings: str = setting("#8fe6ff", "Wings", "The tips of her wings")


@dataclass(frozen=True)
class Fireflies:
    """A swarm that orbits the first fairy."""

    enabled: bool = setting(True, "Fireflies", "Let fireflies fly")
    count: int = setting(50, "Fireflies", "Fireflies in the swarm", (0, 500))
    radius: float = setting(2.5, "Radius", "How far they stray", (0.5, 20), unit="m")
    size: float = setting(0.085, "Size", "Radius of each one's glow", (0.01, 1), unit="m")
    lights: int = setting(8, "Real Lamps", "The nearest this many are real lamps", (0, 32))
    light: float = setting(14.0, "Lamp Power", "Power of each lamp", (0, 200), unit="W")
    cool: str = setting("#b8ff6a", "Cool", "The greenest firefly")
    warm: str = setting("#ffc44a", "Warm", "The most golden firefly")


@dataclass(frozen=True)
class Dragon:
    """A dragon that circles, dives, rests beside the great tree and takes off."""

    enabled: bool = setting(True, "Dragon", "Let the dragon fly")
    size: float = setting(
        0.8, "Size", "At 1 it spans 11 m. It shrinks to fit between the trees", (0.2, 2)
    )
    start: float = setting(0.0, "Start", "How far through its schedule it is at frame 1")
    lands_once: bool = setting(False, "Land Once", "Circle, land at the frame below, and stay")
    landing_frame: int = setting(240, "Landing Frame", "When it lands once", (1, 100_000))
    landing_x: float = setting(0.0, "Landing X", "Shift of the landing spot", (-50, 50), unit="m")
    landing_y: float = setting(0.0, "Landing Y", "Shift of the landing spot", (-50, 50), unit="m")
    hide: str = setting("#d9483b", "Hide", "Its scales")
    belly: str = setting("#ffe2a8", "Belly", "Its belly, horns and claws")
    wings: str = setting("#f08a3c", "Wings", "Its wings and its ridge")
    circling: float = setting(0.5, "Circling", PHASE, (0.05, 1), advanced=True)
    diving: float = setting(0.22, "Diving", PHASE, (0.05, 1), advanced=True)
    resting: float = setting(0.18, "Resting", PHASE, (0.05, 1), advanced=True)
    leaving: float = setting(0.1, "Taking Off", PHASE, (0.05, 1), advanced=True)
    radius: float = setting(15.0, "Circle", "Radius it circles", (8, 60), unit="m", advanced=True)
    altitude: float = setting(
        16.0, "Altitude", "It flies higher if trees need it", (5, 100), unit="m", advanced=True
    )
    gust_reach: float = setting(
        20.0, "Gust Reach", "How far its wings move the plants", (1, 60), unit="m", live=True
    )


@dataclass(frozen=True)
class Butterflies:
    """Butterflies round the great tree, which scatter as the dragon comes down."""

    enabled: bool = setting(True, "Butterflies", "Let butterflies fly")
    count: int = setting(14, "Butterflies", "Butterflies in the flock", (0, 200))
    size: float = setting(0.3, "Wingspan", "From tip to tip", (0.03, 2), unit="m")
    face_camera: bool = setting(
        False, "Face Camera", "Show their wings to the camera, to read from afar", live=True
    )
    scatter: float = setting(5.0, "Scatter", "How far they flee", (0, 20), unit="m")
    wariness: float = setting(
        32.0, "Wariness", "They flee a dragon this near their tree", (1, 100), unit="m"
    )


@dataclass(frozen=True)
class Snake:
    """A snake that crosses to the great tree, winds up it and climbs down again."""

    enabled: bool = setting(True, "Snake", "Let the snake climb")
    length: float = setting(3.6, "Length", "From nose to tail", (1, 8), unit="m")
    turns: float = setting(1.4, "Turns", "Times that it winds round the trunk", (0.75, 2))
    skin: str = setting("#ffd23f", "Skin", "Its back")
    markings: str = setting("#1f8a78", "Markings", "The diamonds along its back")


@dataclass(frozen=True)
class Windmill:
    """A windmill on the far rise."""

    enabled: bool = setting(True, "Windmill", "Build the windmill")
    size: float = setting(1.0, "Size", "At 1 its tower is 13 m tall", (0.3, 3))
    speed: float = setting(
        6.0, "Speed", "How fast it turns while any wind blows", (1, 30), unit="rpm"
    )
    walls: str = setting("#fbf0dc", "Walls", "Its tower")
    roof: str = setting("#c8553d", "Roof", "Its cap")


@dataclass(frozen=True)
class Magic:
    """The fairy's home, a summoning circle, and life that glows after dusk."""

    enabled: bool = setting(True, "Magic", "Let there be magic")
    home: bool = setting(True, "Fairy's Home", "A toadstool cottage by the pond")
    circle: bool = setting(True, "Summoning Circle", "Standing stones round a ring of runes")
    mushrooms: int = setting(16, "Mushrooms", "Clumps of glowing mushrooms", (0, 200))
    flowers: int = setting(12, "Lantern Flowers", "Clumps of glowing bells", (0, 200))
    wisps: int = setting(5, "Wisps", "Lights that drift over the pond after dusk", (0, 100))
    roof: str = setting("#e0483e", "Roof", "The cap of the fairy's home")
    runes: str = setting("#4fe6e0", "Runes", "The runes, their motes and their light")
    glow: str = setting("#58d8ff", "Glow", "Most mushrooms and wisps")
    bells: str = setting("#c78cff", "Bells", "The lantern flowers, and some mushrooms")


@dataclass(frozen=True)
class Dressing:
    """Rocks, logs, ferns and toadstools, drifting petals, and shafts of light."""

    enabled: bool = setting(True, "Dressing", "Dress the glade")
    rocks: int = setting(9, "Rocks", "Groups of boulders, if there is room", (0, 100))
    logs: int = setting(3, "Logs", "Fallen logs, if there is room", (0, 30))
    ferns: int = setting(44, "Ferns", "Ferns at the forest's edge, if there is room", (0, 400))
    toadstools: int = setting(7, "Toadstools", "Clumps of them, if there is room", (0, 100))
    petals: int = setting(160, "Petals", "Petals and leaves in the air", (0, 20_000))
    shafts: int = setting(9, "Shafts", "Shafts of the key light", (0, 40))
    shaft_light: float = setting(0.6, "Shaft Light", "Their brightness", (0, 4), live=True)
    caps: str = setting("#e0483e", "Caps", "The toadstools")


@dataclass(frozen=True)
class Wind:
    """One field that moves grass and trees, in their materials."""

    enabled: bool = setting(True, "Wind", "Move the plants")
    strength: float = setting(1.0, "Strength", "How far the plants move", (0, 4), live=True)
    direction: float = setting(
        20.0,
        "Direction",
        "Where the wind blows to, anticlockwise from the glade's X axis",
        (-360, 360),
        unit="degrees",
        live=True,
    )
    gusts: float = setting(0.7, "Gusts", "Share of the wind that comes in broad gusts", live=True)


@dataclass(frozen=True)
class Sky:
    """The sky, the sun and the moon."""

    enabled: bool = setting(True, "Sky", "Make a world, a sun and a moon")
    hour: float = setting(
        15.0, "Hour", "Time of day. The sun rises at 6 and sets at 18", (0, 24), unit="h", live=True
    )
    turn: float = setting(
        0.0,
        "Turn",
        "Turns the paths of the sun and the moon anticlockwise",
        (-180, 180),
        unit="degrees",
    )
    clouds: float = setting(0.5, "Clouds", "Cloud cover. Over 0.6 the light dims", live=True)
    stars: float = setting(1.0, "Stars", "Brightness of the stars", (0, 4), live=True)
    cycle: bool = setting(False, "Day Cycle", "Let the hour run on from the one above")
    day_length: float = setting(
        20.0,
        "Day Length",
        "While looping, whole days are fitted to the loop",
        (4, 86_400),
        unit="s",
    )
    panorama: str = setting(
        "", "Panorama", "An EXR, HDR, PNG or JPEG to replace the gradient and its clouds"
    )


@dataclass(frozen=True)
class Weather:
    """Rain and snow, and what they leave behind."""

    enabled: bool = setting(True, "Weather", "Allow rain and snow")
    rain: float = setting(0.0, "Rain", "How hard it rains", live=True)
    rainbow: float = setting(0.0, "Rainbow", "A bow in the north, by day", live=True)
    wetness: float = setting(0.0, "Wetness", "Darkens things, then fills puddles", live=True)
    snowfall: float = setting(0.0, "Snowfall", "How hard it snows", live=True)
    snow_cover: float = setting(0.0, "Snow Cover", "Whitens things, then piles up", live=True)
    drops: int = setting(
        14_000, "Drops", "Drops or flakes near the camera, at most", (0, 200_000), advanced=True
    )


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
    path: str = setting("#d9bd8a", "Path", "Bare earth")
    sand: str = setting("#dcc998", "Sand", "The pond's shore")
    shallows: str = setting("#7fd4bc", "Shallows", "Water near the shore")
    depths: str = setting("#1c7f9c", "Depths", "Deep water")
    rock: str = setting("#8f9096", "Rock", "Steep ground")
    bark: str = setting("#8a6650", "Bark", "Most trunks")
    pale_bark: str = setting("#eee6d6", "Pale Bark", "Birch trunks")
    leaf_low: str = setting("#2a7356", "Leaf Low", "The underside of a crown")
    leaf_high: str = setting("#9fd05a", "Leaf High", "The top of a crown")
    leaf_gold: str = setting("#d3dd62", "Leaf Gold", "The top of birches and willows")
    needle_low: str = setting("#1f5c58", "Needle Low", "The underside of a fir")
    needle_high: str = setting("#58a873", "Needle High", "The top of a fir")
    blossom_low: str = setting("#dc6fa0", "Blossom Low", "The underside of a crown in flower")
    blossom_high: str = setting("#ffd3de", "Blossom High", "The top of a crown in flower")


@dataclass(frozen=True)
class Timeline:
    """The clock that all motion follows."""

    enabled: bool = setting(True, "Timeline", "Run the clock. Without it nothing moves")
    loop: float = setting(20.0, "Loop", "Time after which all motion repeats", (4, 600), unit="s")
    looping: bool = setting(True, "Looping", "Repeat the motion. Turn it off for a long shot")
    cameras: bool = setting(True, "Cameras", "Make the composed cameras and the orbit")
    shot: str = setting("wide", "Shot", "The camera that starts out active", choices=SHOTS)
