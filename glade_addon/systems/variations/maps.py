"""Paints a chart as a picture map, in the glade's own palette."""

import numpy as np

from ...geometry.grids import blurred, regridded
from ...geometry.maths import Array, blend, linear_rgb, smoothstep, stream
from ...recipe.biomes import Biome
from ..look.settings import Look
from ..trees.species import SPECIES
from .charts import Chart, Mark
from .ink import Sheet

PIXELS = 256
_LIT, _SHADED = (1.6, 1.4, 1.05), (0.36, 0.5, 0.78)
_INK, _FOAM, _WALLS, _ROOF = map(linear_rgb, ("#3d3a45", "#eaf8f2", "#fff6e2", "#d2553a"))
_SNOW = linear_rgb("#f4f7fb")
# Metres of relief from which a land's tops are drawn as bare rock, and then as snow.
_MOUNTAINS = (90.0, 150.0)
# By kind of leaves, the dark and light swatches of the crowns that are not plain green.
_CROWNS = {
    "birch": ("meadow", "leaf_gold"),
    "blossom": ("blossom_low", "blossom_high"),
    "maple": ("leaf_low", "leaf_gold"),
    "needles": ("needle_low", "needle_high"),
    "pine": ("needle_low", "needle_high"),
}
# The way in which shadows fall.
_SOUTH_EAST = np.array([1.0, -1.0])


def painted_map(chart: Chart, look: Look, pixels: int = PIXELS) -> Array:
    """RGBA in sRGB, with north up and the rows from the bottom."""
    sheet = Sheet(chart.half_size, pixels)

    def lines(*kinds: str) -> list[Array]:
        return [line for each in chart.marks if each.kind in kinds for line in each.lines]

    heights = regridded(chart.heights, chart.axis, sheet.axis)
    _paint_land(sheet, chart, heights, look)
    sheet.paint(_INK, 0.6 * sheet.strokes(lines("cliff"), 3.2))
    sheet.paint(linear_rgb(look.rock), sheet.strokes(lines("cliff"), 1.6))
    sheet.paint(linear_rgb(look.leaf_low), sheet.strokes(lines("fence"), 1.7))
    sheet.paint(linear_rgb(look.rock), sheet.strokes(lines("wall"), 1.5))
    wet = _paint_water(
        sheet, [each for each in chart.marks if each.kind == "pond"], lines("stream"), look
    )
    ways = sheet.strokes(lines("path"), 1.7, 0.8)
    _paint_woods(sheet, chart, np.maximum(wet, ways), lines("tree"), look)
    _shade_relief(sheet, heights, 1 - wet)
    sheet.paint(0.3 * linear_rgb(look.path), 0.55 * ways)
    sheet.paint(
        blend(linear_rgb(look.path), _WALLS, np.array(0.4)), sheet.strokes(lines("path"), 1.7)
    )
    spots = (each for each in chart.marks if len(each.lines[0]) == 1 and each.kind != "tree")
    for spot in spots:
        _paint_building(sheet, spot, look)
    return sheet.encoded()


def _greens(look: Look, biome: Biome | None, level: Array) -> Array:
    def ramp(of: Look | Biome) -> Array:
        valley, meadow, sunny = map(linear_rgb, (of.valley, of.meadow, of.sunny))
        low = blend(valley, meadow, smoothstep(-0.5, 0.2, level))
        return blend(low, sunny, smoothstep(-0.05, 0.9, level))

    if not biome:
        return ramp(look)
    turf = blend(ramp(look), ramp(biome), np.array(biome.tint))
    return blend(turf, linear_rgb(look.sand), smoothstep(0.35, 0.65, np.array(biome.sand)))


def _paint_land(sheet: Sheet, chart: Chart, heights: Array, look: Look) -> None:
    relief = max(float(np.ptp(heights)), 1.0)
    level = (heights - heights.min()) / relief
    sheet.colours[:] = _greens(look, chart.biome, level)
    for area in (each for each in chart.marks if each.kind == "area" and each.biome):
        inside = np.nonzero(sheet.filled(area.lines))
        sheet.colours[inside] = _greens(look, area.biome, level[inside])
    north, east = np.gradient(heights, sheet.pixel)
    slopes, alpine = np.hypot(east, north), smoothstep(*_MOUNTAINS, relief)
    bare = np.maximum(smoothstep(0.7, 1.1, slopes), alpine * smoothstep(0.45, 0.65, level))
    sheet.paint(linear_rgb(look.rock), bare)
    sheet.paint(_SNOW, alpine * smoothstep(0.7, 0.76, level - 0.05 * slopes))
    interval = relief / 9
    away = (
        np.abs((heights / interval) % 1 - 0.5) * interval / np.maximum(slopes * sheet.pixel, 1e-6)
    )
    sheet.colours *= 1 - 0.17 * (1 - away).clip(0)[..., None]


def _shade_relief(sheet: Sheet, heights: Array, dry: Array) -> None:
    """Light the land from the north-west. Gentle land is shaded more boldly, so that it shows."""
    north, east = np.gradient(heights, sheet.pixel)
    steep = max(float(np.quantile(np.hypot(east, north), 0.75)), 0.08)
    facing = dry * np.tanh(0.6 * (east - north) / steep)
    sheet.colours *= blend(np.ones(3), _LIT, facing.clip(0))
    sheet.colours *= blend(np.ones(3), _SHADED, (-facing).clip(0))


def _paint_water(sheet: Sheet, ponds: list[Mark], streams: list[Array], look: Look) -> Array:
    still = np.zeros(sheet.colours.shape[:2])
    for pond in ponds:
        still = np.maximum(still, sheet.filled(pond.lines))
    wet = np.maximum(blurred(still, 1), sheet.strokes(streams, 2.4))
    depth = smoothstep(0.3, 1.05, blurred(wet, 30))
    sheet.paint(linear_rgb(look.sand), smoothstep(0.02, 0.3, blurred(wet, 2)) * 0.8)
    shallows, depths = linear_rgb(look.shallows), linear_rgb(look.depths)
    sheet.paint(blend(shallows, depths, 0.55 + 0.45 * depth), wet)
    sheet.paint(_FOAM, 0.5 * still * smoothstep(0.95, 0.6, blurred(still, 2)))
    return wet


def _paint_woods(sheet: Sheet, chart: Chart, bare: Array, lone: list[Array], look: Look) -> None:
    rng, count = stream(0, "map"), len(sheet.axis)
    radius = max(3.4 * sheet.pixel, 2.2)
    steps = np.arange(-chart.half_size, chart.half_size, 1.5 * radius)
    spots = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    spots += rng.uniform(0, 1.2 * radius, spots.shape)
    columns, rows = np.searchsorted(sheet.axis, spots.T).clip(0, count - 1)
    chance = regridded(chart.woods, chart.axis, sheet.axis) * (blurred(bare, 3) < 0.1)
    spots = spots[rng.random(len(spots)) < 1.05 * chance[rows, columns]]
    trees = np.vstack([np.c_[spots, radius * rng.uniform(0.8, 1.25, len(spots))], *lone])
    shadows = sheet.dots(trees[:, :2] + 0.45 * trees[:, 2:] * _SOUTH_EAST, trees[:, 2])
    sheet.paint(sheet.colours * _SHADED, shadows)
    # The commonest is drawn last, on top.
    species = np.roll(chart.wood_species or ("thick",) * 3, -1)
    for turn, tone in enumerate((0.16, 0.34, 0.62)):
        swatches = _CROWNS.get(SPECIES[species[turn]].leaves, ("leaf_low", "leaf_high"))
        low, high = (linear_rgb(getattr(look, name)) for name in swatches)
        centres, radii = trees[turn::3, :2], trees[turn::3, 2]
        sheet.paint(0.8 * low, sheet.dots(centres, radii))
        tops = sheet.dots(centres - 0.22 * radii[:, None] * _SOUTH_EAST, 0.68 * radii)
        sheet.paint(blend(low, high, np.array(tone)), tops)


def _paint_building(sheet: Sheet, building: Mark, look: Look) -> None:
    at, radius = building.lines[0][:, :2], max(building.lines[0][0, 2], 3 * sheet.pixel)
    top = {"circle": linear_rgb(look.rock), "jetty": linear_rgb(look.bark)}.get(
        building.kind, _ROOF
    )
    sheet.paint(_INK, 0.6 * sheet.dots(at + sheet.pixel * _SOUTH_EAST, radius + 1.2 * sheet.pixel))
    sheet.paint(_WALLS, sheet.dots(at, radius + 1.2 * sheet.pixel))
    sheet.paint(top, sheet.dots(at, radius))
