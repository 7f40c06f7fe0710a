@tool
extends RefCounted
## Knows the scene's omni and spot lights, and hands the nearest lamps to the materials.

const Library := preload("library.gd")
## A light in this group falls off with the square of the distance, as Blender's lamps do.
const GROUP := &"glade_lamps"
## As in surface.gdshaderinc.
const MOST := 16

var _lights: Dictionary[Light3D, bool] = {}


## Nodes come and go too often to be searched for on each frame.
func watch(tree: SceneTree) -> void:
	_lights.clear()
	for light in tree.root.find_children("", "Light3D", true, false):
		_add(light)
	if not tree.node_added.is_connected(_add):
		tree.node_added.connect(_add)
		tree.node_removed.connect(_remove)


## The lights that shine in the world of `space`. Each has a `place` in that node's axes, a
## `colour`, a `reach`, a `radius`, a `decay` and a `cone`.
func of_scene(space: Node3D) -> Array[Dictionary]:
	var lamps: Array[Dictionary] = []
	for light in _lights:
		if not light.is_visible_in_tree() or light.get_world_3d() != space.get_world_3d():
			continue
		var is_off := light.editor_only and not Engine.is_editor_hint()
		if is_off or light.light_energy == 0.0 or not light.light_cull_mask & 1:
			continue
		var lamp := {
			place = space.to_local(light.global_position),
			colour = colour_of(light) * (-1.0 if light.light_negative else 1.0),
			reach = light.get_param(Light3D.PARAM_RANGE),
			radius = light.light_size,
			decay = 2.0 if light.is_in_group(GROUP) else light.get_param(Light3D.PARAM_ATTENUATION),
		}
		if light is SpotLight3D:
			var way := (space.global_basis.inverse() * -light.global_basis.z).normalized()
			lamp.cone = Vector4(way.x, way.y, way.z, cos(deg_to_rad(light.spot_angle)))
		lamps.append(lamp)
	return lamps


static func shine(lamps: Array[Dictionary], eye: Vector3, library: Library) -> void:
	lamps.sort_custom(func(a, b): return eye.distance_to(a.place) < eye.distance_to(b.place))
	var places := PackedVector4Array()
	var colours := PackedVector4Array()
	var cones := PackedVector4Array()
	var decays := PackedFloat32Array()
	for lamp: Dictionary in lamps.slice(0, MOST):
		places.append(Vector4(lamp.place.x, lamp.place.y, lamp.place.z, lamp.reach))
		colours.append(Vector4(lamp.colour.x, lamp.colour.y, lamp.colour.z, lamp.radius))
		cones.append(lamp.get("cone", Vector4(0, 0, 0, -1)))
		decays.append(lamp.get("decay", 2.0))
	library.set_parameter("kit_lamps", places.size())
	library.set_parameter("kit_lamp_places", places)
	library.set_parameter("kit_lamp_colours", colours)
	library.set_parameter("kit_lamp_cones", cones)
	library.set_parameter("kit_lamp_decays", decays)


static func colour_of(light: Light3D) -> Vector3:
	var colour := light.light_color.srgb_to_linear() * light.light_energy
	return Vector3(colour.r, colour.g, colour.b)


func _add(node: Node) -> void:
	if node is OmniLight3D or node is SpotLight3D:
		_lights[node as Light3D] = true


func _remove(node: Node) -> void:
	if node is Light3D:
		_lights.erase(node)
