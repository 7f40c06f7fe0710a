"""A humped bridge of stone: arches, coursed walls, parapets and a cobbled deck."""

from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array, counted_off, lifted
from ...geometry.mesh import Mesh, joined
from ...geometry.tracks import left_of, runs_of
from .deck import Deck, deck_over
from .pieces import ACROSS, ALONG, UPWARD, Palette, between, blocks, each, leaves
from .spans import Span
from .timberwork import lantern

# Metres: the thickness of a wall and of an arch's ring, and a parapet's height under its coping.
WALL, RING, PARAPET = 0.23, 0.3, 0.38
# The widest arch, the pier between two, a course of stones, and their rounding.
WIDEST, PIER, COURSE, BEVEL = 6.5, 0.9, 0.21, 0.03
PAIR = (-1.0, 1.0)


@dataclass(frozen=True)
class Arches:
    """A bridge's arches, which are half ellipses. Each array has a value for each arch."""

    middles: Array
    halves: Array
    springs: Array
    rises: Array

    def underside(self, along: Array, thickness: float = 0.0) -> Array:
        """The height of the arch at each place, or of its ring's back. Outside them it is -inf."""
        offsets = (along[..., None] - self.middles) / (self.halves + thickness)
        heights = self.springs + (self.rises + thickness) * np.sqrt(np.maximum(1 - offsets**2, 0))
        return np.where(np.abs(offsets) < 1, heights, -np.inf).max(axis=-1, initial=-np.inf)


def arch_bridge(span: Span, palette: Palette) -> Mesh:
    wet = np.count_nonzero(span.way.shore(span.along) < 0) * span.way.step
    deck = deck_over(span, float(np.clip(0.55 + 0.22 * wet, 0.9, 1.5)), 0.5)
    arches = _arches(deck)
    parts = [_core(deck, arches, palette), _rings(deck, arches, palette), _cobbles(deck, palette)]
    for side in PAIR:
        parts += [
            _wall(deck, arches, side, palette),
            _parapet(deck, side, palette),
            _ivy(deck, arches, side, palette),
        ]
    parts += [_piers(deck, arches, palette), _pillars(deck, palette)]
    return joined([*parts, _abutments(deck, arches, palette)])


def _arches(deck: Deck) -> Arches:
    span, rows = deck.span, []
    for first, last in runs_of(~np.isnan(deck.water)):
        start = max(span.along[first] - 0.1, span.start + 0.6)
        length = min(span.along[last] + 0.1, span.end - 0.6) - start
        count = int(np.ceil((length + PIER) / (WIDEST + PIER)))
        spring = float(np.nanmin(deck.water[first : last + 1])) - 0.08
        for index in range(count if length > 0.3 else 0):
            half = ((length + PIER) / count - PIER) / 2
            middle = start + half + index * (2 * half + PIER)
            # As high as fits under the deck, and no more than half a circle.
            offsets = np.linspace(-0.95, 0.95, 15)
            room = deck.height(middle + offsets * (half + RING)) - 0.05 - spring
            rise = max(float(np.min(room / np.sqrt(1 - offsets**2))) - RING, 0.15)
            rows.append((middle, half, spring + max(rise - half, 0), min(rise, half)))
    return Arches(*np.reshape(rows, (-1, 4)).T)


def _footing(deck: Deck, along: Array) -> Array:
    """A height that is in the ground from one side to the other."""
    across = np.linspace(-1, 1, 3) * (deck.half(along)[..., None] + WALL)
    return deck.span.way.floor(along[..., None], across).min(axis=-1) - 0.25


def _core(deck: Deck, arches: Arches, palette: Palette) -> Mesh:
    """The dark body that shows in the joints."""
    jambs = np.r_[arches.middles - arches.halves, arches.middles + arches.halves]
    joints = np.unique(np.r_[deck.joints(0.25, 0.03), jambs - 0.11, jambs + 0.11])
    along = between(joints[:-1], joints[1:], ALONG)
    across = ACROSS * (deck.half(along) + WALL - 0.05)
    top = deck.height(along, across) - 0.025
    bottom = np.minimum(np.maximum(arches.underside(along, 0.1), _footing(deck, along)), top - 0.02)
    corners = deck.span.way.point(along, across, np.where(UPWARD > 0, top, bottom))
    return blocks(corners, palette.mortar(len(along)))


def _rings(deck: Deck, arches: Arches, palette: Palette) -> Mesh:
    """The wedges of each arch, which run right through the bridge, and its keystone."""
    counts = 2 * np.round(np.hypot(arches.halves, arches.rises) / 0.27).astype(int) + 1
    arch, index = counted_off(counts)
    counts = counts[arch]
    shares = between(index, index + 1, ALONG) / each(counts)
    # On a flat ellipse, equal angles would crowd the wedges at its ends.
    flatness = each(1 - arches.rises[arch] / arches.halves[arch])
    angles = np.pi * shares + 0.2 * flatness * np.sin(2 * np.pi * shares)
    is_key = each(2 * index + 1 == counts)
    depth = RING + 0.035 * each((-1.0) ** index) + palette.jitter(0.015, len(arch), 1, 1, 1)
    depth = np.where(UPWARD > 0, np.where(is_key, RING + 0.11, depth), -0.03 * is_key)
    half, rise = each(arches.halves[arch]), each(arches.rises[arch])
    outward = np.array([-rise * np.cos(angles), half * np.sin(angles)])
    outward /= np.hypot(*outward)
    along = each(arches.middles[arch]) - half * np.cos(angles) + depth * outward[0]
    heights = each(arches.springs[arch]) + rise * np.sin(angles) + depth * outward[1]
    inner = deck.half(along) + 0.03
    outer = inner + WALL + 0.035 + 0.04 * is_key + palette.jitter(0.012, len(arch), 1, 1, 1)
    way, colours = (
        deck.span.way,
        1.4 * palette.stone(len(arch), 0.6 * (np.sin(angles.mean(axis=(1, 2, 3))) < 0.4)),
    )
    faces = [
        blocks(way.point(along, s * np.where(ACROSS > 0, outer, inner), heights), colours, BEVEL)
        for s in PAIR
    ]
    vault = np.minimum(heights, deck.height(along, ACROSS * inner) - 0.06)
    return joined([*faces, blocks(way.point(along, ACROSS * inner, vault), 0.75 * colours, BEVEL)])


def _bond(joints: Array, courses: int, palette: Palette) -> tuple[Array, Array, Array]:
    """The start, end and course of stones whose joints are staggered from course to course."""
    count = len(joints) - 1
    places = np.arange(count + 2) - 0.5 * (np.arange(courses)[:, None] % 2)
    places = places + palette.jitter(0.2, courses, count + 2) * ((places > 0) & (places < count))
    places = np.interp(places, np.arange(count + 1), joints)
    starts, ends = places[:, :-1], places[:, 1:]
    is_laid = ends > starts
    return starts[is_laid], ends[is_laid], np.nonzero(is_laid)[0]


def _wall(deck: Deck, arches: Arches, side: float, palette: Palette) -> Mesh:
    """Level courses from the ground up to the deck, cut to fit round the arches."""
    way, joints = deck.span.way, deck.joints(0.42, 0.05)
    lowest = float(_footing(deck, joints).min())
    # A very tall wall has larger stones, and not more of them.
    course = max(COURSE, (deck.heights.max() - lowest) / 24)
    starts, ends, courses = _bond(joints, int((deck.heights.max() - lowest) / course) + 2, palette)
    along = between(starts, ends, ALONG)
    inner = deck.half(along) + 0.05
    floor = way.floor(along, side * (inner + WALL)).min(axis=1, keepdims=True)
    top = np.minimum(
        lowest + course * each(courses + 1) + 0 * along, deck.height(along, side * inner)
    )
    bottom = np.maximum(lowest + course * each(courses), arches.underside(along, 0.5 * RING))
    is_laid = ((top > bottom + 0.03) & (top > floor)).any(axis=(1, 2, 3))
    # Where an arch cuts a corner off, the stone is drawn back into the ring.
    for _ in range(5):
        is_cut = (bottom > top + 0.3 * RING) & each(is_laid)
        along = np.where(is_cut, along + 0.3 * (along[:, ::-1] - along), along)
        bottom = np.maximum(lowest + course * each(courses), arches.underside(along, 0.5 * RING))
    along, inner, top, bottom = (
        a[is_laid] for a in (along, inner, top, np.minimum(bottom, top - 0.01))
    )
    outer = inner + WALL - 0.05 + palette.jitter(0.018, len(along), 1, 1, 1)
    heights = np.where(UPWARD > 0, top, bottom)
    corners = way.point(along, side * np.where(ACROSS > 0, outer, inner), heights)
    damp = np.clip(0.75 - (top.mean(axis=(1, 2, 3)) - np.nanmin(deck.water)), 0.06, 0.7)
    return blocks(corners, 0.8 * palette.stone(len(along), damp), BEVEL)


def _parapet(deck: Deck, side: float, palette: Palette) -> Mesh:
    """Two courses and a coping, which follow the deck."""
    starts, ends, courses = _bond(deck.joints(0.4, 0.3), 3, palette)
    is_laid = np.all(
        [
            deck.span.way.may_be_edged(end, side * (deck.half(end) + face))
            for end in (starts, ends)
            for face in (0, WALL)
        ],
        axis=0,
    )
    along, courses = between(starts[is_laid], ends[is_laid], ALONG), courses[is_laid]
    count, is_coping = len(courses), each(courses == 2)
    levels = np.array([-0.03, PARAPET / 2, PARAPET, PARAPET + 0.12])
    above = between(levels[courses] - 0.008, levels[courses + 1] + 0.008, UPWARD)
    above = above + is_coping * (UPWARD > 0) * palette.jitter(0.018, count, 2, 1, 1)
    middle = deck.half(along) + WALL / 2 + palette.jitter(0.014, count, 2, 1, 1)
    across = side * (middle + ACROSS * (WALL / 2 + 0.04 * is_coping))
    corners = deck.span.way.point(
        along + 0.006 * ALONG, across, deck.height(along, side * middle) + above
    )
    colours = palette.stone(count, 0.16) * np.where(courses == 2, 1.35, 0.88)[:, None]
    return blocks(corners, colours, BEVEL)


def _ivy(deck: Deck, arches: Arches, side: float, palette: Palette) -> Mesh:
    """Patches of leaves that spill over a parapet and trail down the wall."""
    span, random = deck.span, palette.random
    patches = (
        span.start
        + span.length
        * (np.arange(count := int(span.length / 4) + 1) + random.uniform(0.15, 0.85, count))
        / count
    )
    offsets = random.normal(0, 0.27, (count, 11, 1))
    strands = (patches[:, None, None] + offsets).clip(span.start, span.end)
    lengths = random.uniform(0.5, 1.3, offsets.shape) * np.exp(-((offsets / 0.4) ** 2))
    drops = np.linspace(-0.16, 1.3, 19) + palette.jitter(0.03, count, 11, 19)
    along = (strands + palette.jitter(0.06, *drops.shape))[drops < lengths]
    drops = drops[drops < lengths]
    outer = deck.half(along) + WALL + 0.09 + np.minimum(drops, 0)
    heights = deck.height(along, side * outer) + PARAPET + 0.16 - np.maximum(drops, 0)
    is_held = deck.is_edged(along, side) & (heights > arches.underside(along) - 0.2)
    middles = span.way.point(along, side * outer, heights)[is_held]
    outward = lifted(side * left_of(span.way.heading(along)), np.where(drops < 0.03, 2, 0.5))
    return leaves(middles, outward[is_held], 0.085, palette)


def _cobbles(deck: Deck, palette: Palette) -> Mesh:
    joints = deck.joints(0.3)
    columns = int(np.clip(2 * deck.half(joints).mean() / 0.36, 2, 16))
    rights, lefts, rows = _bond(np.linspace(-1, 1, columns + 1), len(joints) - 1, palette)
    along = between(joints[rows], joints[rows + 1], ALONG)
    across = between(rights, lefts, ACROSS) * (deck.half(along) + 0.02)
    top = deck.boards(joints[rows], joints[rows + 1], along, across)
    top += palette.jitter(0.006, len(rows), 1, 1, 1) - 0.005
    heights = np.where(UPWARD > 0, top, deck.height(along, across) - 0.1)
    corners = deck.span.way.point(along, across, heights)
    return blocks(corners, palette.stone(len(rows), 0.05), 0.02, 2)


def _piers(deck: Deck, arches: Arches, palette: Palette) -> Mesh:
    """A stepped buttress on each side, wherever two arches meet."""
    ends, starts = (arches.middles + arches.halves)[:-1], (arches.middles - arches.halves)[1:]
    is_pier = starts - ends < PIER + 0.01
    middles = ((starts + ends) / 2)[is_pier].repeat(4)
    tier, springs = np.arange(len(middles)) % 4, arches.springs[1:][is_pier].repeat(4)
    along = each(middles) + ALONG * each(0.42 - 0.04 * tier) * np.where(ACROSS > 0, 0.35, 1)
    across = deck.half(along) + np.where(ACROSS > 0, WALL + each(0.5 - 0.1 * tier), 0.1)
    bottom = np.where(tier == 0, _footing(deck, middles) - 0.3, springs + COURSE * tier)
    heights = between(bottom, springs + COURSE * (tier + 1), UPWARD)
    corners = np.vstack([deck.span.way.point(along, side * across, heights) for side in PAIR])
    return blocks(corners, palette.stone(len(corners), np.tile(0.7 - 0.2 * tier, 2)), BEVEL)


def _abutments(deck: Deck, arches: Arches, palette: Palette) -> Mesh:
    """Two courses on the bed at each foot of an arch, whose low haunch would overhang the bank."""
    arch, side, course, stone = np.indices((len(arches.middles), 2, 2, 4)).reshape(4, -1)
    way, side, half = deck.span.way, 2 * side - 1, arches.halves[arch]
    height = np.minimum(2 * COURSE, 0.55 * arches.rises[arch])
    # They reach out to where the arch's underside is as high as they are.
    face = half * np.sqrt(1 - (height / arches.rises[arch]) ** 2) - 0.09 + 0.04 * course
    along = each(arches.middles[arch]) + each(side) * between(face, half + RING + 0.1, ALONG)
    joints = np.array([(-1, -0.4, 0.1, 0.65, 1), (-1, -0.6, -0.1, 0.4, 1)])
    across = between(joints[course, stone], joints[course, stone + 1], ACROSS)
    across = across * (deck.half(along) + WALL + each(0.15 - 0.04 * course))
    top = np.minimum(each(arches.springs[arch] + height), deck.height(along, across) - 0.06)
    top = top - COURSE * each(1 - course)
    bed = way.floor(along, across).min(axis=(1, 2, 3), keepdims=True) - 0.25
    bottom = np.minimum(top - COURSE - 0.01, np.where(each(course), np.inf, bed))
    corners = way.point(along, across, np.where(UPWARD > 0, top, bottom))
    return blocks(corners, 1.15 * palette.stone(len(arch), 0.6 - 0.3 * course), BEVEL)


def _pillars(deck: Deck, palette: Palette) -> Mesh:
    """A capped pillar at each corner. One of them carries a lantern."""
    way, ends, parts = deck.span.way, deck.joints(np.inf, 0.24), []
    levels, halves = np.array([-0.3, 0.24, 0.48, 0.72, 0.84, 0.93]), (0.22, 0.2, 0.2, 0.25, 0.14)
    for side in PAIR:
        for end in ends[deck.is_edged(deck.span.along, side)[[0, -1]]]:
            across = side * (deck.half(end) + 0.19)
            heights = deck.height(end, across) + levels
            heights[0] = min(heights[0], float(_footing(deck, np.array(end))))
            lean = palette.jitter(0.016, 2, 5, 1, 1, 1)
            along, sideways = (
                at + d * each(halves)
                for at, d in ((end + lean[0], ALONG), (across + lean[1], ACROSS))
            )
            corners = way.point(along, sideways, between(heights[:-1] - 0.01, heights[1:], UPWARD))
            parts.append(
                blocks(corners, 1.12 * palette.stone(5, np.array([0.6, 0.1, 0, 0.2, 0])), 0.04)
            )
            if side > 0 and end == ends[0]:
                parts.append(
                    lantern(way.point(end, across, heights[-1]), -way.heading(end), palette)
                )
    return joined(parts) if parts else blocks(np.empty((0, 2, 2, 2, 3)), np.empty((0, 3)))
