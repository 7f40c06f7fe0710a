@tool
extends RefCounted
## Makes each texture, material and mesh when it is first asked for, and feeds the materials.

const Data := preload("data.gd")

var _index: Dictionary
var _textures := {}
var _meshes := {}
var _materials := {}
## By shader parameter: its value, and the materials that read it.
var _values := {}
var _readers := {}


func _init(index: Dictionary) -> void:
	_index = index


func set_parameter(parameter: String, value: Variant) -> void:
	if parameter in _values and _values[parameter] == value:
		return
	_values[parameter] = value
	for reader: ShaderMaterial in _readers.get(parameter, []):
		reader.set_shader_parameter(parameter, value)


## `entry` is one of the index's materials, or its sky. A soft crown can be shaded `by_vertex`.
func material(entry: Dictionary, by_vertex := false) -> ShaderMaterial:
	var made := ShaderMaterial.new()
	made.shader = Data.shader(
		entry.get("shader_by_vertex", entry.shader) if by_vertex else entry.shader
	)
	for sampler: String in entry.samplers:
		made.set_shader_parameter(sampler, _texture(entry.samplers[sampler]))
	for setting: String in entry.settings:
		made.set_shader_parameter(setting, Data.value(entry.settings[setting]))
	for uniform: Dictionary in made.shader.get_shader_uniform_list():
		_readers.get_or_add(uniform.name, []).append(made)
		if uniform.name in _values:
			made.set_shader_parameter(uniform.name, _values[uniform.name])
	return made


## New materials for the surfaces of a model, for an object that sets parameters of its own.
func own_materials(model: int) -> Array:
	var made := func(part: Dictionary) -> ShaderMaterial:
		return material(_index.materials[part.material])
	return _index.models[model].lods[0].parts.map(made)


## One for each of the model's LODs.
func meshes(model: int) -> Array:
	if model not in _meshes:
		_meshes[model] = _index.models[model].lods.map(mesh_of)
	return _meshes[model]


func _texture(number: int) -> Texture2D:
	if number not in _textures:
		var entry: Dictionary = _index.textures[number]
		var format := Image.FORMAT_RGBA8 if entry.format == "rgba8" else Image.FORMAT_RGBAH
		var texels := Data.bytes(entry.texels)
		var image := Image.create_from_data(
			entry.width, entry.height, entry.levels > 1, format, texels
		)
		_textures[number] = ImageTexture.create_from_image(image)
	return _textures[number]


func _shape(shape: Dictionary) -> Array:
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = Data.bytes(shape.position).to_vector3_array()
	arrays[Mesh.ARRAY_NORMAL] = Data.bytes(shape.normal).to_vector3_array()
	return arrays


## `lod` has `parts`. Their `materials` are by default those that all meshes share.
func mesh_of(lod: Dictionary, materials := []) -> ArrayMesh:
	var mesh := ArrayMesh.new()
	# Each blend shape is the whole mesh with one key at 1, as this mode has them.
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	for key: int in lod.parts[0].shapes.size() if lod.parts else 0:
		mesh.add_blend_shape(str(key))
	for part: Dictionary in lod.parts:
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = Data.bytes(part.position).to_vector3_array()
		arrays[Mesh.ARRAY_NORMAL] = Data.bytes(part.normal).to_vector3_array()
		arrays[Mesh.ARRAY_INDEX] = Data.bytes(part.indices).to_int32_array()
		if "joints" in part:
			arrays[Mesh.ARRAY_BONES] = Data.bytes(part.joints).to_int32_array()
			arrays[Mesh.ARRAY_WEIGHTS] = Data.bytes(part.weights).to_float32_array()
		var format := 0
		for channel: int in part.data.size():
			arrays[Mesh.ARRAY_CUSTOM0 + channel] = Data.bytes(part.data[channel]).to_float32_array()
			var shift := Mesh.ARRAY_FORMAT_CUSTOM_BASE + channel * Mesh.ARRAY_FORMAT_CUSTOM_BITS
			format |= Mesh.ARRAY_CUSTOM_RGBA_FLOAT << shift
		mesh.add_surface_from_arrays(
			Mesh.PRIMITIVE_TRIANGLES, arrays, part.shapes.map(_shape), {}, format
		)
		var surface := mesh.get_surface_count() - 1
		mesh.surface_set_material(
			surface, materials[surface] if materials else _shared(part.material)
		)
	return mesh


func _shared(number: int) -> ShaderMaterial:
	if number not in _materials:
		_materials[number] = material(_index.materials[number])
	return _materials[number]
