@tool
extends Node3D
## All of a glade that is not drawn: its solids, its water's area, its named things, and what a
## navigation mesh is baked from. It is a hidden child of the glade, and has the same axes.

const Bodies := preload("bodies.gd")
const Cells := preload("cells.gd")
const Data := preload("data.gd")
const Footing := preload("footing.gd")
const Navigation := preload("navigation.gd")
const Thing := preload("thing.gd")
## Metres above a point from which the ground under it is looked for.
const KNEE := 0.5
const MOST_OTHER_BODIES := 16
const EVERYWHERE := AABB(Vector3.ONE * -1e5, Vector3.ONE * 2e5)

var footing: Footing
## The cells of solids that are in memory.
var cells: Cells
## The walls round the land. Null if there is no land.
var edge: StaticBody3D
var layers := 1:
	set(value):
		layers = value
		for body in _bodies:
			body.collision_layer = value

var _index: Dictionary
var _bodies: Dictionary[StaticBody3D, bool] = {}
var _things: Dictionary[String, Thing] = {}
var _moving: Array[String] = []
var _parser: RID


func _init(index: Dictionary) -> void:
	name = "Level"
	_index = index
	footing = Footing.new(index)
	cells = Cells.new(index.solids)
	cells.hosts.body = _host


func _enter_tree() -> void:
	_parser = NavigationServer3D.source_geometry_parser_create()
	NavigationServer3D.source_geometry_parser_set_callback(_parser, _parse)


func _exit_tree() -> void:
	NavigationServer3D.free_rid(_parser)


## Call it before the glade's children are in the tree, where each shape would cost a rebuild.
func build(glade: Node3D) -> void:
	if _index.ground:
		edge = Bodies.edge_of(footing, _index.ground.height_range)
		_adopt(edge, self)
		_adopt(Bodies.floor_of(footing), self)
	var water := glade.get_node_or_null(^"Water") as Area3D
	if water:
		Bodies.fill_water(water, Data.bytes(_index.footing.water_boxes).to_vector3_array())
	for named in glade.find_children("", "Node3D", true, false):
		var key: String = named.get_meta(Thing.KEY, "")
		if key in _index.things and key not in _things:
			_things[key] = Thing.new()
			_things[key].attach(named, _index.things[key], glade)
			if _things[key].moves():
				_moving.append(key)


## Moves the named nodes of what moves, to this `share` of the way through the timeline.
func seek(share: float) -> void:
	for key in _moving:
		if is_instance_valid(_things[key]) and _things[key].is_inside_tree():
			_things[key].seek(share)


## Keeps the solids round these nodes in memory.
func follow(nodes: Array) -> void:
	var places := PackedVector2Array()
	for node: Node3D in nodes:
		var point := to_local(node.global_position)
		places.append(Vector2(point.x, -point.z))
	cells.follow_all(places, 1.0)


## The `position` in the world and the `material` of the ground under a point, or else nothing.
func ground_under(point: Vector3) -> Dictionary:
	var local := to_local(point)
	var land := footing.height(local)
	var from := Vector3(local.x, (local.y if is_nan(land) else maxf(local.y, land)) + KNEE, local.z)
	var to := Vector3(
		local.x, EVERYWHERE.position.y / 100.0 if is_nan(land) else land - KNEE, local.z
	)
	var ray := PhysicsRayQueryParameters3D.create(to_global(from), to_global(to), layers)
	var hit := get_world_3d().direct_space_state.intersect_ray(ray)
	while hit and not _is_ground(hit.collider) and ray.exclude.size() < MOST_OTHER_BODIES:
		ray.exclude += [hit.rid]
		hit = get_world_3d().direct_space_state.intersect_ray(ray)
	var material := footing.material(local)
	if not (hit and _is_ground(hit.collider)):
		if is_nan(land):
			return {}
		hit = {position = to_global(Vector3(local.x, land, local.z))}
	elif hit.collider.has_meta(Bodies.MATERIALS):
		# A cliff's turf has the land's own materials.
		var own: int = hit.collider.get_meta(Bodies.MATERIALS)[hit.shape]
		material = own if own else material
	return {position = hit.position, material = _index.footings[material]}


func _is_ground(body: Object) -> bool:
	return body is StaticBody3D and body != edge and body in _bodies


func _host(piece: Dictionary) -> Callable:
	var holder: Variant = _things[piece.owner] if piece.owner in _things else self
	if not is_instance_valid(holder):
		return func() -> void: pass
	var body := Bodies.solid(piece)
	_adopt(body, holder)
	return _release.bind(body.get_instance_id())


func _adopt(body: StaticBody3D, holder: Node3D) -> void:
	body.collision_layer = layers
	body.collision_mask = 0
	body.tree_entered.connect(_note.bind(body, true))
	body.tree_exited.connect(_note.bind(body, false))
	holder.add_child(body)


func _note(body: StaticBody3D, is_there: bool) -> void:
	if is_there:
		_bodies[body] = true
		body.collision_layer = layers
	else:
		_bodies.erase(body)


## By its id, since a body is gone already if its thing was freed.
static func _release(id: int) -> void:
	if is_instance_id_valid(id):
		instance_from_id(id).free()


func _parse(mesh: NavigationMesh, source: NavigationMeshSourceGeometryData3D, node: Node) -> void:
	if node != get_parent():
		return
	var box := EVERYWHERE
	for region in get_tree().root.find_children("", "NavigationRegion3D", true, false):
		if region.navigation_mesh == mesh and mesh.filter_baking_aabb.has_volume():
			box = mesh.filter_baking_aabb
			box.position += mesh.filter_baking_aabb_offset
			box = global_transform.affine_inverse() * region.global_transform * box
	var land := Navigation.land_faces(footing, box)
	if land:
		source.add_faces(land, global_transform)
	for piece: Dictionary in Navigation.pieces_within(_index.solids, box):
		var holder: Variant = _things[piece.owner] if piece.owner in _things else self
		if is_instance_valid(holder) and holder.is_inside_tree() and holder.can_process():
			source.add_faces(Navigation.solid_faces(piece), holder.global_transform)
