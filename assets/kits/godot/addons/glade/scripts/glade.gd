@tool
extends "foliage.gd"
## A whole glade: its foliage, ground, ponds, creatures, weather, lamps and sky, and
## the level that they make. Points and heights are in the world's axes.

## The slots have moved for this frame, and the camera has not yet been read.
signal posed

const Land := preload("land.gd")
const Level := preload("level.gd")
const Mirror := preload("mirror.gd")
const MirrorChoice := preload("mirror_choice.gd")
const Posed := preload("posed.gd")
const Poses := preload("poses.gd")

## The physics layers of the land and of all that is solid on it.
@export_flags_3d_physics var solid_layers := 1:
	set(value):
		solid_layers = value
		_level.layers = value
## Whether unseen walls keep bodies from falling off the edge of the land.
@export var walled := true:
	set(value):
		walled = value
		if edge:
			edge.process_mode = PROCESS_MODE_INHERIT if value else PROCESS_MODE_DISABLED

var poses := Poses.new(index.poses)
## Those walls, or null if there is no land.
var edge: StaticBody3D:
	get:
		return _level.edge

var _level := Level.new(index)
var _objects: Array[Posed] = []
var _land: Land
var _environment := Environment.new()
var _mirrors: Array[Mirror] = []
var _mirror_choice := MirrorChoice.new(index.mirrors)


func _init() -> void:
	super()
	add_child(_level, false, INTERNAL_MODE_BACK)
	_level.cells.failed.connect(cells.failed.emit)
	process_physics_priority = -1  # Before whatever walks.


func _enter_tree() -> void:
	super()
	if not is_node_ready():
		_level.build(self)
		walled = walled


func _physics_process(_delta: float) -> void:
	if not Engine.is_editor_hint():
		_follow_with_solids()


## The height of the land, bridge, rock or other solid under a point. NAN where there is none.
func ground_height(point: Vector3) -> float:
	return _level.ground_under(point).get("position", Vector3.ONE * NAN).y


## What that is made of, such as "grass", "dirt" or "wood". Empty where there is none.
func ground_material(point: Vector3) -> String:
	return _level.ground_under(point).get("material", "")


## The height of the water's surface over or under a point. NAN on dry land.
func water_level(point: Vector3) -> float:
	var local := to_local(point)
	return to_global(Vector3(local.x, _level.footing.water(local).y, local.z)).y


## The water's velocity there, in metres a second. Zero on dry land.
func water_flow(point: Vector3) -> Vector3:
	var water := _level.footing.water(to_local(point))
	return Vector3.ZERO if is_nan(water.y) else global_basis * Vector3(water.x, 0.0, water.z)


## Puts `camera` where the exported camera `number` is now, with the same lens.
func aim(camera: Camera3D, number: int) -> void:
	var entry: Dictionary = index.cameras[number]
	var picture := camera.get_viewport().get_visible_rect().size
	camera.keep_aspect = Camera3D.KEEP_WIDTH if picture.aspect() > 1 else Camera3D.KEEP_HEIGHT
	var lens := Vector3(entry.fov, entry.near, entry.far)
	if entry.lens:
		lens = values.channel(index.uniforms[entry.lens])
	camera.set_perspective(rad_to_deg(lens.x), lens.y, lens.z)
	camera.global_transform = (
		(space.global_transform * poses.transform(entry.slot)).orthonormalized()
	)


func _build() -> void:
	super()
	for entry: Dictionary in index.objects:
		var object := Posed.new()
		object.entry = entry
		object.fill(_library)
		_objects.append(object)
		_add(object, entry)
	cells.hosts.mesh = func(piece: Dictionary) -> Callable:
		return _objects[piece.object].host(piece, _library, poses)
	if index.land:
		_add_land(index.land)
	_add_sky()
	if index.quality.mirror_scale:
		for number: int in mini(index.mirrors.size(), MirrorChoice.MOST_IMAGES):
			var mirror := Mirror.new()
			mirror.fill(index.quality.mirror_scale, _environment.duplicate())
			space.add_child(mirror)
			_mirrors.append(mirror)
			_library.set_parameter("kit_mirror_%d" % number, mirror.get_texture())
	if index.bloom and index.quality.bloom:
		_add_glow()
	if not Engine.is_editor_hint():
		_follow_with_solids()


func _follow_with_solids() -> void:
	_level.follow(Pushers.round_about(self) + ([eye()] if eye() else []))


func _set_passes(node: GeometryInstance3D, entry: Dictionary) -> void:
	super(node, entry)
	if not entry.in_mirror:
		node.layers = Mirror.UNMIRRORED


## The hour moves the light, so a whole glade follows another only if it is given as `sun`.
func _find_sun() -> DirectionalLight3D:
	return null


func _add_land(entry: Dictionary) -> void:
	_land = Land.new()
	_land.entry = entry
	if not entry.in_mirror:
		_land.layers = Mirror.UNMIRRORED
	_land.fill(_library, index.materials[entry.material])
	cells.hosts["land"] = _land.host
	_add(_land, entry)


func _add_sky() -> void:
	_environment.background_mode = Environment.BG_SKY
	_environment.sky = Sky.new()
	_environment.sky.sky_material = _library.material(index.sky)
	_environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	_environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	var world := WorldEnvironment.new()
	world.name = "Sky"
	world.environment = _environment
	space.add_child(world)


func _add_glow() -> void:
	_environment.glow_enabled = true
	_environment.glow_blend_mode = Environment.GLOW_BLEND_MODE_ADDITIVE
	_environment.glow_hdr_threshold = index.bloom.threshold
	_environment.glow_intensity = index.bloom.strength


func _show(uniforms: Dictionary) -> void:
	super(uniforms)
	_environment.ambient_light_color = _srgb(uniforms.clear_shade)  # For objects that you add.
	poses.seek(values)
	for object in _objects:
		object.pose(poses, uniforms)
	if not Engine.is_editor_hint():  # The editor would save their places as overrides of yours.
		_level.seek(values.place("time", 2))
	posed.emit()


func _lamps() -> Array[Dictionary]:
	var lamps := super()
	for lamp: Dictionary in index.lamps:
		var colour: Vector3 = values.channel(lamp.colour)
		if not (colour.is_zero_approx() or poses.is_gone(lamp.slot)):
			lamps.append(
				lamp.merged({place = poses.transform(lamp.slot).origin, colour = colour}, true)
			)
	return lamps


func _look_from(camera: Camera3D) -> void:
	super(camera)
	if _land:
		_land.look_from(space.to_local(camera.global_position))
	if _mirrors:
		_aim_mirrors(camera)


func _aim_mirrors(camera: Camera3D) -> void:
	var to_glade := space.global_transform.affine_inverse()
	var viewer := to_glade * camera.get_camera_transform().origin
	# The near and the far plane come first.
	var sides := camera.get_frustum().slice(2).map(
		func(side: Plane) -> Plane: return to_glade * side
	)
	var chosen := _mirror_choice.shares(sides, viewer)
	var lows := PackedVector3Array([Vector3.ZERO, Vector3.ZERO])
	var highs := lows.duplicate()
	var shares := Vector2.ZERO
	for number in _mirrors.size():
		if number >= chosen.size():
			_mirrors[number].rest()
			continue
		var level: Dictionary = index.mirrors[chosen.keys()[number]]
		var to_mirror := _mirrors[number].follow(camera, level.height, space.global_transform)
		_library.set_parameter("kit_to_mirror_%d" % number, to_mirror)
		lows[number] = Data.vector(level.low)
		highs[number] = Data.vector(level.high)
		shares[number] = chosen.values()[number]
	_library.set_parameter("kit_viewer_height", viewer.z)
	_library.set_parameter("kit_mirror_lows", lows)
	_library.set_parameter("kit_mirror_highs", highs)
	_library.set_parameter("kit_mirror_shares", shares)
