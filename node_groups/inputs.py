"""The names that a shader group may give its inputs, besides the shell's own, such as `view`."""

from .builder import Colour, Float, Socket, Vector

# Plain float attributes of the mesh. One that a mesh lacks is zero.
MESH_NUMBERS = (
    "across",
    "blade_height",
    "calm",
    "crown_rise",
    "depth",
    "evergreen",
    "foam",
    "foliage",
    "ground_broadleaf",
    "ground_dirt",
    "ground_litter",
    "ground_moss",
    "ground_needles",
    "ground_rock",
    "ground_sand",
    "ground_scree",
    "ground_snow",
    "ground_woods",
    "hollow",
    "merge",
    "moss",
    "openness",
    "path",
    "radius",
    "rise",
    "rock",
    "shelter",
    "travel",
    "twig",
    "wander",
)
# Vector attributes, which are read as they are stored.
MESH_VECTORS = ("anchor", "corner", "course", "flow", "months")
PUSHERS = (1, 2, 3, 4)
# The dragons that raise gusts besides the first, and the creatures that press the grass.
MORE_DRAGONS, PRESSERS = (2, 3, 4), (1, 2, 3, 4)
# The values that are the same for every pixel. Each is a driven property, `glade_<name>`.
UNIFORMS: dict[str, type[Socket]] = {
    # Seconds.
    "time": Float,
    "loop": Float,
    # The heading is a horizontal unit vector.
    "wind_heading": Vector,
    "wind_strength": Float,
    "wind_gusts": Float,
    # Directions point to the light. The key light is the higher of the sun and the moon.
    "sun_direction": Vector,
    "moon_direction": Vector,
    "key_direction": Vector,
    # Under a clear sky. The `daylight` group turns them into `key_colour`, `shade` and so on.
    "clear_key_colour": Colour,
    "clear_shade": Colour,
    "clear_zenith": Colour,
    "clear_horizon": Colour,
    "clear_cloud_colour": Colour,
    "overcast": Float,
    "clouds": Float,
    # Radians by which this seed's clouds are turned.
    "cloud_turn": Float,
    "stars": Float,
    "rain": Float,
    "rainbow": Float,
    "wetness": Float,
    "snowfall": Float,
    "snow_cover": Float,
    # The month as a point on a circle, from (1, 0, 1) at New Year. With seasons off it is zero.
    "year": Vector,
    # Where the map of what keeps rain and snow off lies. Its heights are above the corner.
    "roof_corner": Vector,
    "roof_width": Float,
    "ripples": Float,
    "bands": Float,
    "softness": Float,
    "foreground": Float,
    "fog_density": Float,
    # How the fog suits this land: see the group `fitted_mist`.
    "fog_fit": Vector,
    "translucency": Float,
    "grass_lit": Float,
    # How near the ground the dragon is, times how hard it flaps.
    "downwash": Float,
    "dragon_position": Vector,
    **{f"downwash_{number}": Float for number in MORE_DRAGONS},
    **{f"dragon_position_{number}": Vector for number in MORE_DRAGONS},
    "gust_reach": Float,
    "facing_camera": Float,
    "shafts": Float,
    # Where each object that pushes the grass is, and how far it reaches.
    **{f"pusher_{number}": Vector for number in PUSHERS},
    **{f"push_{number}": Float for number in PUSHERS},
    **{f"presser_{number}": Vector for number in PRESSERS},
    **{f"press_{number}": Float for number in PRESSERS},
}
