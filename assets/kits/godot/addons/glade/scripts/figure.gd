@tool
extends Node3D
## The walker's look: a little traveller in a cloak and a wide hat, turned on a lathe. It faces -Z.

const SIDES := 20
const CLOAK := Color("c43f2c")
const STRAW := Color("d9b060")
const SKIN := Color("e8ae88")
const HAIR := Color("6b3d26")
const LEATHER := Color("8a5a36")
const CREAM := Color("e6d8bc")
const BLUE := Color("35608a")
const INK := Color("2a1c1c")
const BLUSH := Color("e07f6c")

var _body := Node3D.new()
var _head := Node3D.new()
var _scarf := Node3D.new()
var _arms: Array[Node3D] = []
var _legs: Array[Node3D] = []
var _materials := {}
var _seconds := 0.0
var _stride := 0.0
## How far it is into each pose, from 0 to 1: moving, in the air, and swimming.
var _moving := 0.0
var _flying := 0.0
var _swimming := 0.0


func _init() -> void:
	add_child(_body, false, INTERNAL_MODE_BACK)
	_body.position.y = 0.4
	_lathe(
		_body,
		CLOAK,
		[0, 0.02, 0.25, -0.06, 0.265, -0.03, 0.22, 0.12, 0.16, 0.3, 0.09, 0.41, 0, 0.42]
	)
	_lathe(_body, CREAM, [0.24, -0.07, 0.272, -0.055, 0.272, -0.025, 0.25, -0.005])
	_lathe(_body, BLUE, [0.07, 0.33, 0.15, 0.34, 0.165, 0.38, 0.14, 0.425, 0.07, 0.43])
	for height: float in [0.14, 0.24]:
		_ball(_body, STRAW, Vector3(0, height, height * 0.33 - 0.26), Vector3.ONE * 0.018)
	_ball(_body, LEATHER, Vector3(0, 0.17, 0.2), Vector3(0.135, 0.15, 0.1))
	_ball(_body, HAIR, Vector3(0, 0.23, 0.215), Vector3(0.128, 0.085, 0.1))
	_ball(_body, STRAW, Vector3(0, 0.175, 0.303), Vector3.ONE * 0.018)
	_joint(_scarf, _body, Vector3(0.1, 0.39, 0.11))
	_ball(_scarf, BLUE, Vector3(0.03, -0.11, 0), Vector3(0.042, 0.13, 0.015))
	_add_head()
	for side: float in [-1.0, 1.0]:
		var arm := _joint(Node3D.new(), _body, Vector3(0.14 * side, 0.31, 0))
		_lathe(arm, CLOAK, [0, -0.2, 0.06, -0.21, 0.052, -0.08, 0.04, 0.01, 0, 0.03])
		_ball(arm, SKIN, Vector3(0, -0.235, 0), Vector3.ONE * 0.042)
		_arms.append(arm)
		var leg := _joint(Node3D.new(), _body, Vector3(0.085 * side, 0, 0))
		_lathe(leg, BLUE, [0.04, -0.26, 0.05, 0])
		_lathe(leg, LEATHER, [0.05, -0.37, 0.05, -0.26, 0.064, -0.25, 0.064, -0.21, 0, -0.21])
		_ball(leg, LEATHER, Vector3(0, -0.355, -0.035), Vector3(0.06, 0.048, 0.1))
		_legs.append(leg)
	animate(0.0, 0.0, false, false)


## The walker calls this on each frame, on any child of its `Look` that has it.
func animate(delta: float, speed: float, is_in_air: bool, is_swimming: bool) -> void:
	var quickly := 1.0 - exp(-12.0 * delta)
	_moving = lerpf(_moving, minf(speed / 3.0, 1.4), quickly)
	_flying = lerpf(_flying, float(is_in_air), quickly)
	_swimming = lerpf(_swimming, float(is_swimming), quickly)
	_seconds += delta
	_stride += delta * (5.0 + 7.0 * sqrt(speed / 3.0))
	var striding := maxf(_moving, 0.4 * _swimming) * (1.0 - _flying)
	var swing := sin(_stride) * striding
	var breath := sin(2.0 * _seconds)
	_body.position.y = 0.4 + 0.035 * absf(cos(_stride)) * striding + 0.004 * breath
	_body.rotation = Vector3(-0.12 * _moving - 0.3 * _swimming, 0.1 * swing, 0.03 * swing)
	_head.rotation = Vector3(0.08 * _moving + 0.3 * _swimming + 0.015 * breath, -0.08 * swing, 0)
	_scarf.rotation.x = -0.5 - 0.6 * _moving - 0.5 * _flying + 0.15 * sin(13.0 * _seconds) * _moving
	for number in 2:
		var side := 2.0 * number - 1.0
		var spread := 0.5 + 0.9 * _flying + 0.7 * _swimming
		_arms[number].rotation = Vector3(-0.8 * swing * side, 0, spread * side)
		_legs[number].rotation.x = (0.7 * swing + 0.45 * _flying) * side


func _add_head() -> void:
	_joint(_head, _body, Vector3(0, 0.42, 0))
	_ball(_head, SKIN, Vector3(0, 0.14, -0.01), Vector3(0.175, 0.16, 0.165))
	_ball(_head, HAIR, Vector3(0, 0.165, 0.035), Vector3(0.19, 0.165, 0.17))
	_ball(_head, SKIN, Vector3(0, 0.105, -0.17), Vector3.ONE * 0.018)
	for side: float in [-1.0, 1.0]:
		_ball(_head, INK, Vector3(0.065 * side, 0.14, -0.158), Vector3(0.018, 0.028, 0.012))
		_ball(_head, BLUSH, Vector3(0.105 * side, 0.09, -0.125), Vector3(0.028, 0.018, 0.014))
		_ball(_head, HAIR, Vector3(0.075 * side, 0.235, -0.105), Vector3(0.09, 0.045, 0.055))
	var hat := _joint(Node3D.new(), _head, Vector3(0, 0.265, 0.02))
	hat.rotation = Vector3(0.2, 0, 0.06)
	var brim := [0, 0.005, 0.17, 0, 0.31, -0.03, 0.32, -0.015, 0.175, 0.025]
	_lathe(hat, STRAW, brim + [0.16, 0.06, 0.135, 0.13, 0.08, 0.175, 0, 0.185])
	_lathe(hat, CLOAK, [0.178, 0.02, 0.172, 0.05, 0.155, 0.08])
	var feather := _ball(hat, CREAM, Vector3(0.17, 0.15, 0.06), Vector3(0.012, 0.13, 0.035))
	feather.rotation = Vector3(0.5, 0, -0.25)


static func _joint(joint: Node3D, parent: Node3D, place: Vector3) -> Node3D:
	joint.position = place
	parent.add_child(joint)
	return joint


func _ball(parent: Node3D, colour: Color, place: Vector3, radii: Vector3) -> Node3D:
	var outline := []
	for ring in 11:
		outline.append_array([sin(PI * ring / 10), -cos(PI * ring / 10)])
	var ball := _lathe(parent, colour, outline)
	ball.position = place
	ball.scale = radii
	return ball


## `outline` has a radius and a height for each ring, from the bottom up.
func _lathe(parent: Node3D, colour: Color, outline: Array) -> Node3D:
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	for ring in range(0, outline.size() - 2, 2):
		for side in SIDES:
			for corner: Vector2i in [
				Vector2i(0, 0),
				Vector2i(2, 1),
				Vector2i(0, 1),
				Vector2i(0, 0),
				Vector2i(2, 0),
				Vector2i(2, 1)
			]:
				var point := Vector3(outline[ring + corner.x], outline[ring + corner.x + 1], 0)
				surface.add_vertex(
					point.rotated(Vector3.UP, TAU * ((side + corner.y) % SIDES) / SIDES)
				)
	surface.generate_normals()
	surface.index()
	var node := MeshInstance3D.new()
	node.mesh = surface.commit()
	node.material_override = _material(colour)
	parent.add_child(node)
	return node


func _material(colour: Color) -> Material:
	if colour not in _materials:
		var material := StandardMaterial3D.new()
		material.albedo_color = colour
		material.diffuse_mode = BaseMaterial3D.DIFFUSE_TOON
		material.specular_mode = BaseMaterial3D.SPECULAR_DISABLED
		material.roughness = 0.2
		_materials[colour] = material
	return _materials[colour]
