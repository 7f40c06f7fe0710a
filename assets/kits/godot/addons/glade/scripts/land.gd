@tool
extends Node3D
## The land: one small grid, drawn for each quarter of a patch. The patches are layers of a texture.

const Data := preload("data.gd")
const Library := preload("library.gd")
const FIRST_LAYERS := 128
## Every graphics card that Godot is likely to meet has this many.
const MOST_LAYERS := 2048

var entry: Dictionary
## The visual layers of each patch.
var layers := 1

var _material: ShaderMaterial
var _grid := ArrayMesh.new()
var _size: Vector2i
var _texture: Texture2DArray
var _images: Array[Image] = []
var _free: Array[int] = []
## By column, row and level.
var _patches: Dictionary[Vector3i, Patch] = {}
var _drawn: Array[Patch] = []
var _viewer := Vector3.INF


class Patch:
	var layer: int
	var reach: float
	## For each quarter, an AABB or null.
	var boxes: Array
	## A bit for each quarter that its node draws.
	var shown := 0
	var node: MultiMeshInstance3D


func fill(library: Library, material: Dictionary) -> void:
	_size = Vector2i(2 + material.channels, 1) * (entry.side + 1)
	_material = library.material(material)
	var woods: Variant = entry.woods
	_material.set_shader_parameter(
		"kit_land_woods", Vector2(woods.from, woods.to) if woods else Vector2(1, 2)
	)
	for key: String in ["data", "mask"]:
		_material.set_shader_parameter(
			"kit_land_wood_" + key, _matrix(woods[key]) if woods else Projection.ZERO
		)
	var half: int = entry.side / 2
	var corners := PackedVector3Array()
	var indices := PackedInt32Array()
	for row in half + 1:
		for column in half + 1:
			var at := corners.size()
			corners.append(Vector3(column, row, 0))
			if row < half and column < half:
				indices.append_array([at, at + half + 2, at + 1, at, at + half + 1, at + half + 2])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_INDEX] = indices
	_grid.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	_grid.surface_set_material(0, _material)


## Takes a patch in, and returns what lets go of it.
func host(piece: Dictionary) -> Callable:
	if _free.is_empty() and not _grow():
		return func() -> void: pass  # Its parent stands in.
	var patch := Patch.new()
	patch.layer = _free.pop_back()
	patch.reach = piece.range
	patch.boxes = piece.boxes.map(_box)
	_images[patch.layer] = Image.create_from_data(
		_size.x, _size.y, false, Image.FORMAT_RGBAF, piece.table
	)
	if _texture:
		_texture.update_layer(_images[patch.layer], patch.layer)
	var key := Vector3i(piece.column, piece.row, piece.level)
	_patches[key] = patch
	_viewer = Vector3.INF
	return _release.bind(key)


## `viewer` is in glade space.
func look_from(viewer: Vector3) -> void:
	if viewer == _viewer or _images.is_empty():
		return
	if not _texture:
		_texture = Texture2DArray.new()
		_texture.create_from_images(_images)
		_material.set_shader_parameter("kit_land", _texture)
	_viewer = viewer
	_material.set_shader_parameter("kit_land_viewer", viewer)
	var wanted: Dictionary[Patch, int] = {}
	if Vector3i(0, 0, entry.top) in _patches:
		_choose(Vector3i(0, 0, entry.top), wanted)
	for patch in _drawn:
		if patch not in wanted:
			_show(patch, 0)
	_drawn = wanted.keys()
	for patch in wanted:
		_show(patch, wanted[patch])


func _choose(key: Vector3i, wanted: Dictionary[Patch, int]) -> void:
	var patch := _patches[key]
	wanted[patch] = 0
	for quarter in 4:
		if patch.boxes[quarter] == null:
			continue
		var box: AABB = patch.boxes[quarter]
		var finer := Vector3i(2 * key.x + (quarter & 1), 2 * key.y + (quarter >> 1), key.z - 1)
		var away := _viewer.distance_to(_viewer.clamp(box.position, box.end))
		if finer in _patches and away < _patches[finer].reach:
			_choose(finer, wanted)
		else:
			wanted[patch] |= 1 << quarter


## Each patch has a node while it is drawn, so that Godot culls it for every camera.
func _show(patch: Patch, shown: int) -> void:
	if shown == patch.shown:
		return
	patch.shown = shown
	if patch.node:
		patch.node.free()
		patch.node = null
	if not shown:
		return
	var quarters := range(4).filter(func(quarter: int) -> bool: return shown >> quarter & 1)
	var instances := MultiMesh.new()
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.use_colors = true
	instances.use_custom_data = true
	instances.mesh = _grid
	instances.instance_count = quarters.size()
	var bounds: AABB = patch.boxes[quarters[0]]
	var half: int = entry.side / 2
	for number in quarters.size():
		var quarter: int = quarters[number]
		bounds = bounds.merge(patch.boxes[quarter])
		instances.set_instance_transform(number, Transform3D.IDENTITY)
		instances.set_instance_color(number, Color.WHITE)
		instances.set_instance_custom_data(
			number, Color(patch.layer, half * (quarter & 1), half * (quarter >> 1), 0)
		)
	instances.custom_aabb = bounds.grow(entry.sway)
	patch.node = MultiMeshInstance3D.new()
	patch.node.multimesh = instances
	patch.node.layers = layers
	patch.node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(patch.node)


func _release(key: Vector3i) -> void:
	_show(_patches[key], 0)
	_free.append(_patches[key].layer)
	_patches.erase(key)
	_viewer = Vector3.INF


## Makes room for more layers, and tells whether it could. The next look makes the texture anew.
func _grow() -> bool:
	var held := _images.size()
	var empty := Image.create_empty(_size.x, _size.y, false, Image.FORMAT_RGBAF)
	for layer in range(held, clampi(2 * held, FIRST_LAYERS, MOST_LAYERS)):
		_images.append(empty)
		_free.append(layer)
		_texture = null
	return _images.size() > held


static func _box(corners: Variant) -> Variant:
	return null if corners == null else Data.box({low = corners, high = corners.slice(3)})


static func _matrix(numbers: Array) -> Projection:
	var matrix := Projection.ZERO
	for at in 16:
		matrix[at >> 2][at & 3] = numbers[at]
	return matrix
