## Opens a scene, and reports on the glade in it. Takes the path of a job, and writes beside it.
##
## Each of the job's `shots` has a `name`, and may have a `camera`, a `time`, `controls`, the
## `roles` to show, properties to `set` by node path, and physical `keys` to press first.
## The walker is taken out, unless the job has `walker`.
extends SceneTree

var job: Dictionary
var folder: String
var scene: Node
var glade: Node3D


func _initialize() -> void:
	var path := OS.get_cmdline_user_args()[0]
	job = JSON.parse_string(FileAccess.get_file_as_string(path))
	folder = path.get_base_dir()
	RenderingServer.render_loop_enabled = false
	scene = load(job.scene).instantiate()
	if scene.has_node("Walker") and not job.get("walker"):
		scene.get_node("Walker").free()
	root.add_child(scene)
	await process_frame
	glade = scene.get_node(job.glade)
	glade.playing = false
	# In software, large shadow maps and multisampling are most of a small picture's cost.
	RenderingServer.directional_shadow_atlas_set_size(1024, true)
	root.msaa_3d = Viewport.MSAA_DISABLED
	root.screen_space_aa = Viewport.SCREEN_SPACE_AA_DISABLED
	for label in scene.find_children("", "Label", true, false):
		label.hide()

	var report := {groups = glade.space.get_children().filter(is_group).map(described), shots = {}}
	report.renderer = RenderingServer.get_current_rendering_method()
	await physics_frame
	report.floors = job.get("drops", []).map(floor_under)
	for shot: Dictionary in job.shots:
		report.shots[shot.name] = await take(shot)
	FileAccess.open(folder.path_join("report.json"), FileAccess.WRITE).store_string(
		JSON.stringify(report)
	)
	quit()


## The height at which a ray down through this point of the glade meets a collider.
func floor_under(point: Array) -> float:
	var above: Vector3 = glade.space.to_global(Vector3(point[0], point[1], 100))
	var ray := PhysicsRayQueryParameters3D.create(above, above + Vector3.DOWN * 200)
	return root.world_3d.direct_space_state.intersect_ray(ray).position.y


func is_group(node: Node) -> bool:
	return "entry" in node


func described(group: Node) -> Dictionary:
	# A plant may be in several nodes: for two levels of detail, a mirror and the shadows.
	var plants := {}
	for node in group.get_children():
		if node is MultiMeshInstance3D:
			for at: int in node.multimesh.instance_count:
				plants[node.global_transform * node.multimesh.get_instance_transform(at)] = true
	var instances := plants.size()
	var origins := Vector3.ZERO
	for plant: Transform3D in plants:
		origins += plant.origin
	var centre := origins / maxi(instances, 1)
	return {
		name = group.entry.name,
		counted_as = group.entry.get("counted_as"),
		instances = instances,
		centre = [centre.x, centre.y, centre.z],
	}


func take(shot: Dictionary) -> Dictionary:
	glade.time = shot.get("time", glade.index.timeline.start)
	glade.controls.assign(shot.get("controls", {}))
	for group in glade.space.get_children().filter(is_group):
		group.visible = "roles" not in shot or group.entry.role in shot.roles
	for address: String in shot.get("set", {}):
		var path := NodePath(address)
		var node := scene.get_node(NodePath(path.get_concatenated_names()))
		node.set(path.get_concatenated_subnames(), str_to_var(shot["set"][address]))
	for key: String in shot.get("keys", []):
		var event := InputEventKey.new()
		event.physical_keycode = OS.find_keycode_from_string(key)
		event.pressed = true
		root.push_input(event)
	if "camera" in shot:
		scene.get_node("Viewer").camera = int(shot.camera)
	await process_frame
	await process_frame
	RenderingServer.force_draw()
	root.get_texture().get_image().save_png(folder.path_join(shot.name + ".png"))
	var primitives := Viewport.RENDER_INFO_PRIMITIVES_IN_FRAME
	var triangles := root.get_render_info(Viewport.RENDER_INFO_TYPE_VISIBLE, primitives)
	return {
		triangles = triangles, controls = glade.controls.duplicate(), cells = glade.cells.files()
	}
