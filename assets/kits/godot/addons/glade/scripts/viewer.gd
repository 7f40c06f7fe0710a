extends Camera3D
## Looks through the exported cameras or flies freely, and changes the hour, month and weather.
## If there is a walker, it takes turns with that one's camera.

const Glade := preload("glade.gd")
const Walker := preload("walker.gd")
const WALKING := "WASD: walk    Shift: run    Space: jump    Click: look    Esc: free the mouse"
const FLYING := "WASD, Q, E: fly    Right mouse: look    Space: pause"
const TURNS := "Tab: walk or fly    "
const SETTINGS := "C: next camera    [ ]: hour    - =: month    R, N, G: weather    H: hide"
const METRES_A_SECOND := 6.0
const HOURS_A_SECOND := 3.0
const MONTHS_A_SECOND := 1.0
const RADIANS_A_PIXEL := 0.004
## By key: the controls that it takes over, and then gives back.
const WEATHER := {
	KEY_R: {"weather_rain": 1.0, "weather_wetness": 1.0},
	KEY_N: {"weather_snowfall": 1.0, "weather_snow_cover": 1.0},
	KEY_G: {"wind_strength": 2.0},
}
const FREE := -1

@export var glade: Glade
@export var walker: Walker

## The exported camera that it looks through.
var camera := FREE

var _help := Label.new()
var _failure := ""


func _ready() -> void:
	if glade.index.camera != null:
		camera = glade.index.camera
	glade.posed.connect(_follow)
	glade.cells.failed.connect(func(message: String) -> void: _failure = message)
	RenderingServer.directional_shadow_atlas_set_size(glade.index.quality.shadow_size, true)
	_smooth_edges(get_viewport())
	_help.position = Vector2(12, 8)
	_help.add_theme_constant_override("outline_size", 4)
	_help.add_theme_color_override("font_outline_color", Color(0, 0, 0, 0.6))
	_help.add_theme_font_size_override("font_size", 14)
	add_child(_help)
	if not glade.edge:
		get_tree().physics_frame.connect(_fly_if_groundless, CONNECT_ONE_SHOT)


func _process(delta: float) -> void:
	var turns := TURNS if is_instance_valid(walker) else ""
	_help.text = "\n".join([WALKING if _is_walking() else FLYING, turns + SETTINGS, _failure])
	var step := Vector3(_axis(KEY_A, KEY_D), _axis(KEY_Q, KEY_E), _axis(KEY_W, KEY_S))
	if step and not _is_walking():
		camera = FREE
		translate_object_local(step.normalized() * METRES_A_SECOND * delta)
	var hours := _axis(KEY_BRACKETLEFT, KEY_BRACKETRIGHT) * HOURS_A_SECOND * delta
	if hours:
		glade.controls["sky_hour"] = glade.values.control("sky_hour") + hours
	var months := _axis(KEY_MINUS, KEY_EQUAL) * MONTHS_A_SECOND * delta
	if months:
		glade.controls["season_month"] = glade.values.control("season_month") + months


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_RIGHT and current:
		camera = FREE
		var turn: Vector2 = event.relative * RADIANS_A_PIXEL
		rotation = Vector3(clampf(rotation.x - turn.y, -1.5, 1.5), rotation.y - turn.x, 0.0)
	elif event is InputEventKey and event.pressed and not event.echo:
		_press(event.physical_keycode)


func _press(key: Key) -> void:
	if key == KEY_C and glade.index.cameras:
		camera = (camera + 1) % glade.index.cameras.size()
		_take_over()
	elif key == KEY_TAB and _is_walking():
		camera = FREE
		global_transform = walker.orbit.camera.global_transform
		set_perspective(walker.orbit.camera.fov, walker.orbit.camera.near, walker.orbit.camera.far)
		keep_aspect = KEEP_HEIGHT
		_take_over()
	elif key == KEY_TAB and is_instance_valid(walker):
		walker.orbit.camera.make_current()
	elif key == KEY_SPACE and not _is_walking():
		glade.playing = not glade.playing
	elif key == KEY_H:
		_help.visible = not _help.visible
	for control: String in WEATHER.get(key, {}):
		if not glade.controls.erase(control):
			glade.controls[control] = WEATHER[key][control]


## A glade with no land may have nothing to stand on, and the walker would only fall.
func _fly_if_groundless() -> void:
	if _is_walking():
		var above := walker.global_transform.translated(Vector3.UP)
		if not walker.test_move(above, Vector3.DOWN * Walker.ABYSS):
			_take_over()
			walker.queue_free()


func _is_walking() -> bool:
	return is_instance_valid(walker) and walker.orbit.camera.current


func _take_over() -> void:
	if _is_walking():
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		make_current()


## Unless the project has chosen a way. An edge filter also smooths cut-out leaves, as samples do
## not, but the Compatibility renderer has none.
func _smooth_edges(viewport: Viewport) -> void:
	if viewport.msaa_3d or viewport.screen_space_aa or viewport.use_taa:
		return
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		viewport.msaa_3d = Viewport.MSAA_4X
	else:
		viewport.screen_space_aa = Viewport.SCREEN_SPACE_AA_FXAA


func _follow() -> void:
	if camera != FREE:
		glade.aim(self, camera)


static func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
