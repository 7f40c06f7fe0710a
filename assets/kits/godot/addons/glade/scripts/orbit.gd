extends Node3D
## A third-person camera. It turns by the mouse, the arrow keys or a stick, and keeps out of solids.

const RADIANS_A_PIXEL := 0.003
const RADIANS_A_SECOND := 2.2
const DEAD_ZONE := 0.2

## Metres from the character, and above its feet.
@export_range(1.5, 12.0) var distance := 4.2
@export var height := 1.4
@export_flags_3d_physics var collision_mask := 1

var yaw := 0.0
var pitch := -0.1
## The bodies that it may pass through.
var ignored: Array[RID] = []

var _room := INF
var _length := 0.0
var _query := PhysicsShapeQueryParameters3D.new()

@onready var camera: Camera3D = $Camera


func _init() -> void:
	var ball := SphereShape3D.new()
	ball.radius = 0.2
	_query.shape = ball


func _physics_process(_delta: float) -> void:
	_query.transform = Transform3D(Basis.IDENTITY, global_position)
	_query.motion = global_basis.z * distance
	_query.collision_mask = collision_mask
	_query.exclude = ignored
	_room = distance * get_world_3d().direct_space_state.cast_motion(_query)[0]


func _unhandled_input(event: InputEvent) -> void:
	if not camera.current:
		return
	var is_held := Input.mouse_mode == Input.MOUSE_MODE_CAPTURED
	if event is InputEventMouseMotion and (is_held or event.button_mask & MOUSE_BUTTON_MASK_RIGHT):
		_turn(event.screen_relative * RADIANS_A_PIXEL)
	elif event is InputEventKey and event.physical_keycode == KEY_ESCAPE:
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseButton and event.pressed:
		match event.button_index:
			MOUSE_BUTTON_LEFT:
				Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
			MOUSE_BUTTON_WHEEL_UP:
				distance = maxf(distance / 1.1, 1.5)
			MOUSE_BUTTON_WHEEL_DOWN:
				distance = minf(distance * 1.1, 12.0)


func cut_to(feet: Vector3, heading: float) -> void:
	yaw = heading
	global_position = feet + Vector3.UP * height
	_length = distance
	follow(feet, 0.0, -INF)


## `lowest` is a height that the camera stays above, such as the water's.
func follow(feet: Vector3, delta: float, lowest: float) -> void:
	if camera.current:
		var keys := Vector2(key_axis(KEY_LEFT, KEY_RIGHT), key_axis(KEY_UP, KEY_DOWN))
		_turn((keys + stick(JOY_AXIS_RIGHT_X, JOY_AXIS_RIGHT_Y)) * RADIANS_A_SECOND * delta)
	var level := lerpf(global_position.y, feet.y + height, 1.0 - exp(-8.0 * delta))
	level = clampf(level, feet.y + 0.5 * height, feet.y + 2.0 * height)
	global_position = Vector3(feet.x, level, feet.z)
	var most_pitch := asin(clampf((level - lowest) / distance, -1.0, 1.0))
	global_rotation = Vector3(minf(pitch, most_pitch), yaw, 0.0)
	# It comes in at once, and goes back out slowly.
	_length = minf(_room, lerpf(_length, distance, 1.0 - exp(-3.0 * delta)))
	camera.position = Vector3.BACK * _length


static func key_axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))


static func stick(x: JoyAxis, y: JoyAxis) -> Vector2:
	var tilt := Vector2(Input.get_joy_axis(0, x), Input.get_joy_axis(0, y))
	return tilt if tilt.length() > DEAD_ZONE else Vector2.ZERO


func _turn(by: Vector2) -> void:
	yaw -= by.x
	pitch = clampf(pitch - by.y, -1.3, 0.7)
