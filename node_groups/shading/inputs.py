"""The values that are the same for every pixel. Each is a driven scene property, `glade_<name>`."""

from ..builder import Colour, Float, Socket, Vector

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
    "key_colour": Colour,
    "shade": Colour,
    "zenith": Colour,
    "horizon": Colour,
    "cloud_colour": Colour,
    "clouds": Float,
    "bands": Float,
    "softness": Float,
    "fog_density": Float,
    "translucency": Float,
    "grass_lit": Float,
    # How near the ground the dragon is, times how hard it flaps.
    "downwash": Float,
    "dragon_position": Vector,
    "gust_reach": Float,
    "facing_camera": Float,
}
