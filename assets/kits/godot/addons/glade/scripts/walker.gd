extends CharacterBody3D
## A small character who walks, runs, jumps, climbs steps, wades and swims.
## It reads the keys themselves, so it needs no input action.

const Glade := preload("glade.gd")
const Orbit := preload("orbit.gd")
const GRAVITY := 18.0
## Metres a second that it gains each second: on its feet, and in the air or in water.
const GRIP := 28.0
const DRIFT := 9.0
## Metres of water in which it floats.
const SWIMS_FROM := 0.8
## Metres that it looks ahead for a tread, which puts it well over the edge.
const TREAD := 0.18
## Seconds for which a jump counts before it lands, or after it has left an edge.
const GRACE := 0.12
## If it falls so many metres, as off a level that has no land, it begins again.
const ABYSS := 150.0

## The glade whose water it wades in.
@export var glade: Glade
## Where it begins. Clear this to have it begin where you have put it.
@export var start: Node3D
## Turn this off to steer it from a script, by `wish` and `jump()`.
@export var reads_input := true
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var walk_speed := 3.0
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var run_speed := 6.0
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var jump_height := 0.9
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var step_height := 0.45

## The level velocity that it tries to reach, in the world's axes.
var wish := Vector3.ZERO
## Metres of water over its feet.
var depth := 0.0

var _home: Transform3D
var _jump_left := 0.0
var _footing_left := 0.0
## Where it was before the last physics step, and how far its look still lags after a stair.
var _before := Vector3.ZERO
var _lag := Vector3.ZERO

@onready var orbit: Orbit = $Orbit
@onready var _look: Node3D = $Look


func _ready() -> void:
	_home = start.global_transform.orthonormalized() if start else global_transform
	if glade and glade.edge:
		orbit.ignored = [glade.edge.get_rid()]
	_begin()


func _physics_process(delta: float) -> void:
	if reads_input:
		wish = _asked() if orbit.camera.current else Vector3.ZERO
	if global_position.y < _home.origin.y - ABYSS and velocity.y < -ABYSS / 3.0:
		_begin()
	_before = global_position
	var level := glade.water_level(global_position) if glade else NAN
	depth = 0.0 if is_nan(level) else maxf(level - global_position.y, 0.0)
	var wetness := minf(depth / SWIMS_FROM, 1.0)
	var wanted := wish * lerpf(1.0, 0.45, wetness)
	if depth > 0.0:
		wanted += glade.water_flow(global_position) * 0.6 * wetness * wetness
	var grip := GRIP if is_on_floor() else DRIFT
	var pace := Vector3(velocity.x, 0.0, velocity.z).move_toward(wanted, grip * delta)
	velocity = Vector3(pace.x, _rise(delta), pace.z)
	var may_step := (is_on_floor() or is_swimming()) and velocity.y < 2.0
	move_and_slide()
	if may_step and wish and is_on_wall():
		_step_up(wish.normalized(), pace)


func _process(delta: float) -> void:
	_lag *= exp(-14.0 * delta)
	var place := _before.lerp(global_position, Engine.get_physics_interpolation_fraction()) + _lag
	_look.global_position = place
	if wish:
		var heading := atan2(-wish.x, -wish.z)
		_look.global_rotation.y = lerp_angle(
			_look.global_rotation.y, heading, 1.0 - exp(-12.0 * delta)
		)
	var speed := Vector2(velocity.x, velocity.z).length() if wish else 0.0
	for model in _look.get_children():
		if model.has_method(&"animate"):
			model.animate(delta, speed, _footing_left <= 0.0, is_swimming())
	orbit.follow(place, delta, place.y + depth + 0.25 if depth > 0.0 else -INF)


func _unhandled_input(event: InputEvent) -> void:
	var is_key: bool = event is InputEventKey and event.physical_keycode == KEY_SPACE
	var is_button: bool = event is InputEventJoypadButton and event.button_index == JOY_BUTTON_A
	if reads_input and orbit.camera.current and (is_key or is_button):
		if event.is_pressed() and not event.is_echo():
			jump()


func jump() -> void:
	_jump_left = GRACE


func is_swimming() -> bool:
	return depth > SWIMS_FROM - 0.15 and not is_on_floor()


func _begin() -> void:
	global_position = _home.origin + Vector3.UP * 0.05
	_before = global_position
	velocity = Vector3.ZERO
	_look.global_rotation.y = _home.basis.get_euler().y
	orbit.cut_to(global_position, _look.global_rotation.y)


## The velocity that the keys or a gamepad's left stick ask for, as the camera sees it.
func _asked() -> Vector3:
	var keys := Vector2(Orbit.key_axis(KEY_A, KEY_D), Orbit.key_axis(KEY_W, KEY_S))
	var way := (keys + Orbit.stick(JOY_AXIS_LEFT_X, JOY_AXIS_LEFT_Y)).limit_length()
	var runs := (
		Input.is_physical_key_pressed(KEY_SHIFT) or Input.is_joy_button_pressed(0, JOY_BUTTON_B)
	)
	return (
		Vector3(way.x, 0.0, way.y).rotated(Vector3.UP, orbit.yaw)
		* (run_speed if runs else walk_speed)
	)


## Its upward velocity after this physics step.
func _rise(delta: float) -> float:
	_footing_left = GRACE if is_on_floor() or is_swimming() else _footing_left - delta
	_jump_left -= delta
	if _jump_left > 0.0 and _footing_left > 0.0:
		_jump_left = 0.0
		_footing_left = 0.0
		return sqrt(2.0 * GRAVITY * jump_height)
	if depth > SWIMS_FROM - 0.1:
		return move_toward(velocity.y, minf(4.0 * (depth - SWIMS_FROM), 1.5), 1.5 * GRAVITY * delta)
	return velocity.y - GRAVITY * delta


## Lifts it onto what is in its way, if that is low and has room and a level top.
func _step_up(way: Vector3, pace: Vector3) -> void:
	if (
		(global_position - _before).dot(way)
		> 0.7 * pace.length() * get_physics_process_delta_time()
	):
		return
	var most := step_height + (SWIMS_FROM if is_swimming() else 0.0)
	var hit := KinematicCollision3D.new()
	var lift := Vector3.UP * most
	if test_move(global_transform, lift, hit):
		lift = hit.get_travel()
	if test_move(global_transform.translated(lift), way * TREAD):
		return
	if not test_move(global_transform.translated(lift + way * TREAD), -lift, hit):
		return
	var moved := lift + way * TREAD + hit.get_travel()
	var is_low := hit.get_position().y - global_position.y <= most
	if is_low and moved.y > 0.01 and hit.get_angle() <= floor_max_angle:
		global_position += moved
		_before += moved
		_lag -= moved
		velocity = pace
		apply_floor_snap()
