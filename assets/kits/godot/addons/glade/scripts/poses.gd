@tool
extends RefCounted
## Interpolates the exported slots. A slot is three rows of a matrix and a tint, as in a MultiMesh.

const Data := preload("data.gd")
const Values := preload("values.gd")
const ROWS := 4
## As a move: the slot is not shown.
const GONE := Transform3D(Vector3.ZERO, Vector3.ZERO, Vector3.ZERO, Vector3.ZERO)

## It rises with each call of `carry`.
var version := 0

var _moves: Dictionary[int, Transform3D] = {}
var _clips: Array
var _samples: Array[PackedVector4Array] = []
var _places: Array[float] = []
var _rows := PackedVector4Array()


func _init(poses: Dictionary) -> void:
	_clips = poses.clips
	_rows.resize(poses.slots * ROWS)
	for clip: Dictionary in _clips:
		_samples.append(Data.bytes(clip.rows).to_vector4_array())
		_places.append(NAN)


func seek(values: Values) -> void:
	for number in _clips.size():
		var clip: Dictionary = _clips[number]
		var at := values.place(clip.by, clip.samples)
		if at == _places[number]:
			continue
		_places[number] = at
		var samples := _samples[number]
		var first: int = clip.first * ROWS
		var length: int = clip.count * ROWS
		var before := floori(at) * length
		var after := ceili(at) * length
		var share := at - floorf(at)
		for row in length:
			_rows[first + row] = samples[before + row].lerp(samples[after + row], share)


## Moves these slots from where they were exported, by a matrix in glade space.
func carry(slots: Array, move: Transform3D) -> void:
	version += 1
	for slot: int in slots:
		_moves[slot] = move
		if move.is_equal_approx(Transform3D.IDENTITY):
			_moves.erase(slot)


func move_of(slot: int) -> Transform3D:
	return _moves.get(slot, Transform3D.IDENTITY)


func is_gone(slot: int) -> bool:
	return move_of(slot) == GONE


func buffer(first: int, count: int) -> PackedFloat32Array:
	var rows := _rows.slice(first * ROWS, (first + count) * ROWS)
	for slot in range(first, first + count) if _moves else []:
		if slot in _moves:
			var moved := transform(slot)
			for row in 3:
				rows[(slot - first) * ROWS + row] = Vector4(
					moved.basis.x[row], moved.basis.y[row], moved.basis.z[row], moved.origin[row]
				)
	return rows.to_byte_array().to_float32_array()


func tint(slot: int) -> Vector4:
	return _rows[slot * ROWS + 3]


func transform(slot: int) -> Transform3D:
	var x := _rows[slot * ROWS]
	var y := _rows[slot * ROWS + 1]
	var z := _rows[slot * ROWS + 2]
	var placed := Transform3D(
		Vector3(x.x, y.x, z.x),
		Vector3(x.y, y.y, z.y),
		Vector3(x.z, y.z, z.z),
		Vector3(x.w, y.w, z.w)
	)
	return _moves[slot] * placed if slot in _moves else placed
