@tool
extends RefCounted
## A tile's or a cell's share of a scatter's single plants.
##
## It has a MultiMesh for each level of detail that any of them has for the eye, for each that any
## has in a mirror, and one for their shadows.

enum Pass { EYE, MIRROR, SHADOW }

const Data := preload("data.gd")
const Levels := preload("levels.gd")
const Mirror := preload("mirror.gd")
## Three rows of a matrix, a colour and custom data.
const FLOATS := 20
## More metres than the eye moves between two looks.
const STRIDE := 4.0
## The least and the most metres after which it looks again. Its scatter may ask a metre later.
const STEPS := Vector2(1.5, 3.0)
const SLACK := 10.0
## A stand with more plants keeps them all in its last level, whose shader hides the near ones.
const MOST_LISTED := 100

static var _made := 0

var _piece: Dictionary
var _parent: Node3D
var _levels: Levels
var _rows: PackedFloat32Array
var _box: AABB
var _origins := PackedVector3Array()
## How far a plant may reach from its origin.
var _margin := 0.0
## Whether all are at the last level.
var _is_far := false
## Each has a step of its own, so that few sort their plants in the same frame.
var _step: float
var _last_eye := Vector3.INF
var _last_detail := 0.0
## By pass and level: a node, and the plants that it has unless it has all.
var _nodes: Dictionary[Vector2i, MultiMeshInstance3D] = {}
var _members: Dictionary[Vector2i, PackedInt32Array] = {}


func _init(piece: Dictionary, parent: Node3D, levels: Levels) -> void:
	_made += 1
	_step = lerpf(STEPS.x, STEPS.y, fposmod(_made * 0.618, 1.0))
	_piece = piece
	_parent = parent
	_levels = levels
	_rows = Data.bytes(piece.tiles[0].instances).to_float32_array()
	_box = Data.box(piece.tiles[0])
	_margin = piece.tiles[0].margin
	_show_far()
	if levels.caster:
		_fill(Vector2i(Pass.SHADOW, 0), _rows, _box)


## `eye` is in glade space. A `detail` of 2 keeps everything for twice the distance.
func look_from(eye: Vector3, detail: float) -> void:
	if eye.distance_to(_last_eye) < _step and detail == _last_detail:
		return
	_last_eye = eye
	_last_detail = detail
	var away := eye.distance_to(eye.clamp(_box.position, _box.end))
	if (away - _levels.radius - STRIDE) / detail < _levels.starts[-1] * (1.0 + Levels.BLEND):
		_sort(eye, detail)
	elif not _is_far:
		_show_far()
	for node: Node3D in _nodes.values():
		node.visible = away / detail < _piece.until + SLACK


func release() -> void:
	for node: Node in _nodes.values():
		node.free()


func _show_far() -> void:
	_is_far = true
	_members.clear()
	var last := _levels.starts.size() - 1
	# Far plants that outlast others grow up to three times as wide.
	var box := _box.grow(_margin * (2.0 if _piece.rank < 1.0 else 0.0))
	for key in _keys():
		_fill(key, _rows if key.y == last else PackedFloat32Array(), box)


func _keys() -> Array[Vector2i]:
	var keys: Array[Vector2i] = []
	for level in _levels.starts.size():
		keys.append(Vector2i(Pass.EYE, level))
		if _levels.mirrored:
			keys.append(Vector2i(Pass.MIRROR, level))
	return keys


## For the eye, a plant is in each level that it may show in before the next look.
func _sort(eye: Vector3, detail: float) -> void:
	for at in range(_origins.size() * FLOATS, _rows.size(), FLOATS):
		_origins.append(Vector3(_rows[at + 3], _rows[at + 7], _rows[at + 11]))
	var members: Dictionary[Vector2i, PackedInt32Array] = {}
	for key in _keys():
		members[key] = PackedInt32Array()
	var last := _levels.starts.size() - 1
	var far: float = _levels.starts[last] * detail * (1.0 + Levels.BLEND) + STRIDE
	var far_in_mirror := PackedInt32Array()
	var keeps_all := _origins.size() > MOST_LISTED
	var radius := _levels.radius
	for plant in _origins.size():
		var away := eye.distance_to(_origins[plant]) - radius
		if keeps_all and away > far:
			far_in_mirror.append(plant)
			continue
		var finest := _levels.at((away - STRIDE) / detail / (1.0 + Levels.BLEND))
		var coarsest := _levels.at((away + STRIDE) / detail / (1.0 - Levels.BLEND))
		for level in range(finest, coarsest + 1):
			members[Vector2i(Pass.EYE, level)].append(plant)
		if _levels.mirrored:
			(
				members[Vector2i(
					Pass.MIRROR, _levels.at(2.0 * maxf(away, 0.0) / detail + Levels.MIRROR_SETBACK)
				)]
				. append(plant)
			)
	if keeps_all:
		members.erase(Vector2i(Pass.EYE, last))
		if _levels.mirrored:
			members[Vector2i(Pass.MIRROR, last)].append_array(far_in_mirror)
			members[Vector2i(Pass.MIRROR, last)].sort()
	for key in members:
		if _is_far or members[key] != _members[key]:
			_fill_with(key, members[key])
	_is_far = false
	_members = members


func _fill_with(key: Vector2i, plants: PackedInt32Array) -> void:
	var rows := PackedFloat32Array()
	var box := AABB(_origins[plants[0] if plants else 0], Vector3.ZERO)
	for plant in plants:
		rows.append_array(_rows.slice(plant * FLOATS, (plant + 1) * FLOATS))
		box = box.expand(_origins[plant])
	_fill(key, rows, box.grow(_margin).intersection(_box))


func _fill(key: Vector2i, rows: PackedFloat32Array, box: AABB) -> void:
	if rows.is_empty():
		if key in _nodes:
			_nodes[key].free()
			_nodes.erase(key)
		return
	if key not in _nodes:
		_nodes[key] = _new_node(key)
	var instances := _nodes[key].multimesh
	instances.custom_aabb = box
	@warning_ignore("integer_division")
	instances.instance_count = rows.size() / FLOATS
	instances.buffer = rows


func _new_node(key: Vector2i) -> MultiMeshInstance3D:
	var node := MultiMeshInstance3D.new()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.use_colors = true
	node.multimesh.use_custom_data = true
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	match key.x:
		Pass.EYE:
			node.multimesh.mesh = _levels.fading[key.y]
			node.layers = Mirror.UNMIRRORED if _levels.mirrored else node.layers
		Pass.MIRROR:
			node.multimesh.mesh = _levels.mirrored[key.y]
			node.layers = Mirror.MARK
		Pass.SHADOW:
			node.multimesh.mesh = _levels.caster
			node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	_parent.add_child(node)
	return node
