@tool
extends RefCounted
## A cell's share of a scatter's single plants: a MultiMesh for each level of detail that any has.

const Data := preload("data.gd")
## Three rows of a matrix, a colour and custom data.
const FLOATS := 20
## More metres than the eye moves between two looks.
const SLACK := 10.0

var _piece: Dictionary
var _parent: Node3D
var _starts: Array
var _meshes: Array
var _rows: PackedFloat32Array
var _box: AABB
var _origins := PackedVector3Array()
## How far a plant may reach from its origin.
var _margin := 0.0
## Each plant's level, or nothing while all are at the last.
var _levels := PackedByteArray()
var _nodes: Dictionary[int, MultiMeshInstance3D] = {}


func _init(piece: Dictionary, parent: Node3D, lods: Array, meshes: Array) -> void:
	_piece = piece
	_parent = parent
	_starts = lods.map(func(lod: Dictionary) -> float: return lod.from)
	_meshes = meshes
	_rows = Data.bytes(piece.tiles[0].instances).to_float32_array()
	_box = Data.box(piece.tiles[0])
	_margin = piece.margin
	_fill(_starts.size() - 1, _rows, _widened())


## `eye` is in glade space. A `detail` of 2 keeps everything for twice the distance.
func look_from(eye: Vector3, detail: float) -> void:
	var away := eye.distance_to(eye.clamp(_box.position, _box.end)) / detail
	var last := _starts.size() - 1
	if away < _starts[last]:
		_sort(eye, detail)
	elif _levels:
		_levels.clear()
		for level in last:
			_fill(level, PackedFloat32Array(), _box)
		_fill(last, _rows, _widened())
	if last in _nodes:
		_nodes[last].visible = away < _piece.until + SLACK


func release() -> void:
	for node: Node in _nodes.values():
		node.free()


## Far plants that outlast others grow up to three times as wide.
func _widened() -> AABB:
	return _box.grow(_margin * (2.0 if _piece.rank < 1.0 else 0.0))


func _sort(eye: Vector3, detail: float) -> void:
	for at in range(_origins.size() * FLOATS, _rows.size(), FLOATS):
		_origins.append(Vector3(_rows[at + 3], _rows[at + 7], _rows[at + 11]))
	var levels := PackedByteArray()
	for origin in _origins:
		var away := maxf(eye.distance_to(origin) - _margin / 2, 0.0) / detail
		levels.append(_starts.bsearch(away, false) - 1)
	if levels == _levels:
		return
	_levels = levels
	for level in _starts.size():
		var rows := PackedFloat32Array()
		var plant := levels.find(level)
		var box := AABB(_origins[plant], Vector3.ZERO)
		while plant >= 0:
			rows.append_array(_rows.slice(plant * FLOATS, (plant + 1) * FLOATS))
			box = box.expand(_origins[plant])
			plant = levels.find(level, plant + 1)
		_fill(level, rows, box.grow(_margin).intersection(_box))


func _fill(level: int, rows: PackedFloat32Array, box: AABB) -> void:
	if rows.is_empty():
		if level in _nodes:
			_nodes[level].free()
			_nodes.erase(level)
		return
	if level not in _nodes:
		_nodes[level] = MultiMeshInstance3D.new()
		_nodes[level].multimesh = MultiMesh.new()
		_nodes[level].multimesh.transform_format = MultiMesh.TRANSFORM_3D
		_nodes[level].multimesh.use_colors = true
		_nodes[level].multimesh.use_custom_data = true
		_nodes[level].multimesh.mesh = _meshes[level]
		_parent.add_child(_nodes[level])
	var instances := _nodes[level].multimesh
	instances.custom_aabb = box
	@warning_ignore("integer_division")
	instances.instance_count = rows.size() / FLOATS
	instances.buffer = rows
