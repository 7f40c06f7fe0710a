"""The node groups, images and materials that systems share, each made when it is first needed."""

from functools import cache, partial
from typing import TYPE_CHECKING, Any, Literal

import bpy
import numpy as np
from bpy.types import ID, Image, Material, NodeTree

from ....node_groups.builder import Graph
from ....node_groups.group import Group, title
from ....node_groups.materials import Shading
from ....node_groups.mirror_values import Mirrored, also_in_mirror, copy_paths
from ....node_groups.shell import (
    PLACED,
    WORLD_LIGHT,
    attribute_name,
    draw_dome,
    draw_material,
    draw_world,
    scene_property,
)
from ....node_groups.systems.look import pictures
from ....node_groups.systems.look.palette import add_swatch, palette_group
from ...blender.compat import shader_tree
from ...blender.images import load_panorama
from ...blender.typed import present
from ...geometry.digests import digest
from ...geometry.maths import linear_rgb
from ...geometry.textures import TEXTURES, Texture
from ...geometry.textures.encoding import quick_png
from ...rebuild import tags
from ...rebuild.digests import plain
from ...rebuild.drivers import Driver, Drivers
from ...rebuild.ledger import amending
from ...recipe import settings_of
from ...recipe.watching import recording
from ..sky.settings import Sky
from .settings import Look
from .variations import roof_image, vary

if TYPE_CHECKING:
    from ..build import Build


def swatches(look: Look) -> dict[str, tuple[float, float, float]]:
    """The palette, in linear colour."""
    return {
        name: tuple(linear_rgb(getattr(look, name)).tolist())
        for name, declared in settings_of(Look).items()
        if declared.kind == "swatch"
    }


def swatch_paths(palette: NodeTree) -> dict[str, str]:
    """By the name of a swatch, the path to its colour in the palette's tree."""
    nodes = (node for node in palette.nodes if node.type == "RGB")
    return {node.label: node.outputs[0].path_from_id("default_value") for node in nodes}


class Library:
    """Gives out the shared node groups, images and materials.

    What it reads for one counts only for the steps that keep those up to date.
    """

    def __init__(self, build: "Build") -> None:
        self._build, self.ledger, self._look = build, build.ledger, build.recipe[Look]
        with recording():
            self._colours = swatches(self._look)
        self.palette = palette_group(self._colours)
        self._is_coloured = False

    def group(self, group: Group[..., Any]) -> NodeTree:
        def new() -> NodeTree:
            return bpy.data.node_groups.new(group.name, group.tree_type)

        def write() -> None:
            # A new socket shows in each tree that holds this group, but is no edit of that tree.
            is_changing = tree.users and not group.has_sockets(tree)
            with amending(self._users(tree) if is_changing else (), "nodes"):
                group.write(tree, self)
            tree.pop(tags.VALUES, None)
            if group is also_in_mirror:
                tree.animation_data_clear()
                tree.pop(tags.DRIVERS, None)
                self._build.drive(tree, _copying_drivers(tree))

        tree = self.ledger.block("node_groups", group.key, new, shared=True)
        self.ledger.write(tree, "nodes", group.revision, write)
        if group is self.palette:
            self._colour_palette(tree)
        return tree

    def _colour_palette(self, tree: NodeTree) -> None:
        """Write the swatches one by one, so that an edit of one leaves the others to the panel."""
        if self._is_coloured:
            return
        colours, values, self._is_coloured = self._colours, self.ledger.values(tree), True
        missing = [
            name for name in colours if title(name) not in present(tree.interface).items_tree
        ]
        with amending([tree, *self._users(tree)] if missing else [tree], "nodes"):
            for name in missing:
                add_swatch(tree, name)
            paths = swatch_paths(tree)
            values.write({paths[name]: (*rgb, 1) for name, rgb in colours.items() if name in paths})

    def _users(self, tree: NodeTree) -> list[ID]:
        return [*bpy.data.user_map(subset=[tree])[tree]]

    def image(self, key: str) -> Image:
        texture = TEXTURES[key]

        def new() -> Image:
            return bpy.data.images.new(
                f"Glade {title(key)}", 1, 1, alpha=True, float_buffer=texture.precise, is_data=True
            )

        def paint() -> None:
            image.alpha_mode = "CHANNEL_PACKED"
            image.source, image.use_generated_float = "GENERATED", texture.precise
            if not texture.precise:
                file = _png_of(texture)
                image.pack(data=file, data_len=len(file))
                image.source = "FILE"
                return
            pixels = texture.paint()
            image.generated_height, image.generated_width = pixels.shape[:2]
            image.pixels.foreach_set(pixels.astype(np.float32).ravel())
            image.pack()

        image = self.ledger.block("images", key, new, shared=True)
        self.ledger.write(image, "pixels", key, paint)
        return image

    def panorama(self) -> Image | None:
        """The artist's panorama, or None. It is read from its file only once."""

        def load() -> Image:
            self.ledger.accept(image := load_panorama(path))
            return image

        sky = self._build.recipe[Sky]
        if not (sky.enabled and (path := sky.panorama)):
            return None
        return self.ledger.block("images", f"panorama/{digest(path)}", load, shared=True)

    def sky(self, kind: Literal["worlds", "materials"]) -> Any:
        def draw() -> None:
            with Graph(shader_tree(sky), self):
                (draw_world if kind == "worlds" else draw_dome)(panorama)
            if kind == "worlds":
                sky[scene_property(WORLD_LIGHT)] = 1.0

        panorama = self.panorama()
        sky = self.ledger.block(kind, "sky", lambda: getattr(bpy.data, kind).new("Glade Sky"))
        self.ledger.write(sky, "nodes", plain(panorama), draw)
        if kind == "materials":
            # Solid shading draws the dome too, as a backdrop.
            backdrop = partial(setattr, sky, "diffuse_color", (0.35, 0.55, 0.8, 1))
            self.ledger.write(sky, "material settings", None, backdrop)
        return sky

    def material(self, key: str) -> Material:
        with recording():
            return self._material(key)

    def _material(self, key: str) -> Material:
        shading, overrides, source = vary(self._build, key)
        if key in ("rain", "snow"):
            overrides = {**overrides, **pictures.under_roofs(roof_image(self.ledger))}

        def new() -> Material:
            return bpy.data.materials.new(f"Glade {title(key)}")

        def draw() -> None:
            with Graph(shader_tree(material), self):
                draw_material(shading, self.palette, overrides)

        def configure() -> None:
            configure_material(material, shading)
            material.use_backface_culling = shading.one_sided
            material.diffuse_color = solid_colour(shading)
            material.roughness, material.specular_intensity = 1, 0

        material = self.ledger.block("materials", key, new, shared=True)
        self.ledger.write(material, "nodes", source, draw)
        self.ledger.write(material, "material settings", source, configure)
        return material


def _copying_drivers(tree: NodeTree) -> Drivers:
    sources = {
        name: attribute_name(name) if name in PLACED else f'["{scene_property(name)}"]'
        for name in Mirrored._fields
    }
    return {
        path: Driver("shared", in_scene=f"{source}[{index}]")
        for name, source in sources.items()
        for index, path in enumerate(copy_paths(tree, name))
    }


def solid_colour(shading: Shading) -> tuple[float, ...]:
    """The colour and alpha that stand for a material in Solid shading, which runs no nodes."""
    name = shading.swatches.get("high") or shading.swatches.get("wood") or shading.solid
    # From the default palette, so that no swatch has meshes or materials written again.
    return (*linear_rgb(getattr(Look, name)).tolist(), 1) if name else (0, 0, 0, 0)


def configure_material(material: Material, shading: Shading) -> None:
    material.displacement_method = "DISPLACEMENT"
    material.max_vertex_displacement = shading.most_offset if shading.vertex else 0
    material.use_transparent_shadow = shading.blend == "cutout"
    see_through = shading.blend in ("blended", "additive")
    material.surface_render_method = "BLENDED" if see_through else "DITHERED"


@cache
def _png_of(texture: Texture) -> bytes:
    return quick_png(texture.paint())
