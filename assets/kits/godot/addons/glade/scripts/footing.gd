@tool
extends RefCounted
## Reads the maps of the land's heights, materials and water. Points have the glade node's axes.

const Data := preload("data.gd")
## The most squares that stay inflated.
const MOST_KEPT := 64
const DRY := Vector3(NAN, NAN, NAN)

## The heights, in rows along Z, and the matrix from a column, a height and a row to a point.
var heights := PackedFloat32Array()
var samples := 0
var from_grid := Transform3D.IDENTITY

var _to_grid := Transform3D.IDENTITY
var _squares: Dictionary[Vector2i, Dictionary] = {}
var _kept: Dictionary[Vector2i, Array] = {}
var _low := Vector2.ZERO
var _spacing := 1.0
var _side := 1


func _init(index: Dictionary) -> void:
	if index.ground:
		heights = Data.bytes(index.ground.heights).to_float32_array()
		samples = index.ground.samples
		var centre := Vector3(index.ground.centre[0], 0.0, -index.ground.centre[1])
		from_grid = Transform3D(Basis.from_scale(Data.vector(index.ground.scale)), centre)
		from_grid = from_grid.translated_local(Vector3(1, 0, 1) * (1 - samples) / 2.0)
		_to_grid = from_grid.affine_inverse()
	for square: Dictionary in index.footing.squares:
		var low := Vector2(square.low[0], square.low[1])
		if _squares.is_empty():
			_low = low
			_side = square.samples
			_spacing = square["size"] / _side
		_squares[Vector2i(((low - _low) / square["size"]).round())] = square


## The height of the land, or NAN off it.
func height(point: Vector3) -> float:
	var at := _to_grid * point
	if not (at.x >= 0.0 and at.z >= 0.0 and at.x <= samples - 1 and at.z <= samples - 1):
		return NAN
	var cell := Vector2i(int(at.x), int(at.z)).mini(samples - 2)
	var first := cell.y * samples + cell.x
	var near := lerpf(heights[first], heights[first + 1], at.x - cell.x)
	var far := lerpf(heights[first + samples], heights[first + samples + 1], at.x - cell.x)
	return lerpf(near, far, at.z - cell.y) * from_grid.basis.y.y


## The land's material, as a place in the index's `footings`.
func material(point: Vector3) -> int:
	var sample := Vector2i(_on_map(point).floor())
	var maps := _maps(sample)
	return maps[0][_row(sample)] if maps else 0


## The water's flow along X, its level, and its flow along Z. On dry land all are NAN.
func water(point: Vector3) -> Vector3:
	var at := _on_map(point)
	if not _water(Vector2i(at.floor())).w:
		return DRY
	var first := (at - Vector2(0.5, 0.5)).floor()
	var sum := Vector4.ZERO
	for corner: Vector2 in [
		first, first + Vector2.RIGHT, first + Vector2.DOWN, first + Vector2.ONE
	]:
		var shares := Vector2.ONE - (at - Vector2(0.5, 0.5) - corner).abs()
		sum += _water(Vector2i(corner)) * shares.x * shares.y
	return DRY if sum.y / sum.w <= height(point) else Vector3(sum.x, sum.y, sum.z) / sum.w


func _on_map(point: Vector3) -> Vector2:
	return (Vector2(point.x, -point.z) - _low) / _spacing


## As `water` gives it, and then 1. On dry land all are 0.
func _water(sample: Vector2i) -> Vector4:
	var maps := _maps(sample)
	if not maps or maps[1].is_empty():
		return Vector4.ZERO
	var row: Vector4 = maps[1][_row(sample)]
	return Vector4(row.z, row.y, -row.w, 1.0) * row.x


func _row(sample: Vector2i) -> int:
	return posmod(sample.y, _side) * _side + posmod(sample.x, _side)


## The materials and the water of a sample's square, or nothing if all of it is dry grass.
func _maps(sample: Vector2i) -> Array:
	var key := Vector2i((Vector2(sample) / _side).floor())
	if key in _squares and key not in _kept:
		if _kept.size() >= MOST_KEPT:
			_kept.erase(_kept.keys()[0])
		var square := _squares[key]
		var rows := (
			Data.bytes(square.water).to_vector4_array() if square.water else PackedVector4Array()
		)
		_kept[key] = [Data.bytes(square.materials), rows]
	return _kept.get(key, [])
