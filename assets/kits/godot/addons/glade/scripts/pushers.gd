@tool
extends RefCounted
## Hands the nodes that part the grass to the materials.

const Library := preload("library.gd")
const GROUP := &"glade_pushers"
## The metadata by which a node sets its reach in metres, and what it reaches without.
const REACH := &"glade_reach"
const USUAL_REACH := 0.9
## As in surface.gdshaderinc.
const MOST := 8


## The group's nodes that are in the world of `space`.
static func round_about(space: Node3D) -> Array[Node]:
	var world := space.get_world_3d()
	var is_here := func(node: Node) -> bool: return node is Node3D and node.get_world_3d() == world
	return space.get_tree().get_nodes_in_group(GROUP).filter(is_here)


## `eye` is in the axes of `space`.
static func push(space: Node3D, eye: Vector3, library: Library) -> void:
	var rows: Array[Vector4] = []
	for node: Node3D in round_about(space):
		if node.is_visible_in_tree():
			var place := space.to_local(node.get_global_transform_interpolated().origin)
			rows.append(Vector4(place.x, place.y, place.z, node.get_meta(REACH, USUAL_REACH)))
	var from := Vector4(eye.x, eye.y, eye.z, 0.0)
	rows.sort_custom(
		func(a: Vector4, b: Vector4) -> bool: return from.distance_to(a) < from.distance_to(b)
	)
	library.set_parameter("kit_pushers", mini(rows.size(), MOST))
	rows.resize(MOST)
	library.set_parameter("kit_pusher_places", PackedVector4Array(rows))
