"""Where the sun and the moon stand, and the colours of the light, at each hour."""

import numpy as np

from ...geometry.maths import Array, lifted, linear_rgb, polar, smoothstep
from .settings import Sky

# Zenith, horizon and cloud as swatches; shade as linear light.
NIGHT = ("#0a1048", "#4478c8", "#6480c8", (0.04, 0.11, 0.42))
TWILIGHT = ("#2c3478", "#c98aa6", "#a67cb4", (0.15, 0.14, 0.37))
DUSK = ("#4b55ac", "#ffc08a", "#ffcdb0", (0.33, 0.31, 0.6))
# Between dusk and day, which would else mix to mauve.
GOLDEN = ("#2a78dc", "#ffe6d0", "#fff0dc", (0.28, 0.38, 0.62))
DAY = ("#2580e0", "#c6e8f7", "#fff9ee", (0.29, 0.42, 0.58))
# By hours from noon.
MOODS = {3.8: DAY, 4.7: GOLDEN, 5.4: DUSK, 6.3: TWILIGHT, 7.4: NIGHT}

LOW_SUN, HIGH_SUN = np.array([1.5, 0.66, 0.24]), np.array([1.2, 1.0, 0.6])
MOON = np.array([0.2, 0.44, 0.75])
_LUMA = np.array([0.2126, 0.7152, 0.0722])


def sun_angles(hour: Array, turn: float = 0) -> tuple[Array, Array]:
    """The sun's elevation, and its bearing anticlockwise from X.

    It passes south and sets north-west.
    """
    from_noon = (hour - 12) / 6
    return np.radians(62) * np.cos(from_noon * np.pi / 2), np.radians(turn - 90 - 140 * from_noon)


def moon_angles(hour: Array, turn: float = 0) -> tuple[Array, Array]:
    """The moon's elevation and bearing. It keeps low in the north, where the cameras look."""
    phase = hour / 24 * 2 * np.pi
    return np.radians(27) * np.cos(phase), np.radians(turn + 90 + 5 * np.sin(phase))


def direction(elevation: Array, bearing: Array) -> Array:
    return lifted(polar(bearing, np.cos(elevation)), np.sin(elevation))


def sunlight(hour: Array, tint: str = "#ffffff") -> Array:
    """What the sun adds to a white surface that faces it. It fades out at the horizon."""
    elevation = sun_angles(hour)[0][:, None]
    colour = LOW_SUN + (HIGH_SUN - LOW_SUN) * smoothstep(0.1, 0.65, elevation)
    return tinted(colour, tint) * smoothstep(0, 0.14, elevation)


def moonlight(hour: Array) -> Array:
    return MOON * smoothstep(0, 0.2, moon_angles(hour)[0][:, None])


def tinted(colours: Array, tint: str) -> Array:
    """Colours in the hue of a swatch, and as bright as they were. A grey leaves them alone."""
    hue = linear_rgb(tint) + 1e-3
    shifted = colours * (hue / hue.max())
    return shifted * ((colours @ _LUMA) / (shifted @ _LUMA))[..., None]


def sky_colours(hour: Array, sky: Sky) -> dict[str, Array]:
    from_noon = np.abs(hour - 12)
    moods = np.array([[*map(linear_rgb, mood[:3]), mood[3]] for mood in MOODS.values()])
    colours = {
        name: np.stack([np.interp(from_noon, list(MOODS), c) for c in moods[:, index].T], axis=-1)
        for index, name in enumerate(("zenith", "horizon", "cloud_colour", "shade"))
    }
    tints = {"zenith": sky.zenith_tint, "horizon": sky.horizon_tint, "shade": sky.shade_tint}
    return colours | {name: tinted(colours[name], tint) for name, tint in tints.items()}
