"""The snake, which one keyed control carries round its track."""

import numpy as np

from .....node_groups.systems.creatures import along_track
from ....blender.compat import modifier_input_path
from ....geometry.keys import Keys
from ....geometry.mesh import Mesh
from ....rebuild.drivers import Driver, controls_of
from ....rebuild.modifiers import input_identifiers
from ....rebuild.reads import Stage
from ....rebuild.steps import step
from ...build import Build
from ...terrain.ground import ground_of
from ...timeline.animation import Control, add_controls, keyed_action
from ...timeline.settings import Timeline
from ...trees.planned import great_tree, great_trees_foot, tree_design
from .settings import Snake
from .shapes import snake_model
from .track import snake_track

# Where the loop starts: on its way up the trunk.
START = 0.27
SECONDS_PER_LAP = 30


@step("snake", Stage.LIFE)
def build_snake(build: Build) -> None:
    snake, loop = build.recipe[Snake], build.recipe[Timeline].loop
    if not snake.enabled:
        return
    points = build.mesh("snake/track", "Snake Track", _track(build))
    track = build.object("snake/track", "Snake Track", "track", build.workshop(), points)
    mesh = build.mesh("snake", "Snake", snake_model(snake), build.library.material("master"))
    laid = build.nodes(along_track, track=track)
    laps = max(round(loop / SECONDS_PER_LAP), 1)
    keys = Keys(np.array([0, loop]), START + np.array([0, laps]), np.full(2, laps / loop))
    action = keyed_action(build, "snake", "Snake Progress", {"progress": keys}, repeats=True)
    folder = build.folder("Creatures")
    obj = build.object("snake", "Snake", "snake", folder, mesh, modifiers=[laid], action=action)
    if not obj:
        return
    add_controls(build, obj, {"progress": Control(START, "Laps of its track that it has done")})
    if socket := input_identifiers(laid.group).get("Progress"):
        path = modifier_input_path(laid.name, socket)
        build.drive(obj, {path: Driver("progress", controls_of(obj, "progress"))})


def _track(build: Build) -> Mesh:
    great, foot = great_tree(build), great_trees_foot(build)
    if not great:
        return snake_track(ground_of(build), foot, None, 0, 0)
    species = great.form
    fork = min(species.stem * species.height, species.crown_base) * great.size
    stem = great.placed(tree_design(build, great.design_name, species).stem, foot)
    return snake_track(ground_of(build), foot, stem, 0.8 * fork, build.recipe[Snake].turns)
