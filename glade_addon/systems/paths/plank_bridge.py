"""A humped bridge of planks, on two beams and as many trestles as it needs."""

import numpy as np

from ...geometry.maths import Array
from ...geometry.mesh import Mesh, joined
from .deck import Deck, deck_over
from .pieces import ACROSS, ALONG, UPWARD, Palette, between, blocks, each, poles
from .spans import Span
from .timberwork import RAIL, handrail, lantern

PLANK, THICKNESS, BEAM = 0.24, 0.06, 0.17
PAIR = np.array([-1.0, 1.0])


def plank_bridge(span: Span, palette: Palette) -> Mesh:
    deck = deck_over(span, 0.75, 0.36)
    posts = deck.joints(1.25, 0.22)
    rails = [_rail(deck, posts, side, palette) for side in PAIR]
    parts = [_planks(deck, palette), _beams(deck, palette), _trestles(deck, posts, palette), *rails]
    if span.length > 5 and deck.is_edged(posts, 1)[0]:
        foot = deck.point(posts[0], deck.half(posts[0]) + 0.1, RAIL + 0.1)
        parts.append(lantern(foot, -span.way.heading(posts[0]), palette))
    return joined(parts)


def _planks(deck: Deck, palette: Palette) -> Mesh:
    joints = deck.joints(PLANK)
    count = len(joints) - 1
    joints[1:-1] += 0.12 * palette.jitter(1, count - 1) * np.diff(joints)[1:]
    gaps = 0.045 * np.diff(joints)
    along = between(joints[:-1] + gaps, joints[1:] - gaps, ALONG)
    along = along + each(gaps) * palette.jitter(0.8, count, 1, 2, 1)
    across = ACROSS * (each(deck.half(joints[1:])) + 0.04 + palette.jitter(0.05, count, 1, 2, 1))
    top = deck.boards(joints[:-1], joints[1:], along, across)
    top += palette.jitter(0.006, count, 1, 2, 1)
    corners = deck.span.way.point(along, across, top + THICKNESS * (UPWARD - 1) / 2)
    return blocks(corners, palette.timber(count, 0.62))


def _beams(deck: Deck, palette: Palette) -> Mesh:
    """Two beams, and boards between them that close the gaps of the planks."""
    joints = deck.joints(0.4, 0.02)
    along = between(joints[:-1], joints[1:], ALONG)
    floor = deck.point(along, ACROSS * (deck.half(along) - 0.1), 0.02 * UPWARD - 0.05)
    parts = [blocks(floor, 0.5 * palette.timber(len(along)))]
    for side in PAIR:
        across = side * (deck.half(along) - 0.1) + 0.06 * ACROSS
        corners = deck.point(along, across, 0.01 - THICKNESS + BEAM * (UPWARD - 1) / 2)
        parts.append(blocks(corners, 0.8 * palette.timber(1).repeat(len(along), axis=0)))
    return joined(parts)


def _trestles(deck: Deck, posts: Array, palette: Palette) -> Mesh:
    """A bearer under each pair of posts, and braced piles under every other one."""
    way, under = deck.span.way, -THICKNESS - BEAM - 0.04
    half = deck.half(posts)[:, None]
    bearers = deck.point(posts[:, None], PAIR * (half + 0.24), under)
    index = np.arange(len(posts))
    is_piled = np.minimum(index, index[::-1]) % 2 == 1
    is_piled[[0, -1]] = True
    along, half = posts[is_piled, None], half[is_piled]
    heads = deck.point(along, PAIR * (half - 0.1), under)
    splay = PAIR * (half - 0.1 + 0.1 * np.clip(heads[..., 2] - way.floor(along), 0, 4))
    feet = way.point(along, splay, np.minimum(way.floor(along, splay), heads[..., 2]) - 0.3)
    piles = np.stack([feet, heads], axis=2).reshape(-1, 2, 3)
    is_tall = (heads - feet)[..., 2].min(axis=1) > 1.1
    lower = heads + 0.7 * (feet - heads)
    braces = np.stack([heads, lower[:, ::-1]], axis=2)[is_tall].reshape(-1, 2, 3)
    return joined(
        [
            poles(bearers, 0.06, palette.timber(len(bearers), 0.1)),
            poles(piles, (0.1, 0.08), 0.75 * palette.timber(len(piles)), 7),
            poles(braces, 0.035, 0.85 * palette.timber(len(braces))),
        ]
    )


def _rail(deck: Deck, posts: Array, side: float, palette: Palette) -> Mesh:
    half = deck.half(posts)
    feet = deck.point(posts, side * (half + 0.01), -THICKNESS - BEAM - 0.12)
    heads = deck.point(posts, side * (half + 0.1), RAIL)
    is_edged = deck.is_edged(np.sort(np.r_[posts, (posts[1:] + posts[:-1]) / 2]), side)
    return handrail(feet, heads, is_edged[:-1:2] & is_edged[1::2] & is_edged[2::2], palette)
