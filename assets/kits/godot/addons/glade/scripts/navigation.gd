@tool
extends RefCounted
## The triangles from which Godot bakes a navigation mesh. They come from the export's data, so they
## do not depend on which cells are in memory. Boxes and points have the glade node's axes.

const Data := preload("data.gd")
const Footing := preload("footing.gd")
## In metres. Deeper water is left out, so that a way leads over a bridge.
const FORD := 0.1


static func land_faces(footing: Footing, box: AABB) -> PackedVector3Array:
	var faces := PackedVector3Array()
	if not footing.samples:
		return faces
	var cells := footing.from_grid.affine_inverse() * box
	var last := footing.samples - 1
	var columns := range(
		clampi(floori(cells.position.x), 0, last), clampi(ceili(cells.end.x), 0, last)
	)
	for row in range(
		clampi(floori(cells.position.z), 0, last), clampi(ceili(cells.end.z), 0, last)
	):
		for column: int in columns:
			var at := row * footing.samples + column
			var a := Vector3(column, footing.heights[at], row)
			var b := Vector3(column + 1, footing.heights[at + 1], row)
			var c := Vector3(column + 1, footing.heights[at + footing.samples + 1], row + 1)
			var d := Vector3(column, footing.heights[at + footing.samples], row + 1)
			var middle := footing.from_grid * ((a + b + c + d) / 4.0)
			if not footing.water(middle).y > middle.y + FORD:
				faces.append_array([a, b, d, b, c, d])
	return footing.from_grid * faces


## The pieces of each cell of solids that reaches into the box.
static func pieces_within(cells: Array, box: AABB) -> Array:
	var pieces := []
	var seen := Rect2(box.position.x, -box.end.z, box.size.x, box.size.z)
	for cell: Dictionary in cells:
		var low := Vector2(cell.low[0], cell.low[1])
		if seen.intersects(Rect2(low, Vector2(cell.high[0], cell.high[1]) - low), true):
			var found: Variant = Data.pieces(cell.file)
			pieces.append_array(found if found else [])
	return pieces


static func solid_faces(piece: Dictionary) -> PackedVector3Array:
	var faces: PackedVector3Array = piece.faces.to_vector3_array()
	var posts: PackedFloat32Array = piece.posts.to_float32_array()
	for at in range(0, posts.size(), 5):
		var corners := PackedVector3Array()
		for up: float in [0.5, -0.5]:
			for side in 8:
				var corner := Vector3(posts[at + 3], up * posts[at + 4], 0).rotated(
					Vector3.UP, TAU * side / 8
				)
				corners.append(corner + Vector3(posts[at], posts[at + 1], posts[at + 2]))
		_add_rings(faces, corners)
	for hull: PackedByteArray in piece.hulls:
		_add_rings(faces, hull.to_vector3_array())
	return faces


## The top and the sides of rings that run anticlockwise, from the top one down.
static func _add_rings(faces: PackedVector3Array, corners: PackedVector3Array) -> void:
	var sides := 4 if corners.size() == 8 else 8
	for side in range(1, sides - 1):
		faces.append_array([corners[0], corners[side + 1], corners[side]])
	for at in corners.size() - sides:
		var next := at - at % sides + (at + 1) % sides
		faces.append_array([corners[at], corners[next], corners[next + sides]])
		faces.append_array([corners[at], corners[next + sides], corners[at + sides]])
