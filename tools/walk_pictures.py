"""What `tools/walk.py` does in Blender."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import cast

import bpy
import numpy as np
from bpy.types import Scene
from mathutils import Matrix
from PIL import Image

from .. import glade_player as player
from ..glade_addon import scene as glade
from ..glade_addon.geometry.maths import TAU, UP, Array, distance, lifted, polar, stream, turns
from ..glade_addon.recipe import Recipe, load_preset, load_recipe
from ..glade_addon.recipe.toml import apply_assignment
from ..glade_addon.render.quality import QUALITIES
from ..glade_addon.systems.build import Build
from ..glade_addon.systems.cameras.built_scenery import built_scenery
from ..glade_addon.systems.layers.listing import ROLE, mix_for
from ..glade_addon.systems.layers.settings import Layer
from ..glade_addon.systems.layers.standing import standing_copies
from ..glade_addon.systems.terrain.ground import ground_of
from ..glade_player.camera import Camera
from .pictures import LEFT_OUT, Size, grown, labelled, played, rendered, sheet
from .walk_obstacles import structures

_SIGHT = 20_000

View = tuple[str, Camera]


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python3 tools/walk.py")
    parser.add_argument("place", help="a preset's name or a recipe's path")
    parser.add_argument("seeds", nargs="*", type=int)
    parser.add_argument("--views", choices=("all", "cameras", "walk", "best"), default="all")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--width", type=int, default=448, help="of each picture, in pixels")
    parser.add_argument("--columns", type=int, default=4)
    parser.add_argument(
        "--quality",
        choices=[*player.QUALITIES, *QUALITIES],
        default="medium",
        help=f"EEVEE renders {', '.join(QUALITIES)}, and the player draws the others",
    )
    parser.add_argument("--out", type=Path, default=Path("walk.png"))
    options = parser.parse_args(arguments)
    is_file = options.place.endswith(".toml")
    recipe = load_recipe(Path(options.place)) if is_file else load_preset(options.place)
    for assignment in options.set:
        recipe = apply_assignment(recipe, assignment)
    pictures = []
    for seed in options.seeds or [recipe.seed]:
        pictures += _pictures(recipe.changed({"seed": seed}), options)
        sheet(pictures, options.columns).save(options.out)
    print(f"Wrote {options.out}")


def _pictures(recipe: Recipe, options: argparse.Namespace) -> list[Image.Image]:
    scene = grown(recipe, is_still=True)
    names = [name for name in glade.cameras(scene) if name not in LEFT_OUT]
    names = {"best": ["wide"], "walk": []}.get(options.views, sorted(names, key="wide".__ne__))
    places = _walk(scene) if options.views in ("all", "walk") else ()
    walk = [(name, replace(Camera.looking(eye, at), far=_SIGHT)) for name, eye, at in places]
    size = options.width, options.width * 9 // 16
    draw = _in_eevee if options.quality in QUALITIES else _in_player
    pictures = draw(scene, names, walk, size, options.quality)
    labels = [*names, *(name for name, _ in walk)]
    return [
        labelled(picture, f"{recipe.seed} {name}")
        for name, picture in zip(labels, pictures, strict=True)
    ]


def _in_player(
    scene: Scene, names: Sequence[str], walk: Sequence[View], size: Size, quality: str
) -> Iterator[Image.Image]:
    with played(scene, quality) as renderer:
        moment = renderer.glade.moment(0)
        cameras = [renderer.glade.camera(moment, name) for name in names]
        cameras += [camera for _, camera in walk]
        yield from (renderer.image(moment, camera, size) for camera in cameras)


def _in_eevee(
    scene: Scene, names: Sequence[str], walk: Sequence[View], size: Size, quality: str
) -> Iterator[Image.Image]:
    for name in names:
        scene.camera = glade.cameras(scene)[name]
        yield rendered(scene, size, quality)
    lens = bpy.data.cameras.new("Walker")
    scene.camera = walker = bpy.data.objects.new("Walker", lens)
    scene.collection.objects.link(walker)
    for _, camera in walk:
        lens.angle, lens.clip_end = camera.fov, camera.far
        walker.matrix_world = Matrix(camera.matrix.tolist())
        # A rebuild grows the grass round where the camera now is.
        glade.rebuild(scene)
        yield rendered(scene, size, quality)


def _props(build: Build) -> Array:
    """Rows of x, y and radius, for the layers' logs, rocks, haystacks and the like."""
    found = [np.empty((0, 3))]
    for layer in cast(tuple[Layer, ...], build.recipe.layers):
        mix, copies = (
            mix_for(build, layer, layer.name),
            standing_copies(build, f"{ROLE}/{layer.id}"),
        )
        radii = mix.each(
            lambda a: a.radius * (a.group in ("rocks", "props")), copies[:, 4].astype(int)
        )
        found.append(np.c_[copies[:, :2], radii * copies[:, 3]][radii > 0])
    return np.vstack(found)


def _walk(scene: Scene) -> Iterator[tuple[str, Array, Array]]:
    """The name, the eye and the subject of each view."""
    build = glade.open_build(scene)
    scenery, surface = built_scenery(build)
    rng, bodies = stream(build.recipe.seed, "walk"), scenery.bodies
    props = np.vstack([_props(build), structures(ground_of(build))])

    def above(point: Array, height: float) -> Array:
        return lifted(point, surface(point[None])[0] + height)

    def is_free(point: Array) -> bool:
        reach = np.where(bodies[:, 5] < 2.2, bodies[:, 4], bodies[:, 3]) + 0.7
        is_dry = not scenery.is_wet.take(scenery.nodes(point))
        is_level = np.ptp(surface(point + polar(turns(8), 3.0))) < 2.5
        is_apart = (distance(bodies[:, :2], point) > reach).all()
        is_apart &= (distance(props[:, :2], point) > props[:, 2] + 0.7).all()
        return bool(is_dry and is_level and is_apart)

    spots = rng.uniform(-0.7, 0.7, (200, 2)) * scenery.half_size
    for name, height, spot in zip(
        ("at eye height", "at eye height again", "in the grass"),
        (1.7, 1.7, 0.4),
        filter(is_free, spots),
        strict=False,
    ):
        yield (
            name,
            above(spot, height),
            above(spot, height - 1) + lifted(polar(rng.uniform(0, TAU), 15), 0.0),
        )
    if len(trees := bodies[bodies[:, 5] > 1.5]):
        trees = trees[np.argsort(distance(trees[:, :2], spots[0]))]
        feet = trees[:, :2] + polar(rng.uniform(0, TAU), 0.5 * trees[:, 4] + trees[:, 3])
        row = next((row for row, foot in enumerate(feet) if is_free(foot)), 0)
        tree, foot = trees[row], feet[row]
        yield "up into a crown", above(foot, 1.6), above(tree[:2], 0.8 * tree[6])
    thing = min(
        scenery.subjects,
        key=lambda each: (each.radius > 10 or each.name == "waterfall", -each.worth),
    )
    at, front = np.array(thing.at), thing.fronts[0] if thing.fronts else rng.uniform(0, TAU)
    eye = above(at + polar(front, 1.3 * min(thing.radius, 10) + 2), 1.6)
    yield f"before the {thing.name}", eye, above(at, min(thing.middle, 1.8))
    land = spots[~scenery.is_wet.take(scenery.nodes(spots))]
    middle = lifted(land.mean(axis=0), float(np.median(surface(land))))
    # It stands far enough back to show the square's edges, and the country beyond them.
    over = middle[:2] + polar(rng.uniform(0, TAU), max(1.1 * scenery.half_size, 210))
    eye = lifted(over, max(middle[2] + 150, above(over, 60)[2]))
    yield "from 150 m up", eye, middle + 0.3 * (eye[2] - middle[2]) * UP
