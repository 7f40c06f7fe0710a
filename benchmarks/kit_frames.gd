## Prints the kit's mean seconds for a frame: by the clock, and of processor time on Linux.
##
## Takes the number of views, which are spread over the loop, and a folder for their pictures.
## With `multisampled` after those, it draws with four samples and no edge filter.
extends SceneTree

const TICKS_A_SECOND := 100.0


func _initialize() -> void:
	if RenderingServer.get_current_rendering_method() != "forward_plus":
		printerr("Godot could not start Forward+.")
		quit(1)
		return
	var views := int(OS.get_cmdline_user_args()[0])
	var folder := OS.get_cmdline_user_args()[1]
	RenderingServer.render_loop_enabled = false
	var scene: Node = load("res://main.tscn").instantiate()
	if scene.has_node("Walker"):
		scene.get_node("Walker").free()
	root.add_child(scene)
	await process_frame
	var glade: Node3D = scene.get_node("Glade")
	glade.playing = false
	if "multisampled" in OS.get_cmdline_user_args():
		root.screen_space_aa = Viewport.SCREEN_SPACE_AA_DISABLED
		root.msaa_3d = Viewport.MSAA_4X
	var keys: Array = glade.index.cameras.map(
		func(camera: Dictionary) -> Variant: return camera.key
	)
	scene.get_node("Viewer").camera = keys.find("orbit")
	var spent := Vector2.ZERO
	for view in views:
		glade.time = glade.index.timeline.duration * view / views
		await process_frame
		await process_frame
		# The first time compiles the shaders that this view needs.
		picture().save_png(folder.path_join("%d.png" % view))
		var start := seconds()
		picture()
		spent += seconds() - start
	print("seconds %f %f" % [spent.x / views, spent.y / views])
	quit()


## Reading the picture waits until it is drawn.
func picture() -> Image:
	RenderingServer.force_draw()
	return root.get_texture().get_image()


func seconds() -> Vector2:
	var fields := FileAccess.open("/proc/self/stat", FileAccess.READ).get_line().split(" ")
	return Vector2(
		Time.get_ticks_usec() / 1e6, (int(fields[13]) + int(fields[14])) / TICKS_A_SECOND
	)
