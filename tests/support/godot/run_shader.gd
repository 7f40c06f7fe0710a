## Draws the shader of job.json once, with its float textures, and saves the bytes of the picture.
extends SceneTree


func _initialize() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://job.json"))
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = job.code
	for name: String in job.textures:
		var size: Array = job.textures[name]
		var texels := FileAccess.get_file_as_bytes("res://%s.bin" % name)
		var image := Image.create_from_data(size[1], size[0], false, Image.FORMAT_RGBAF, texels)
		material.set_shader_parameter(name, ImageTexture.create_from_image(image))

	var viewport := SubViewport.new()
	viewport.size = Vector2i(job.width, job.height)
	viewport.transparent_bg = true
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	var sheet := ColorRect.new()
	sheet.size = viewport.size
	sheet.material = material
	viewport.add_child(sheet)
	root.add_child(viewport)

	await RenderingServer.frame_post_draw
	var picture := viewport.get_texture().get_image()
	FileAccess.open("res://result.bin", FileAccess.WRITE).store_buffer(picture.get_data())
	quit()
