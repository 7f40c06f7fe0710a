"""What keeps the viewport light. Renders and exports ignore it."""

from ...place.settings import Terrain
from ...rebuild.placement import spot
from ...rebuild.reads import Stage, fact
from ...rebuild.steps import step
from ..build import Build
from ..flowers.settings import Flowers
from ..grass.settings import Grass
from ..sward.extent import needs_sward

# Metres. On land no wider than this, every tree of a layer is whole.
WIDEST_WHOLE = 300.0


@step("focus", Stage.LOOK)
def build_focus(build: Build) -> None:
    grass, flowers = build.recipe[Grass], build.recipe[Flowers]
    is_grown = (grass.enabled and grass.blades) or (flowers.enabled and flowers.count)
    has_far_trees = build.recipe[Terrain].size > WIDEST_WHOLE
    if not (grass.viewport_distance or has_far_trees or (needs_sward(build.recipe) and is_grown)):
        return
    if focus := build.object("focus", "Viewport Focus", "focus", build.home()):
        build.set(focus, empty_display_type="SPHERE", show_in_front=True)


@fact(Stage.LOOK)
def focus_place(build: Build) -> tuple[float, float, float]:
    """Where the viewport's focus is.

    Modifiers get this value and not the object, since one that read a place would run at each live
    change.
    """
    focus = build.made("focus")
    x, y = spot(build.root, focus).tolist() if focus else (0.0, 0.0)
    return x, y, 0.0


def viewport_reach(build: Build) -> dict[str, object]:
    distance = build.recipe[Grass].viewport_distance
    return {"viewport_focus": focus_place(build), "viewport_distance": distance}


def viewport_limits(build: Build) -> dict[str, object]:
    return {"viewport_share": build.recipe[Grass].viewport_share, **viewport_reach(build)}
