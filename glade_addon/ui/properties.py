"""`scene.glade`, generated from the recipe's declarations."""

from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, PointerProperty
from bpy.types import Collection, Scene

from ...node_groups.group import title
from ..rebuild import tags
from ..recipe import FEATURE_KINDS, SECTIONS, Recipe, presets, settings_of
from ..recipe.brush import Brush
from ..recipe.designs import DESIGNS
from ..render.quality import QUALITIES
from ..scene import SCENE_SETTINGS
from ..systems.layers.own_species import all_species
from . import active_entries, icons, tool_settings, values
from .asset_choices import adding_views
from .biome_list import BiomeList
from .biome_views import biome_pickers, chosen_biome_views
from .brush_subjects import brush_views
from .entry_lists import FeatureList, LayerList
from .operators.layers import add_chosen_layer
from .roots import root_if_editable
from .route_views import route_views, stop_views
from .tool_settings import DRAWN_KINDS
from .views import declared_view, enum_items, lasting_items, setting_view, view

_PRESETS = presets()


def designs_collection(scene: Scene) -> Collection | None:
    root = root_if_editable(scene)
    wanted = root and (root[tags.ID], "designs")
    folders = scene.collection.children_recursive
    return next((c for c in folders if (c.get(tags.ID), c.get(tags.KEY)) == wanted), None)


def _designs_are_shown(scene: Scene) -> bool:
    designs = designs_collection(scene)
    return designs is not None and not designs.hide_viewport


def _show_designs(scene: Scene, shown: bool) -> None:
    if designs := designs_collection(scene):
        designs.hide_viewport = not shown


def _scene_setting_view(name: str) -> Any:
    return view(
        BoolProperty,
        lambda scene: name in values.allowed_scene_settings(scene),
        lambda scene, allowed: values.allow_scene_setting(scene, name, allowed),
        name=SCENE_SETTINGS[name].label,
        description=SCENE_SETTINGS[name].tooltip,
        default=True,
    )


def _tool_views(tool: str, declared: type) -> dict[str, Any]:
    def one(name: str) -> Any:
        return declared_view(
            settings_of(declared)[name],
            lambda scene: tool_settings.read(scene, tool, name),
            lambda scene, value: tool_settings.write(scene, tool, name, value),
        )

    return {name: one(name) for name in settings_of(declared)}


def _pictured_kinds(_group: Any, _context: Any) -> Any:
    return lasting_items(
        *(
            (name, title(name), kind.tooltip.rstrip("."), icons.kind_picture(name), index)
            for index, (name, kind) in enumerate(DRAWN_KINDS.items())
        )
    )


def _plantable(_group: object, _context: object) -> Any:
    own = (
        (key, species.name, "Your own species", 2 + int(key[-6:], 16))
        for key, species in all_species().items()
    )
    designs = (
        ("tree", "Tree or Bush", "The design below", 0),
        ("flower", "Flower", "The design below", 1),
    )
    return lasting_items(*designs, *own)


def _thumbnailed(_group: object, _context: object) -> Any:
    return lasting_items(
        *(
            (name, title(name), tooltip, icons.thumbnail(name), index)
            for index, (name, tooltip) in enumerate(_PRESETS.items())
        )
    )


def _group(name: str, properties: dict[str, Any], **members: object) -> Any:
    members["__annotations__"] = properties
    return type(f"GLADE_PG_{name}", (bpy.types.PropertyGroup,), members)


_GROUPS = {
    name: _group(name, {key: setting_view(f"{name}.{key}") for key in settings_of(section)})
    for name, section in SECTIONS.items()
} | {"use": _group("use", {name: _scene_setting_view(name) for name in SCENE_SETTINGS})}
_GROUPS |= {tool: _group(tool, _tool_views(tool, declared)) for tool, declared in DESIGNS.items()}
_GROUPS["brush"] = _group("brush", _tool_views("brush", Brush) | brush_views())
_KINDS = {
    kind: _group(f"feature_{kind}", active_entries.feature_views(kind)) for kind in FEATURE_KINDS
}
_GROUPS["active_feature"] = _group(
    "active_feature", {kind: PointerProperty(type=group) for kind, group in _KINDS.items()}
)
_NEXT = {
    name: _group(f"next_{name}", _tool_views(name, kind.settings))
    for name, kind in DRAWN_KINDS.items()
}
_GROUPS["next_feature"] = _group(
    "next_feature", {kind: PointerProperty(type=group) for kind, group in _NEXT.items()}
)
_GROUPS["active_layer"] = _group("active_layer", active_entries.layer_views())
_GROUPS["route"], _GROUPS["stop"] = _group("route", route_views()), _group("stop", stop_views())
_GROUPS["new_layer"] = _group("new_layer", adding_views(add_chosen_layer))

_GROUPS["chosen_biome"] = _group("chosen_biome", chosen_biome_views())

_GLADE = _group(
    "glade",
    {name: PointerProperty(type=group) for name, group in _GROUPS.items()}
    | {key: setting_view(key) for key in settings_of(Recipe)}
    | biome_pickers()
    | {
        "feature_index": active_entries.feature_index_view(),
        "drawing": view(
            EnumProperty,
            lambda scene: [*DRAWN_KINDS].index(tool_settings.drawn_kind(scene)),
            lambda scene, index: tool_settings.choose_kind(scene, [*DRAWN_KINDS][index]),
            items=_pictured_kinds,
            name="Feature Kind",
            description="What the Draw tool makes",
        ),
        "planting": EnumProperty(
            items=_plantable, name="Design", description="What a click plants", options=set()
        ),
        "preset": view(
            EnumProperty,
            lambda scene: [*_PRESETS].index(values.read_preset(scene)),
            lambda scene, index: values.write_preset(scene, [*_PRESETS][index]),
            items=_thumbnailed,
            name="Preset",
            description="A set of settings to start from. It replaces all but the seed",
        ),
        "quality": EnumProperty(
            items=enum_items({name: quality.description for name, quality in QUALITIES.items()}),
            name="Quality",
            description="Samples and shadows of a render from this tab",
            default="preview",
            options=set(),
        ),
        "hide_startup": BoolProperty(
            name="Hide Default Cube and Light",
            description="Hide them in this scene and its renders. Remove shows them again",
            default=True,
            options=set(),
        ),
        "show_land": BoolProperty(
            name="3D View of the Whole Land",
            description="Look down at the land in True Colours, with no grid or outlines",
            default=True,
            options=set(),
        ),
        "show_designs": view(
            BoolProperty,
            _designs_are_shown,
            _show_designs,
            name="Show Designs",
            description="Show the designs in rows above the glade. "
            "Edit a wire envelope there, and every tree of that design follows",
        ),
    },
    features=property(lambda group: FeatureList(group.id_data)),
    biomes=property(lambda group: BiomeList(group.id_data)),
    layers=property(lambda group: LayerList(group.id_data)),
)

CLASSES = (*_KINDS.values(), *_NEXT.values(), *_GROUPS.values(), _GLADE)
_Scene: Any = bpy.types.Scene


def attach() -> None:
    _Scene.glade = PointerProperty(type=_GLADE, name="Glade")


def detach() -> None:
    del _Scene.glade
