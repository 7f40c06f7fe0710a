## Plays main.tscn with no window. Takes the path of a job, and writes report.json beside it.
##
## The job has, by name, a function below and its arguments. The report has their results.
## Points are lists, in the world's axes.
extends SceneTree

var scene: Node
var glade: Node3D
var walker: CharacterBody3D


func _initialize() -> void:
	var path := OS.get_cmdline_user_args()[0]
	var steps: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path))
	scene = load("res://main.tscn").instantiate()
	root.add_child(scene)
	await physics_frame
	glade = scene.get_node("Glade")
	walker = scene.get_node_or_null("Walker")
	glade.set_process(false)  # Nothing is drawn, and that is most of a frame's time.
	var report := {}
	for step: String in steps:
		report[step] = await callv(steps[step][0], steps[step].slice(1))
	var file := FileAccess.open(path.get_base_dir().path_join("report.json"), FileAccess.WRITE)
	file.store_string(JSON.stringify(report))
	file.close()
	quit()


## Each node of the scene, by its path.
func nodes() -> Dictionary:
	var found := {}
	for node in scene.find_children("", "Node3D"):
		var entry := {
			type = node.get_class(), at = listed(node.global_position), visible = node.visible
		}
		if node is Path3D:
			entry.points = points_of(node).map(listed)
		found[str(scene.get_path_to(node))] = entry
	return found


## The camera that is in use after a moment.
func camera() -> String:
	for tick in 5:
		await physics_frame
	return str(scene.get_path_to(root.get_camera_3d()))


## Holds physical keys down for a while.
func press(keys: Array, seconds: float) -> Dictionary:
	walker.reads_input = true
	var track := [sample()]
	for is_down: bool in [true, false]:
		for key: String in keys:
			var event := InputEventKey.new()
			event.physical_keycode = OS.find_keycode_from_string(key)
			event.pressed = is_down
			Input.parse_input_event(event)
		for tick in 60 * seconds if is_down else 2:
			await physics_frame
			track.append(sample())
	return {track = track, camera = str(scene.get_path_to(root.get_camera_3d()))}


## Walks from the first point through the others, and gives up where it gets no further.
func walk(points: Array, speed := 3.0) -> Array:
	walker.reads_input = false
	walker.wish = Vector3.ZERO
	walker.velocity = Vector3.ZERO
	walker.global_position = vector(points[0]) + Vector3.UP * 0.3
	for tick in 20:
		await physics_frame
	var track := [sample()]
	for point: Array in points.slice(1):
		var toward := (vector(point) - walker.global_position) * Vector3(1, 0, 1)
		var ticks := 60 * (1.0 + 3.0 * toward.length() / speed)
		while toward.length() > 0.3 and ticks > 0:
			walker.wish = toward.normalized() * speed
			await physics_frame
			toward = (vector(point) - walker.global_position) * Vector3(1, 0, 1)
			ticks -= 1
		track.append(sample())
		if ticks <= 0:
			break
	walker.wish = Vector3.ZERO
	return track


func follow(path: String, is_back := false, speed := 3.0) -> Array:
	var points := points_of(scene.get_node(path)).map(listed)
	if is_back:
		points.reverse()
	return await walk(points, speed)


## Walks straight on, until it has touched a wall or has gone for so many seconds.
func bump(from: Array, toward: Array, seconds: float) -> Dictionary:
	await walk([from])
	walker.wish = ((vector(toward) - vector(from)) * Vector3(1, 0, 1)).normalized() * 3.0
	var met := ""
	for tick in 60 * seconds:
		await physics_frame
		if walker.is_on_wall() and walker.get_real_velocity().length() < 1.5:
			met = str(walker.get_last_slide_collision().get_collider().get_path())
			break
	walker.wish = Vector3.ZERO
	return sample().merged({met = met})


func ask(points: Array) -> Array:
	return points.map(func(point: Array) -> Dictionary: return asked(vector(point)))


## Bakes as the editor's button does, and finds the way between two points.
func navigate(from: Array, to: Array) -> Array:
	var region: NavigationRegion3D = scene.get_node("Navigation")
	region.bake_navigation_mesh(false)
	var map := region.get_navigation_map()
	var way := PackedVector3Array()
	for tick in 600:
		await physics_frame
		OS.delay_msec(5)  # Another thread joins the mesh to the map.
		way = NavigationServer3D.map_get_path(map, vector(from), vector(to), true)
		if way:
			break
	return Array(way).map(listed)


## Where a node is at each time, and where the joints of an object that is drawn are.
func watch(path: String, object: String, times: Array) -> Array:
	var found := []
	for time: float in times:
		glade.time = time
		found.append({drawn = await drawn(object)})
		found[-1].node = listed(scene.get_node(path).global_position)
	return found


## Where the first slot of an object is drawn, or null if it is not.
func drawn(object: String) -> Variant:
	await process_frame
	glade.refresh()
	for entry: Dictionary in glade.index.objects:
		if entry.name == object and not glade.poses.is_gone(entry.first):
			return listed(glade.space.global_transform * glade.poses.transform(entry.first).origin)
	return null


func change(path: String, property: String, value: String) -> void:
	scene.get_node(path).set(property, str_to_var(value))
	await physics_frame
	await physics_frame


## How many shapes of solids are in memory.
func shapes() -> int:
	var count := 0
	for body: StaticBody3D in glade.find_children("", "StaticBody3D", true, false):
		count += body.get_shape_owners().size() * int(body.has_meta(&"_glade_materials"))
	return count


func sample() -> Dictionary:
	var water: Area3D = glade.get_node("Water")
	var state := {
		depth = walker.depth,
		is_in_area = water.overlaps_body(walker),
		stands = walker.is_on_floor()
	}
	return asked(walker.global_position).merged(state)


func asked(point: Vector3) -> Dictionary:
	var heights := [glade.ground_height(point), glade.water_level(point)].map(
		func(height: float) -> Variant: return null if is_nan(height) else height
	)
	return {
		at = listed(point),
		ground = heights[0],
		material = glade.ground_material(point),
		level = heights[1],
		flow = listed(glade.water_flow(point)),
	}


static func points_of(path: Path3D) -> Array:
	return range(path.curve.point_count).map(
		func(number: int) -> Vector3: return path.to_global(path.curve.get_point_position(number))
	)


static func vector(point: Array) -> Vector3:
	return Vector3(point[0], point[1], point[2])


static func listed(point: Vector3) -> Array:
	return [point.x, point.y, point.z]
