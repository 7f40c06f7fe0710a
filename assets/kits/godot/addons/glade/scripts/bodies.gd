@tool
extends RefCounted
## Makes the glade's physics bodies and shapes, in the glade node's axes.

const Footing := preload("footing.gd")
## On a body of solids: each shape's place in the index's `footings`.
const MATERIALS := &"_glade_materials"
## In metres: the walls round the land, which are too thick to run through and too high to clear.
const WALL_THICKNESS := 20.0
const WALL_HEIGHT := 100.0


## It has all the heights at all times, so that nothing far from the camera falls through it.
static func floor_of(footing: Footing) -> StaticBody3D:
	var shape := HeightMapShape3D.new()
	shape.map_width = footing.samples
	shape.map_depth = footing.samples
	shape.map_data = footing.heights
	var body := StaticBody3D.new()
	body.name = "Floor"
	_add(
		body,
		shape,
		footing.from_grid.translated_local(Vector3(1, 0, 1) * (footing.samples - 1) / 2.0)
	)
	return body


static func edge_of(footing: Footing, height_range: Array) -> StaticBody3D:
	var land := footing.from_grid * AABB(Vector3.ZERO, Vector3(1, 0, 1) * (footing.samples - 1))
	land.position.y = height_range[0] - WALL_HEIGHT
	land.size.y = height_range[1] - height_range[0] + 2.0 * WALL_HEIGHT
	var body := StaticBody3D.new()
	body.name = "Edge"
	for axis: int in [Vector3.AXIS_X, Vector3.AXIS_Z]:
		for start: float in [land.position[axis] - WALL_THICKNESS, land.end[axis]]:
			var wall := land.grow(WALL_THICKNESS)
			wall.position[axis] = start
			wall.size[axis] = WALL_THICKNESS
			_add_box(body, wall)
	return body


static func fill_water(area: CollisionObject3D, boxes: PackedVector3Array) -> void:
	for at in range(0, boxes.size(), 2):
		_add_box(area, AABB(boxes[at], boxes[at + 1]))


## `piece` is one of a cell of solids.
static func solid(piece: Dictionary) -> StaticBody3D:
	var body := StaticBody3D.new()
	body.set_meta(MATERIALS, piece.materials)
	var posts: PackedFloat32Array = piece.posts.to_float32_array()
	for at in range(0, posts.size(), 5):
		var post := CapsuleShape3D.new()
		post.radius = posts[at + 3]
		post.height = posts[at + 4]
		_add(
			body,
			post,
			Transform3D(Basis.IDENTITY, Vector3(posts[at], posts[at + 1], posts[at + 2]))
		)
	for bytes: PackedByteArray in piece.hulls:
		var hull := ConvexPolygonShape3D.new()
		var corners := bytes.to_vector3_array()
		# Physics is most exact round a shape's own origin.
		var middle := (corners[0] + corners[-2]) / 2.0
		hull.points = Transform3D(Basis.IDENTITY, -middle) * corners
		_add(body, hull, Transform3D(Basis.IDENTITY, middle))
	if piece.faces:
		var shell := ConcavePolygonShape3D.new()
		shell.backface_collision = true
		shell.set_faces(piece.faces.to_vector3_array())
		_add(body, shell, Transform3D.IDENTITY)
	return body


static func _add_box(body: CollisionObject3D, box: AABB) -> void:
	var shape := BoxShape3D.new()
	shape.size = box.size
	_add(body, shape, Transform3D(Basis.IDENTITY, box.get_center()))


## With no node for the shape, since a wood has thousands.
static func _add(body: CollisionObject3D, shape: Shape3D, place: Transform3D) -> void:
	var holder := body.create_shape_owner(body)
	body.shape_owner_set_transform(holder, place)
	body.shape_owner_add_shape(holder, shape)
