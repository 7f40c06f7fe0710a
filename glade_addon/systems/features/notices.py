"""What a feature has to tell the artist. It is kept on the object that it concerns."""

from bpy.types import Object, Scene

from ...rebuild import tags


def set_notice(made: Object | None, text: str) -> None:
    """Give a notice to a handle or to something that it has made, or with no text, take it away."""
    if made and text:
        made[tags.NOTICE] = text
    elif made:
        made.pop(tags.NOTICE, None)


def notices(scene: Scene) -> list[tuple[int, str]]:
    """Each notice, with the id of its feature."""
    return [
        (obj.get(tags.MADE_BY, obj.get(tags.FEATURE)), obj[tags.NOTICE])
        for obj in scene.objects
        if tags.NOTICE in obj
        and (tags.ID in obj or tags.FEATURE in obj)
        and tags.UNWANTED not in obj
    ]
