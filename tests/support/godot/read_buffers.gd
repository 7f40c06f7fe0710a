## Reads each buffer of the resource with the kit's own code, and saves the bytes that it gets.
extends SceneTree

const Data := preload("res://scripts/data.gd")


func _initialize() -> void:
	var file := FileAccess.open("res://numbers.bin", FileAccess.WRITE)
	for buffer: Array in Data.index().buffers:
		file.store_buffer(Data.bytes(buffer))
	file.close()
	quit()
