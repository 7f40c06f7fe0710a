"""Gives the artist their copies of Glade's data, and a copied scene a glade of its own."""

import uuid
from typing import Any

import bpy
from bpy.types import ID, Object, Scene

from ..blender.compat import assign_action, compositor
from ..rebuild import tags
from ..rebuild.animation_digests import action_of
from ..rebuild.edits.finding import is_edited_at_all
from ..rebuild.handle_spots import stands_at_spot
from ..rebuild.ledger import Ledger, tagged
from ..rebuild.modifiers import repoint_inputs
from ..systems.look.bloom import bloom_nodes, own_compositor
from ..systems.look.scene_settings import replace_world

# A copy with one of these roles goes on standing on the ground, or serving as part of a tree.
_LASTING_ROLES = (
    *("tree", "bush", "plant", "prop", "windmill", "home", "circle"),
    *("design", "trunk", "canopy", "envelope", "shell", "shadow"),
)


def is_settled(ledger: Ledger) -> bool:
    return ledger.has_roster and not (ledger.copies or ledger.strays)


def settle_copies(scene: Scene, root: Object) -> None:
    """Afterwards the glade's tags are on its own blocks only, and its roster lists them."""
    _share_models(scene, Ledger(scene, root[tags.ID], {}))
    ledger = Ledger(scene, root[tags.ID], {})
    in_use = {block.data for (kind, _), block in ledger.blocks.items() if kind == "objects"}
    for obj in (copy for copy in ledger.copies if isinstance(copy, bpy.types.Object)):
        _disown(obj)
        if obj.parent and stands_at_spot(obj.parent) and not _has_original(ledger, obj):
            obj[tags.COPIED_PART] = True
        if tags.FEATURE in obj and obj.data and obj.data in in_use and not stands_at_spot(obj):
            # Glade goes on rewriting a composed handle's data, which would reshape this feature.
            obj.data = obj.data.copy()
            _disown(obj.data)
        if obj.data in ledger.copies and obj.data not in in_use:
            _disown(obj.data)
    _separate_from_twin(scene, root)
    ledger = Ledger(scene, root[tags.ID], {})
    for copy in (*ledger.copies, *ledger.strays):
        _disown(copy)
    ledger.roster.replace(block for _, block in tagged(root[tags.ID]))


def _share_models(scene: bpy.types.Scene, ledger: Ledger) -> None:
    """Drop the unedited copy of a duplicated building's mesh, so that a rebuild models it anew."""
    for obj in filter(stands_at_spot, scene.objects):
        if not isinstance(mesh := obj.data, bpy.types.Mesh) or mesh not in ledger.copies:
            continue
        if not is_edited_at_all(ledger, mesh):
            if original := ledger.blocks.get(("meshes", mesh[tags.KEY])):
                obj.data = original
            if not mesh.users:
                ledger.copies.remove(mesh)
                bpy.data.meshes.remove(mesh)


def _has_original(ledger: Ledger, copy: bpy.types.Object) -> bool:
    """Whether Glade's own parts hang on the same parent as this copy of one."""
    return any(
        o.parent == copy.parent for (kind, _), o in ledger.blocks.items() if kind == "objects"
    )


def _disown(copy: ID) -> None:
    key = copy.get(tags.KEY)
    if copy.get(tags.ROLE) in _LASTING_ROLES or tags.FEATURE in copy:
        for tag in tags.LEDGER:
            copy.pop(tag, None)
    else:
        tags.strip(copy)
    # By its key, an export knows how a copied material or group is to be drawn.
    if copy.id_type in ("MATERIAL", "NODETREE", "IMAGE") and key != "bloom":
        copy[tags.KEY] = key


def _separate_from_twin(scene: Scene, root: bpy.types.Object) -> None:
    """Give this scene's glade a new id and its own copy of all that it shared."""
    shared_id, present = root[tags.ID], set(scene.objects)
    others = [block for kind, block in tagged(shared_id) if kind == "objects"]
    if not any(o.get(tags.ROLE) == "root" and o.users_scene and o not in present for o in others):
        return
    new_id = uuid.uuid4().hex
    copies: dict[ID, ID] = {}

    def claim(block: ID) -> None:
        block[tags.ID] = new_id

    def own(block: Any) -> Any:
        is_data = isinstance(block, bpy.types.ID) and block.id_type not in ("OBJECT", "COLLECTION")
        if not is_data or block.get(tags.ID) != shared_id:
            return block
        if block not in copies:
            copy = copies[block] = block.copy()
            claim(copy)
            repoint(copy)
        return copies[block]

    def repoint(block: Any) -> None:
        for slot, material in enumerate(getattr(block, "materials", ())):
            block.materials[slot] = own(material)
        tree = getattr(block, "node_tree", block)
        for node in getattr(tree, "nodes", ()):
            for name in ("node_tree", "image"):
                if hasattr(node, name):
                    setattr(node, name, own(getattr(node, name)))

    for block in (*scene.collection.children_recursive, *present):
        if block.get(tags.ID) == shared_id:
            claim(block)
    for obj in present:
        is_artists = tags.ROLE in obj and tags.ID not in obj and len(obj.users_scene) == 1
        if obj.get(tags.ID) != new_id and not is_artists:
            continue
        if obj.data:
            obj.data = own(obj.data)
        if action := action_of(obj):
            assign_action(obj, own(action))
        for modifier in obj.modifiers:
            if isinstance(modifier, bpy.types.NodesModifier) and modifier.node_group:
                modifier.node_group = own(modifier.node_group)
                repoint_inputs(modifier, own)
    replace_world(scene, own(scene.world))
    if bloom_nodes(compositor(scene)):
        for node in bloom_nodes(own_compositor(scene)):
            node.node_tree = own(node.node_tree)
    bpy.data.batch_remove([block for block in copies if not block.users])
