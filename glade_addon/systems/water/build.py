"""Ponds: the water of each, and its dressed shore."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

import bpy
import numpy as np

from ...geometry.maths import TAU, stream, turns, unit
from ...place.footprints import COMPOSED, Footprint, Outline, Union
from ...place.ground import Ground
from ...place.kinds import STRUCTURE, WATER
from ...rebuild import tags
from ...rebuild.feet import foot_of, frame_of
from ...rebuild.handles import feature_id, handles
from ...rebuild.placement import glade_matrix
from ...rebuild.reads import Stage, fact
from ...rebuild.step_parts import in_parts
from ...rebuild.steps import step
from ..build import ALL, CAMERA_ONLY, NO_SHADOW, Build, Place
from ..features.plots import Plot, builds_feature
from ..look.settings import Look
from ..seasons.plants import WATER_PLANTS, seasonal
from ..terrain.composition import composition_of
from ..terrain.footprints import DRY_POND, OUTLINE_POINTS, footprints_of, mark_as_composed
from ..terrain.ground import ground_of
from . import plants, shapes, shore
from .bank_paint import painted_bank
from .basins import COARSE, spacing_at
from .margins import bank_of, surf_of
from .mirrors import Sheet, build_mirrors
from .settings import Pond, PondFeature
from .shapes import depth_of, level_of, ring_of, salt_ponds
from .shore import USUAL_PERIMETER, Shore

# Metres by which one sheet of water lies under another that it overlaps.
UNDER = 0.004
# By name: how the things are placed and modelled, their material, and the most on a drawn pond.
DRESSING = {
    "stones": (shore.stone_rows, shore.stones, "stone", 400),
    "reeds": (shore.reed_rows, plants.reeds, "flowers", 3000),
    "lilies": (shore.lily_rows, plants.lilies, "flowers", 600),
}


@step("pond", Stage.FEATURES)
def build_ponds(build: Build) -> None:
    if not footprints_of(build, "pond"):
        return
    ground, own_waters, bodies = ground_of(build), _own_waters(build), defaultdict(list)
    salt = {pond.key for pond in salt_ponds(ground) if pond.id != COMPOSED}
    for pond in (pond for pond in ground.of_kind("pond") if pond.key not in salt):
        bodies[level_of(pond).body].append(pond)
    sheets = []
    with in_parts(build) as run:
        for ponds in bodies.values():
            level = level_of(ponds[0]).height
            drawn = [pond for pond in ponds if pond.id != COMPOSED and pond.id not in own_waters]
            inputs = "".join(Plot(build, pond, ground).digest for pond in ponds)
            for pond in ponds:
                run(
                    pond.key,
                    inputs,
                    partial(_dress, build, pond, Shore(ring_of(pond), level, ground)),
                )
                if pond.id == COMPOSED or pond.id in own_waters:
                    water = own_waters.get(pond.id) or _build_composed_water(build, level)
                    sheets += [_sheet(build, [pond], water, level)] if water else []
            if drawn:
                # Where it meets a pond that is its own water, it lies just under that.
                level -= UNDER * (len(drawn) < len(ponds))
                key = f"{_key(drawn[0])}water"
                run(key, f"{inputs}{level}", partial(_build_water, build, drawn, level, ground))
                sheets += [_sheet(build, drawn, water, level)] if (water := build.find(key)) else []
    build_mirrors(build, sheets)


@builds_feature("pond")
def build_margins(plot: Plot) -> None:
    pond, ground = plot.footprint, plot.ground
    if pond.id == COMPOSED or not isinstance(pond.shape, Outline):
        return
    if any(each.key == pond.key for each in salt_ponds(ground)):
        return
    assert plot.greens is not None
    level = level_of(pond).height
    axis = ground.reaches[pond.key].axis
    bank = painted_bank(bank_of(pond.shape, level, ground, axis), ground, plot.greens)
    plot.add("banks", "banks", bank, "bank", NO_SHADOW)
    plot.add("surf", "surf", surf_of(pond.shape, level, ground), "surf", CAMERA_ONLY)


def _key(pond: Footprint) -> str:
    """The start of the keys of all that a pond makes."""
    return "" if pond.id == COMPOSED else f"pond/{pond.id}/"


def _sheet(build: Build, ponds: list[Footprint], water: bpy.types.Object, level: float) -> Sheet:
    """Ponds that share a sheet have a mirror if any of them asks for one."""
    outline = np.vstack([ring_of(pond).edge(np.linspace(0, TAU, 65)) for pond in ponds])
    asked = (build.recipe[Pond] if pond.id == COMPOSED else pond.settings for pond in ponds)
    mirror = min((settings.mirror for settings in asked), key=("on", "auto", "off").index)
    return Sheet(_key(ponds[0]), water, outline, level, mirror)


@fact(Stage.START)
def _own_waters(build: Build) -> dict[int, bpy.types.Object]:
    """By id, the duplicates of the composed pond, each of which is its own water."""
    return {feature_id(obj): obj for obj in handles(build.scene) if obj.type == "MESH"}


def _build_composed_water(build: Build, level: float) -> bpy.types.Object | None:
    """The composed pond's water, which is also its handle."""
    pond, handle = composition_of(build).pond, build.find("pond")
    stretch = np.array(glade_matrix(build.root, handle))[:2, :2] if handle else np.eye(2)
    shape = shapes.round_water(pond, stretch, level, ground_of(build))
    mesh = build.mesh("pond", "Pond", shape, build.library.material("water"))
    place, folder = Place((*pond.centre, level)), build.folder("Pond")
    water = build.object("pond", "Pond", "pond", folder, mesh, place=place, seen_by=CAMERA_ONLY)
    if water:
        mark_as_composed(water, PondFeature())
        outline = (pond.edge(turns(OUTLINE_POINTS)) - pond.centre) @ frame_of(water).T
        water[tags.OUTLINE] = (outline + foot_of(water)[:2]).ravel().tolist()
        build.root.pop(DRY_POND, None)
    return water


def _build_water(build: Build, ponds: list[Footprint], level: float, ground: Ground) -> None:
    """One sheet for drawn ponds that are joined, or for one that is alone."""
    shape = Union(tuple(pond.shape for pond in ponds))
    sheet = shapes.water_sheet(shape)
    flat = sheet.positions[:, :2]
    depth = level - ground.heights_at(flat)
    # A coarse grid has only a rough basin.
    planned = np.max([depth_of(pond, pond.shape.distance(flat)) for pond in ponds], axis=0)
    planned = np.where(
        ground.distance(WATER, flat) < shape.distance(flat), np.maximum(planned, depth), planned
    )
    axis = ground.reaches[ponds[0].key].axis
    sheet = sheet.given(depth=np.where(spacing_at(axis, flat) > COARSE, planned, depth))
    key, name, middle = f"{_key(ponds[0])}water", "Pond Water", shape.box.mean(axis=0)
    sheet = replace(sheet, positions=sheet.positions - (*middle, 0))
    mesh = build.mesh(key, name, sheet, build.library.material("water"))
    place, folder = Place((*middle, level)), build.folder("Pond")
    if water := build.object(key, name, "water", folder, mesh, place=place, seen_by=CAMERA_ONLY):
        # A click passes through it to the pond's curve, which is what the artist moves.
        build.set(water, hide_select=True)
        water[tags.MADE_BY] = ponds[0].id


def _dress(build: Build, pond: Footprint, bank: Shore) -> None:
    key = _key(pond)
    if pond.id == COMPOSED:
        bank = replace(bank, side=composition_of(build).side, door=_door(build))
    for part, (place, model, material, most) in DRESSING.items():
        if pond.id == COMPOSED:
            count = getattr(build.recipe[Pond], part)
        else:
            usual = getattr(Pond, part) * bank.ring.perimeter / USUAL_PERIMETER
            count = min(round(usual * getattr(pond.settings, part)), most)
        rng = stream(build.recipe.seed, f"{key}{part}")
        rows = place(rng, count, bank) if count else np.empty((0, 2))
        # Nothing grows through a jetty.
        if not len(rows := rows[bank.ground.distance(STRUCTURE, rows[:, :2]) > 0.3]):
            continue
        name, seen_by = f"Pond {part.title()}", ALL if material == "stone" else NO_SHADOW
        shape = model(build.recipe[Look], rows)
        if part in WATER_PLANTS:
            shape = seasonal(build.recipe, shape, *WATER_PLANTS[part], many=True)
        mesh = build.mesh(f"{key}{part}", name, shape, build.library.material(material))
        made = build.object(f"{key}{part}", name, part, build.folder("Pond"), mesh, seen_by=seen_by)
        if made:
            made[tags.MADE_BY] = pond.id


def _door(build: Build) -> float | None:
    """The bearing of the fairy's doorstep from the composed pond, if she has a home."""
    composition = composition_of(build)
    if not (home := composition.home):
        return None
    doorway = unit(composition.shots["wide"].eye[:2] - home.centre) * 1.5 * home.radius
    x, y = home.centre + doorway - composition.pond.centre
    return float(np.arctan2(y, x))
