"""Predicts each number of a block from earlier ones. What is left over is small, and packs well."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...geometry.maths import Array, stream
from .blocks import Block

# A weight counts 1/256ths.
WEIGHT_BITS = 8
# With these limits, no weighted sum leaves an int32.
_MOST_TERMS, _MOST_WEIGHT, _MOST_MIXED = 4, 2**10, 2**18
# The choices are made on this many rows.
_SAMPLE = 1024
# With fewer rows a mix saves a few bytes, and a large land has thousands of such blocks.
_FEWEST_MIXED = 128
# What a term must save to be worth its place in the header, in bits: in all, and on each row.
_TERM_BITS, _TERM_ROW_BITS = 80, 0.05

Lags = tuple[int, ...]
# Pairs of an earlier column and its weight.
Mix = list[tuple[int, int]]


@dataclass(frozen=True)
class Column:
    step: float
    lags: Lags
    mix: Mix
    base: int
    misses: Array


def predicted(block: Block) -> list[Column]:
    wholes = _folded(block)
    if not (rows := wholes.shape[1]):
        return [Column(1, (), [], 0, column) for column in wholes]
    # A column of 0 and 1, say, needs no finer step than 1.
    bits = np.bitwise_or.reduce(wholes, axis=1)
    shifts = np.log2(np.maximum(bits & -bits, 1)).astype(np.int32)
    wholes >>= shifts[:, None]
    steps = block.steps.repeat(block.fold) * 2.0**shifts

    options: list[Lags] = [(), (1,), (1, 1), (1, 1, 1)]
    options += [(block.grid,), (1, block.grid)] if block.grid else []
    at = np.arange(rows) if rows <= _SAMPLE else stream(0, "rows").integers(rows, size=_SAMPLE)
    samples = np.stack([_differences_at(wholes, lags, at) for lags in options])
    chosen = _bits(samples).argmin(axis=0)
    # A sample can miss the few rows that differ, and a long run of anything packs as well as any.
    chosen[wholes.min(axis=1) == wholes.max(axis=1)] = 0
    differences = [_differences(c, options[n]) for c, n in zip(wholes, chosen, strict=True)]
    may_mix = np.array([max(each.max(), -each.min()) < _MOST_MIXED for each in differences])
    sample = samples[chosen, np.arange(len(wholes))]
    mixes, left = list[Mix]([[]] * len(wholes)), sample
    if rows >= _FEWEST_MIXED:
        mixes, left = _mixes(sample * may_mix[:, None], rows)
    bases = _middles(np.where(may_mix[:, None], left, sample)).astype(int).ravel().tolist()

    columns = []
    for own, step, option, mix, base in zip(differences, steps, chosen, mixes, bases, strict=True):
        mixed = sum(weight * differences[earlier] for earlier, weight in mix)
        misses = own - (base + (mixed >> WEIGHT_BITS))
        columns.append(Column(float(step), options[option], mix, base, misses))
    return columns


def _folded(block: Block) -> Array:
    """A copy of the numbers, with `fold` columns for each and as many times fewer rows."""
    columns, rows = block.wholes.shape
    whole = np.pad(block.wholes, ((0, 0), (0, -rows % block.fold)), "edge")
    folds = whole.shape[1] // block.fold
    turned = whole.reshape(columns, folds, block.fold).swapaxes(1, 2)
    return turned.astype(np.int32, order="C").reshape(columns * block.fold, folds)


def _differences(column: Array, lags: Lags) -> Array:
    for lag in lags:
        column = np.concatenate([column[:lag], column[lag:] - column[:-lag]])
    return column


def _differences_at(wholes: Array, lags: Sequence[int], at: Array) -> Array:
    if not lags:
        return (wholes[:, at.clip(0)] * (at >= 0)).astype(np.float32)
    return _differences_at(wholes, lags[1:], at) - _differences_at(wholes, lags[1:], at - lags[0])


def _middles(samples: Array) -> Array:
    """Nearly the median along the last axis."""
    few = np.sort(samples[..., :: samples.shape[-1] // 64 + 1])
    return few[..., few.shape[-1] // 2, None]


def _bits(samples: Array) -> Array:
    """About how many bits each number takes, along the last axis."""
    return np.log2(1 + 4 * np.abs(samples - _middles(samples))).mean(axis=-1)


def _mixes(sample: Array, rows: int) -> tuple[list[Mix], Array]:
    """For each column the earlier ones that predict it best, and what they leave of the sample.

    This is forward selection by least squares, for all the columns at once.
    """
    count = len(sample)
    own, centred = np.arange(count), sample - sample.mean(axis=1, keepdims=True, dtype=float)
    gram = centred @ centred.T
    # Indexed [column, candidate], and net of the terms that the column has so far.
    shared, spread = gram.copy(), np.tile(gram.diagonal(), (count, 1))
    terms, directions = np.empty((count, 0), int), list[Array]()
    mixes: list[Mix] = [[] for _ in own]
    left, costs = sample.copy(), _bits(sample)
    for size in range(1, min(_MOST_TERMS + 1, count)):
        is_new = (own < own[:, None]) & (spread > 1e-9 * gram.diagonal() + 1e-6)
        best = np.where(is_new, shared**2 / spread.clip(1e-6), -1).argmax(axis=1)
        found = is_new[own, best]
        direction = gram[best] - sum(each[own, best, None] * each for each in directions)
        direction *= (found / np.sqrt(spread[own, best].clip(1e-6)))[:, None]
        shared -= direction[own, own, None] * direction
        spread -= direction**2
        directions.append(direction)
        terms = np.column_stack([terms, best])

        matrices = gram[terms[:, :, None], terms[:, None]]
        matrices[~found] = np.eye(size)
        solved = (np.linalg.pinv(matrices, 1e-12) @ gram[own[:, None], terms][..., None])[..., 0]
        weights = np.rint(solved * 2**WEIGHT_BITS).clip(-_MOST_WEIGHT, _MOST_WEIGHT)
        missed = sample - np.floor((weights[:, None] @ sample[terms])[:, 0] / 2**WEIGHT_BITS)
        cost = _bits(missed) + size * (_TERM_BITS / rows + _TERM_ROW_BITS)
        for column in np.flatnonzero(found & (cost < costs)):
            pairs = zip(terms[column].tolist(), weights[column].tolist(), strict=True)
            mixes[column] = [(earlier, int(weight)) for earlier, weight in pairs if weight]
            left[column], costs[column] = missed[column], cost[column]
    return mixes, left
