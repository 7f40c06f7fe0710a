"""What an update must leave where it is, read with nothing but Blender's own API."""

import bpy
import numpy as np

STANDING = ("tree", "bush", "plant", "pond", "landing", "windmill", "home", "circle")


def by_role(scene, *roles):
    return [obj for obj in scene.objects if obj.get("glade_role") in roles]


def world_points(obj):
    points = np.empty(3 * len(obj.data.vertices), np.float32)
    obj.data.vertices.foreach_get("co", points)
    matrix = np.array(obj.matrix_world)
    return points.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3]


def ground(scene):
    """The heights that are drawn, on a fine grid over the square and a coarse one to the hills."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    land = [obj.evaluated_get(depsgraph) for obj in by_role(scene, "terrain", "hills")]

    def height(x, y):
        for obj in land:
            start = obj.matrix_world.inverted() @ type(obj.location)((x, y, 2000))
            is_hit, point, *_ = obj.ray_cast(start, (0, 0, -1))
            if is_hit:
                return (obj.matrix_world @ point).z
        raise AssertionError(f"no ground at {x}, {y}")

    axes = np.linspace(-24.1, 24.3, 21), np.linspace(-400, 410, 8)
    return [height(x, y + 0.013) for axis in axes[: len(land)] for x in axis for y in axis]


def name_of(obj):
    """In 0.1.0 a copy has its original's key."""
    return (
        obj["glade_key"] if obj.name == obj.get("glade_name") and "glade_key" in obj else obj.name
    )


def standing(scene):
    """By key or else by name, the place, turn and size of each tree and landmark."""
    bpy.context.view_layer.update()
    return {
        name_of(obj): [*obj.matrix_world.translation, *obj.rotation_euler] + [*obj.scale]
        for obj in by_role(scene, *STANDING)
    }


def painted(scene):
    """By patch, how many points it has, and their middle."""
    patches = (obj for obj in scene.objects if "glade_patch" in obj)
    return {obj.name: [len(obj.data.vertices), *world_points(obj).mean(axis=0)] for obj in patches}


def facts(scene):
    def rounded(values):
        return np.round(np.array(values, float), 4).tolist()

    scene.frame_set(1)
    return {
        "ground": rounded(ground(scene)),
        "standing": {name: rounded(row) for name, row in standing(scene).items()},
        "painted": {name: rounded(row) for name, row in painted(scene).items()},
    }
