@tool
extends Node3D
## The grass, flowers and trees of a glade, in its wind and weather, under your scene's sun.

const Cells := preload("cells.gd")
const Data := preload("data.gd")
const Lamps := preload("lamps.gd")
const Library := preload("library.gd")
const Pushers := preload("pushers.gd")
const Scatter := preload("scatter.gd")
const Sward := preload("sward.gd")
const Values := preload("values.gd")
const USUAL_ALBEDO := 0.25

## Seconds. All motion is a function of it.
@export var time: float = Data.index().timeline.start
@export var playing := true
## Live settings to take over from the timeline, such as sky_hour, season_month or weather_rain.
@export var controls: Dictionary[String, float] = {}
## Multiplies the distances at which plants thin out and lose detail.
@export_range(0.1, 4.0) var detail := 1.0
## The light to shade by. Foliage takes its scene's first if this is empty. Without one that is
## visible, the glade's own sun and moon shine.
@export var sun: DirectionalLight3D

var index := Data.index()
var values := Values.new(index)
## The parts of a large land that are in memory. Its `failed` signal names one that cannot be read.
var cells := Cells.new(index.cells)
## The parent of all that is drawn. Its axes are glade space's.
var space := Node3D.new()

var _library := Library.new(index)
var _scene_lamps := Lamps.new()
var _scatters: Array[Scatter] = []
var _swards: Array[Sward] = []
var _own_sun := DirectionalLight3D.new()
var _found_sun: DirectionalLight3D
var _last_look := []


func _init() -> void:
	space.name = "Space"
	space.basis = Data.Z_UP
	add_child(space, false, INTERNAL_MODE_BACK)
	_own_sun.shadow_enabled = true
	_own_sun.directional_shadow_max_distance = index.quality.shadow_distance
	_own_sun.directional_shadow_mode = DirectionalLight3D.SHADOW_PARALLEL_2_SPLITS
	_own_sun.directional_shadow_split_1 = 0.3
	space.add_child(_own_sun)
	cells.failed.connect(func(message: String) -> void: push_warning(message))
	process_priority = 1  # After whatever moves the camera.


func _enter_tree() -> void:
	_scene_lamps.watch(get_tree())


func _ready() -> void:
	_build()
	refresh()


func _process(delta: float) -> void:
	if playing and not Engine.is_editor_hint():
		time = fposmod(time + delta, index.timeline.duration)
	refresh()


## Shows the glade as it is at `time`. This happens on every frame.
func refresh() -> void:
	values.seek(time, controls)
	var uniforms := values.uniforms()
	_shine(uniforms)
	_show(uniforms)
	if eye():
		_look_from(eye())


func eye() -> Camera3D:
	if Engine.is_editor_hint():
		return Engine.get_singleton(&"EditorInterface").get_editor_viewport_3d().get_camera_3d()
	return get_viewport().get_camera_3d()


func _build() -> void:
	for entry: Dictionary in index.scatters:
		var scatter := Scatter.new()
		scatter.entry = entry
		scatter.fill(index, _library)
		_scatters.append(scatter)
		_add(scatter, entry)
	cells.hosts.plants = _host_plants
	for entry: Dictionary in index.swards:
		var sward := Sward.new()
		sward.entry = entry
		sward.fill(index, _library)
		_swards.append(sward)
		_add(sward, entry)
	cells.hosts.sward = Sward.host.bind(_swards)
	_found_sun = _find_sun()


func _host_plants(piece: Dictionary) -> Callable:
	_last_look = []
	return _scatters[piece.scatter].host(piece)


func _add(group: Node3D, entry: Dictionary) -> void:
	group.name = entry.name
	group.child_entered_tree.connect(_set_passes.bind(entry))
	space.add_child(group, true)


func _set_passes(node: GeometryInstance3D, entry: Dictionary) -> void:
	if not entry.casts_shadow:
		node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF


func _find_sun() -> DirectionalLight3D:
	var scene: Node = owner if Engine.is_editor_hint() and owner else get_viewport()
	for light: DirectionalLight3D in scene.find_children("", "DirectionalLight3D", true, false):
		if (
			light != _own_sun
			and light.is_visible_in_tree()
			and light.get_world_3d() == get_world_3d()
		):
			return light
	return null


## Aims the glade's own light by `uniforms`, or else changes them to suit the scene's.
func _shine(uniforms: Dictionary) -> void:
	var light: Variant = sun if is_instance_valid(sun) else _found_sun
	_own_sun.visible = not (is_instance_valid(light) and light.is_visible_in_tree())
	if _own_sun.visible:
		_own_sun.quaternion = Quaternion(Vector3.BACK, uniforms.light_direction.normalized())
		_own_sun.light_color = _srgb(uniforms.light_colour)
		return
	for key in ["light_direction", "key_direction"]:
		uniforms[key] = (space.global_basis.inverse() * light.global_basis.z).normalized()
	for key in ["light_colour", "clear_key_colour"]:
		uniforms[key] = Lamps.colour_of(light)


func _show(uniforms: Dictionary) -> void:
	for key: String in uniforms:
		_library.set_parameter("u_" + key, uniforms[key])
	for scatter in _scatters:
		if scatter.entry.shown:
			scatter.visible = uniforms[scatter.entry.shown] >= 0.5
	for sward in _swards:
		if sward.entry.shown:
			sward.visible = uniforms[sward.entry.shown] >= 0.5
	_library.set_parameter("kit_from_glade", space.global_transform)
	_library.set_parameter("kit_to_glade", space.global_transform.affine_inverse())
	_library.set_parameter("kit_light_direction", uniforms.light_direction)
	_library.set_parameter("kit_detail", detail * index.quality.reach)
	_library.set_parameter(
		"kit_backdrop", (uniforms.clear_shade + uniforms.light_colour) * USUAL_ALBEDO
	)


func _lamps() -> Array[Dictionary]:
	return _scene_lamps.of_scene(space)


func _look_from(camera: Camera3D) -> void:
	var point := space.to_local(camera.global_position)
	cells.follow(point, detail * index.quality.reach)
	for sward in _swards:
		sward.look_from(point, detail * index.quality.reach)
	Lamps.shine(_lamps(), point, _library)
	Pushers.push(space, point, _library)
	_library.set_parameter("kit_viewer", point)
	if [point, detail] != _last_look:
		_last_look = [point, detail]
		for scatter in _scatters:
			scatter.look_from(point, detail * index.quality.reach)


static func _srgb(linear: Vector3) -> Color:
	return Color(linear.x, linear.y, linear.z).linear_to_srgb()
