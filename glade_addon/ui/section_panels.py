"""A sub-panel for each section of the recipe, drawn from its declarations."""

import inspect
from typing import Any

import bpy
from bpy.types import Object, Scene, UILayout, bpy_struct

from ...node_groups.group import title
from ...node_groups.shell import scene_property
from ..blender.typed import present, scene_of
from ..place.landforms import STAGED_LANDFORMS
from ..rebuild import tags
from ..rebuild.animation_digests import directly_animated
from ..rebuild.edits.records import load
from ..rebuild.root import is_in_palette
from ..recipe import SECTIONS, SETTINGS, settings_of
from ..recipe.pages import SECTION_PAGES
from ..scene import live_property
from ..systems.creatures.fairy.rig import SPEEDS
from ..systems.creatures.routes.flying import FLIER
from ..systems.seasons.build import out_of_season
from ..systems.terrain.heightmaps import heightmap_note
from .fields import advanced_part, draw_field
from .messages import draw_paragraph
from .panels import SubPanel
from .roots import cached_search, glade_properties, root_of

_SWATCHES_IN_A_ROW = 5
_OF_A_MAP = ("terrain.heightmap_height", "terrain.heightmap_range", "terrain.erosion")
_OF_A_CLEARING = ("terrain.clearing", "terrain.staging", "terrain.mirrored")
_ANIMATED = ("fairy", "dragon", "snake")


class SectionPanel(SubPanel):
    section: str

    def draw_header(self, context: Any) -> None:
        layout = present(self.layout)
        layout.prop(*_source(scene_of(context), f"{self.section}.enabled"), text="")

    def draw(self, context: Any) -> None:
        layout = present(self.layout)
        layout.active = getattr(glade_properties(scene_of(context)), self.section).enabled
        names = [name for name in settings_of(SECTIONS[self.section]) if name != "enabled"]
        keys = [f"{self.section}.{name}" for name in names]
        keys = [key for key in keys if not SETTINGS[key].panel]
        _draw_settings(layout, scene_of(context), [k for k in keys if not SETTINGS[k].advanced])
        if self.section == "weather":
            row = layout.row(align=True)
            row.operator("glade.key_weather", text="Key Shower").kind = "rain"
            row.operator("glade.key_weather", text="Key Snow").kind = "snow"
        if self.section == "season":
            _draw_out_of_season(layout, context)
        if self.section in _ANIMATED:
            _draw_controls(layout, scene_of(context), self.section)
        advanced = [key for key in keys if SETTINGS[key].advanced]
        if advanced and (body := advanced_part(layout, title(self.section))):
            _draw_settings(body, scene_of(context), advanced)


def _draw_out_of_season(layout: UILayout, context: Any) -> None:
    scene = scene_of(context)
    is_built = any(scene.get(scene_property("year"), ()))
    if is_built and (root := root_of(scene)) and (names := out_of_season(root)):
        text = f"You have edited {', '.join(names)}. To follow the month, reset them under Edits."
        draw_paragraph(layout, context, text, "INFO")


def _with_controls(scene: Scene) -> list[Object]:
    return [obj for obj in scene.objects if tags.CONTROLS in obj and not obj.library]


def _draw_controls(layout: UILayout, scene: Scene, section: str) -> None:
    """The custom properties with which an animator moves a creature."""
    for obj in cached_search(scene, _with_controls):
        # The keys of a course follow its route.
        if obj.get(tags.KEY, "").startswith(section) and obj.get(tags.ROLE) != "course":
            header, body = layout.panel(f"glade_{obj[tags.KEY]}", default_closed=True)
            header.label(text=f"Animate {obj.name}", translate=False)
            for name in obj[tags.CONTROLS] if body else ():
                _draw_control(present(body), obj, name)


def _draw_control(layout: UILayout, obj: Object, name: str) -> None:
    path = f'["{name}"]'
    if FLIER in obj and path in load(obj, tags.DRIVERS):
        return
    if name not in SPEEDS:
        row = layout.row(align=True)
        row.prop(obj, path, text=title(name))
        row.prop_decorator(obj, path)
    elif path in directly_animated(obj):
        layout.label(text=f"{title(name)} has keys on this rig", icon="INFO")
    elif obj.get(name) != obj[tags.CONTROLS][name]:
        layout.label(text=f"This rig has its own {title(name)}", icon="INFO")


def draw_panel_settings(layout: UILayout, scene: Scene, panel: str) -> None:
    _draw_settings(layout, scene, [key for key in SETTINGS if SETTINGS[key].panel == panel])


def _draw_settings(layout: UILayout, scene: Scene, keys: list[str]) -> None:
    swatches = [key for key in keys if SETTINGS[key].kind == "swatch"]
    column = layout.column()
    for key in keys:
        if key not in swatches:
            draw_setting(column, scene, key)
    if swatches:
        layout.label(text="Palette")
        palette = layout.grid_flow(row_major=True, columns=_SWATCHES_IN_A_ROW, align=True)
        for key in swatches:
            palette.prop(*_source(scene, key), text="")


def draw_setting(layout: UILayout, scene: Scene, key: str) -> None:
    declared, source = SETTINGS[key], _source(scene, key)
    row = layout.column()
    row.active = not is_idle(scene, key)
    draw_field(row, source, declared)
    if key == "terrain.heightmap_range" and (root := root_of(scene)):
        draw_paragraph(layout, bpy.context, heightmap_note(root), "INFO")


def is_idle(scene: Scene, key: str) -> bool:
    """Whether a setting shapes a kind of land that this is not, so that its row is grey."""
    terrain = glade_properties(scene).terrain
    if key in _OF_A_MAP:
        return not terrain.heightmap
    return key in _OF_A_CLEARING and terrain.landform not in STAGED_LANDFORMS


def _source(scene: Scene, key: str) -> tuple[bpy_struct, str]:
    """The owner and the name of the property to draw. Only the root's own can be keyframed."""
    root, live_name = root_of(scene), live_property(key)
    if (SETTINGS[key].live or is_in_palette(key)) and root and live_name in root:
        return root, f'["{live_name}"]'
    section, name = key.split(".")
    return getattr(glade_properties(scene), section), name


def _panel(name: str) -> type[SectionPanel]:
    description = (inspect.getdoc(SECTIONS[name]) or "").rstrip(".")
    members = {"section": name, "bl_label": title(name), "bl_description": description}
    return type(
        f"GLADE_PT_section_{name}", (SectionPanel,), members | {"page": SECTION_PAGES[name]}
    )


CLASSES = tuple(_panel(name) for name in SECTIONS)
