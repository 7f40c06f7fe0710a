"""Gives a motion root a route or takes it away, and keeps all that the artist has keyed."""

from collections.abc import Iterable

from bpy.types import Object

from ....blender.keys import animated_paths
from ....blender.tracks import named_tracks, pull_up, push_down, replace_tracks
from ....rebuild import tags
from ....rebuild.animation_digests import action_of
from ....rebuild.edits.driven import drive_only
from ....rebuild.edits.finding import hand_back, is_edited_at_all
from ....rebuild.edits.records import write_path
from ....rebuild.edits.values import ACTION
from ....rebuild.ledger import is_edited
from ...build import Build
from ..rigs import ROUTED
from .flying import CRUISE, FLIER, LAP, MARKS, OVERLONG

# On a motion root: the track on which the artist's action plays, while a schedule has its place.
_PUSHED_DOWN = "glade_pushed_down"


def change_over(build: Build, key: str, is_routed: bool, schedule: Iterable[str] = ()) -> None:
    """Before a motion root gains or loses a route, take all Glade's earlier motion off it.

    `schedule` names the controls that an action of Glade's keys while it has no route.
    """
    root = build.ledger.blocks.get(("objects", key))
    if not root or (FLIER in root) == is_routed:
        return
    before, values = animated_paths(root), build.ledger.values(root)
    drive_only(root, {})
    values.write({ACTION: None} if ACTION in values.left else {})
    _put_route_aside(build, root)
    if is_routed and _PUSHED_DOWN in root:
        pull_up(root, root.pop(_PUSHED_DOWN))
    elif schedule and not is_routed and action_of(root) and not values.left.get(ACTION):
        root[_PUSHED_DOWN] = push_down(root)
    for path in before - animated_paths(root):
        if (name := path.strip('["]')) in root.get(tags.CONTROLS, ()):
            root[name] = root[tags.CONTROLS][name]
        elif path in values.left:
            write_path(root, path, values.left[path])
    given = root.get(tags.CONTROLS, {})
    for name in [] if animated_paths(root) else ["attention", *ROUTED.values(), *schedule]:
        if name in given and root.get(name) == given[name]:
            del root[name], given[name]
    for name in (tags.NOTICE, FLIER, LAP, CRUISE, OVERLONG, MARKS):
        root.pop(name, None)


def _put_route_aside(build: Build, root: Object) -> None:
    """Remove a route's tracks and keys. Edited ones are kept, but would not suit another route."""
    if is_edited(root, "tracks"):
        for track in named_tracks(root, root.pop(tags.TRACKS, ())):
            track.name, track.mute = track.name.replace("Glade", "Edited"), True
    replace_tracks(root, root.pop(tags.TRACKS, ()), [])
    root[tags.ASPECT_DIGESTS].pop("tracks", None)
    keys = build.ledger.blocks.get(("actions", f"{root[tags.KEY]}/course"))
    if keys and is_edited_at_all(build.ledger, keys):
        kept = keys.copy()
        tags.strip(kept)
        kept.name, kept.use_fake_user = f"Edited {keys.name}", True
        hand_back(build.ledger, keys)
