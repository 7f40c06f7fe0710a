@tool
extends Node3D
## Still instances of one model: a MultiMesh for each tile, with less detail far from the eye.

const Data := preload("data.gd")
const Levels := preload("levels.gd")
const Library := preload("library.gd")
const Stand := preload("stand.gd")
## The stands are asked to look again once the eye has moved half to all of this many metres.
const STEP := 1.0
## A tile with more plants than this changes its level as a whole.
const MOST_SORTED := 300

var entry: Dictionary

var _lods: Array
## Gives a mesh for each level. Only tiles that change their level as a whole need them.
var _model_meshes: Callable
var _meshes: Array
var _levels: Levels
var _tiles: Array[MultiMesh] = []
var _stands: Array[Stand] = []
var _last_eye := Vector3.INF
var _last_detail := 0.0


func fill(index: Dictionary, library: Library) -> void:
	_lods = index.models[entry.model].lods
	_model_meshes = library.meshes.bind(entry.model)
	if entry.zones == null:
		_levels = Levels.new(entry, index, library)
	for tile: Dictionary in entry.tiles:
		if _levels and (tile.count <= MOST_SORTED or entry.role == "woods"):
			_stands.append(Stand.new({tiles = [tile], rank = 1.0, until = INF}, self, _levels))
		else:
			_add_tile(tile)


## Takes in a cell's share of the scatter, and returns what lets go of it.
func host(piece: Dictionary) -> Callable:
	_last_eye = Vector3.INF
	if entry.zones == null:
		var stand := Stand.new(piece, self, _levels)
		_stands.append(stand)
		return func() -> void:
			_stands.erase(stand)
			stand.release()
	var nodes: Array = piece.tiles.map(_add_tile)
	return func() -> void:
		for node: MultiMeshInstance3D in nodes:
			_tiles.erase(node.multimesh)
			node.free()


func _add_tile(tile: Dictionary) -> MultiMeshInstance3D:
	_meshes = _model_meshes.call()
	var instances := MultiMesh.new()
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.use_colors = true
	instances.use_custom_data = true
	instances.mesh = _meshes[-1]
	instances.custom_aabb = Data.box(tile)
	instances.instance_count = tile.count
	instances.buffer = Data.bytes(tile.instances).to_float32_array()
	_tiles.append(instances)
	var node := MultiMeshInstance3D.new()
	node.multimesh = instances
	add_child(node)
	return node


## `eye` is in glade space. A `detail` of 2 keeps everything for twice the distance.
func look_from(eye: Vector3, detail: float) -> void:
	# Each scatter has a step of its own, so that few look in the same frame.
	if (
		eye.distance_to(_last_eye) > STEP * (0.5 + fposmod(get_index() * 0.309, 0.5))
		or detail != _last_detail
	):
		_last_eye = eye
		_last_detail = detail
		for stand in _stands:
			stand.look_from(eye, detail)
	for tile in _tiles:
		var box := tile.custom_aabb
		var away := eye.distance_to(eye.clamp(box.position, box.end)) / detail
		tile.visible_instance_count = ceili(tile.instance_count * _share(away))
		var lod := _lods.size() - 1
		while _lods[lod].from > away:
			lod -= 1
		if tile.mesh != _meshes[lod]:
			tile.mesh = _meshes[lod]


func _share(away: float) -> float:
	if entry.zones == null:
		return 1.0
	var near: Array = entry.zones[0]
	for far: Array in entry.zones.slice(1):
		if away < far[0]:
			return remap(maxf(away, near[0]), near[0], far[0], near[1], far[1])
		near = far
	return near[1]
