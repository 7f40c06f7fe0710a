@tool
extends Node3D
## One crop of a large land's grass and flowers, which the vertex shader grows round the eye.
##
## Each tile near the eye has a node from a pool. An instance of its MultiMesh is a run of plants,
## and tiles with the same runs share one.

const Data := preload("data.gd")
const Library := preload("library.gd")
const Mirror := preload("mirror.gd")
## A tile is looked at again once the eye has moved this share of its distance, or so many metres.
const SLACK := 0.06
const LEAST_SLACK := 0.4
## Metres after which every tile is due.
const FAR := 1e5
## A level gives way to the next over this share of its distance, to either side, in so many steps.
const BLEND := 0.25
const BLEND_STEPS := 8

var entry: Dictionary

var _library: Library
var _material_entry: Dictionary
var _lods: Array
var _meshes: Array
var _pattern: Texture2D
var _cells: Array[Cell] = []
var _spare_materials: Array[ShaderMaterial] = []
var _spare_nodes: Array[MultiMeshInstance3D] = []
## By level, first plant and count of runs.
var _runs: Dictionary[Vector3i, MultiMesh] = {}
var _eye := Vector3.ZERO
## The metres that the eye has moved in all.
var _walked := 0.0
var _detail := 1.0


class Cell:
	var material: ShaderMaterial
	var box: AABB
	## For each tile: the box round its roots, how far a plant reaches beyond, and how many it has.
	var roots: Array[AABB] = []
	var margins := PackedFloat32Array()
	var counts := PackedInt32Array()
	## How far the eye will have walked when each tile is looked at again, and when the first is.
	var due := PackedFloat64Array()
	var next_due := 0.0
	## By a tile's number and a level.
	var nodes: Dictionary[Vector2i, MultiMeshInstance3D] = {}


func fill(index: Dictionary, library: Library) -> void:
	_library = library
	_lods = index.models[entry.model].lods
	_meshes = library.meshes(entry.model)
	_material_entry = index.materials[_lods[0].parts[0].material]
	var rows := Data.bytes(entry.pattern)
	var width: int = entry.pattern_width
	_pattern = ImageTexture.create_from_image(
		Image.create_from_data(
			width, int(rows.size() / 16.0 / width), false, Image.FORMAT_RGBAF, rows
		)
	)


## The host of the pieces of the sward, for all the `crops` of the index.
static func host(piece: Dictionary, crops: Array) -> Callable:
	var image := Image.create_from_data(
		piece.samples, piece.lines, false, Image.FORMAT_RGBAH, piece.texels
	)
	var maps := ImageTexture.create_from_image(image)
	var releases: Array[Callable] = []
	for number in crops.size():
		releases.append(crops[number].add_cell(piece, maps, piece.tiles[number].to_float32_array()))
	return func() -> void:
		for release in releases:
			release.call()


## `tiles` has a column, a row, a count, a lowest root, a highest root and a margin for each.
func add_cell(piece: Dictionary, maps: Texture2D, tiles: PackedFloat32Array) -> Callable:
	var cell := Cell.new()
	var side: float = entry.tile
	for at in range(0, tiles.size(), 6):
		var corner := Vector3(tiles[at] * side, tiles[at + 1] * side, tiles[at + 3])
		var roots := AABB(corner, Vector3(side, side, tiles[at + 4] - tiles[at + 3]))
		cell.box = cell.box.merge(roots) if at else roots
		cell.roots.append(roots)
		cell.counts.append(int(tiles[at + 2]))
		cell.margins.append(tiles[at + 5])
		cell.due.append(0.0)
	cell.material = (
		_spare_materials.pop_back() if _spare_materials else _library.material(_material_entry)
	)
	var place := Vector4(piece.low[0], piece.low[1], piece.base, (piece.samples - 1) / piece.size)
	cell.material.set_shader_parameter("kit_sward_cell", place)
	cell.material.set_shader_parameter("kit_sward_maps", maps)
	cell.material.set_shader_parameter("kit_sward_pattern", _pattern)
	cell.material.set_shader_parameter("kit_sward_crop", Vector2(side, entry.layer))
	_cells.append(cell)
	return _release.bind(cell)


## `eye` is in glade space. A `detail` of 2 keeps everything for twice the distance.
func look_from(eye: Vector3, detail: float) -> void:
	_walked += eye.distance_to(_eye) if detail == _detail else FAR
	_eye = eye
	_detail = detail
	var reach: float = entry.zones[-1][0] * detail
	for cell in _cells:
		if cell.next_due > _walked:
			continue
		cell.next_due = _walked + _away(cell.box) - reach
		if cell.next_due > _walked and not cell.nodes:
			continue
		for tile in cell.due.size():
			if cell.due[tile] <= _walked:
				var away := _away(cell.roots[tile])
				var slack := maxf(maxf(SLACK * away, LEAST_SLACK), away - reach)
				cell.due[tile] = _walked + slack
				_show_tile(cell, tile, maxf(away - slack, 0.0) / detail)
		cell.next_due = _walked + LEAST_SLACK / 4.0


func _away(box: AABB) -> float:
	return _eye.distance_to(_eye.clamp(box.position, box.end))


func _show_tile(cell: Cell, tile: int, away: float) -> void:
	# Between two levels, the first plants have gone on to the coarser one.
	var shown := roundi(cell.counts[tile] * _share(away))
	var first := 0
	for level in range(_lods.size() - 1, -1, -1):
		var start: float = _lods[level].from
		var share := (
			remap(away, start * (1.0 - BLEND), start * (1.0 + BLEND), 0.0, 1.0) if level else 1.0
		)
		var copies: int = _lods[level].copies
		var runs := ceili(
			(shown * clampf(snappedf(share, 1.0 / BLEND_STEPS), 0.0, 1.0) - first) / copies
		)
		_show_runs(cell, Vector2i(tile, level), first, runs)
		first += maxi(runs, 0) * copies


func _show_runs(cell: Cell, key: Vector2i, first: int, count: int) -> void:
	var node: MultiMeshInstance3D = cell.nodes.get(key)
	if count <= 0:
		if cell.nodes.erase(key):
			_put_back(node)
		return
	if not node:
		node = _spare_nodes.pop_back() if _spare_nodes else _new_node()
		var roots := cell.roots[key.x]
		node.position = roots.position
		node.custom_aabb = AABB(Vector3.ZERO, roots.size).grow(cell.margins[key.x])
		node.material_override = cell.material
		node.show()
		cell.nodes[key] = node
	var runs := _runs_of(key.y, first, count)
	if node.multimesh != runs:
		node.multimesh = runs


## An instance's custom data holds the number of its first plant, in two parts that a float16 holds.
func _runs_of(level: int, first: int, count: int) -> MultiMesh:
	var key := Vector3i(level, first, count)
	if key not in _runs:
		if _runs.size() > 4 * get_child_count():
			_runs.clear()
		var runs := MultiMesh.new()
		runs.transform_format = MultiMesh.TRANSFORM_3D
		runs.use_custom_data = true
		runs.mesh = _meshes[level]
		runs.instance_count = count
		var numbers := PackedFloat32Array()
		for run in count:
			var number: int = first + run * _lods[level].copies
			numbers.append_array(
				[
					1,
					0,
					0,
					0,
					0,
					1,
					0,
					0,
					0,
					0,
					1,
					0,
					number & 1023,
					number >> 10,
					_lods[level].stride,
					0
				]
			)
		runs.buffer = numbers
		_runs[key] = runs
	return _runs[key]


func _share(away: float) -> float:
	var zones: Array = entry.zones
	for at in range(1, zones.size()):
		if away < zones[at][0]:
			return remap(away, zones[at - 1][0], zones[at][0], zones[at - 1][1], zones[at][1])
	return 0.0


func _new_node() -> MultiMeshInstance3D:
	var node := MultiMeshInstance3D.new()
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	node.layers = Mirror.UNMIRRORED
	add_child(node)
	return node


func _put_back(node: MultiMeshInstance3D) -> void:
	node.hide()
	_spare_nodes.append(node)


func _release(cell: Cell) -> void:
	for node: MultiMeshInstance3D in cell.nodes.values():
		_put_back(node)
	cell.material.set_shader_parameter("kit_sward_maps", null)
	_spare_materials.append(cell.material)
	_cells.erase(cell)
