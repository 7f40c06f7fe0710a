## Prints the processor time that the kit's scripts take of a frame, on a walk across the land.
##
## Takes the metres from the middle to either end, and the metres of one frame.
extends SceneTree

## The reader's thread would have the time that a frame takes.
const FRAME_MILLISECONDS := 4


func _initialize() -> void:
	var half := float(OS.get_cmdline_user_args()[0])
	var step := float(OS.get_cmdline_user_args()[1])
	var glade: Node3D = load("res://addons/glade/glade.tscn").instantiate()
	var camera := Camera3D.new()
	camera.position.x = -half
	root.add_child(camera)
	root.add_child(glade)
	await process_frame
	await process_frame
	var times: Array[float] = []
	while camera.position.x < half:
		camera.position.x += step
		var start := milliseconds()
		glade.refresh()
		OS.delay_msec(FRAME_MILLISECONDS)
		times.append(milliseconds() - start)
	times.sort()
	print("milliseconds %f %f" % [times[times.size() >> 1], times[-1]])
	quit()


## Linux brings this thread's time up to date when it sleeps.
func milliseconds() -> float:
	return (
		(
			FileAccess
			. open("/proc/thread-self/schedstat", FileAccess.READ)
			. get_line()
			. get_slice(" ", 0)
			. to_int()
		)
		/ 1e6
	)
