@tool
extends RefCounted
## An export's index, with its buffers in place of file names, in the layout that Godot uploads.

const RESOURCE := preload("../data/glade.res")
## Glade's Z is Godot's Y.
const Z_UP := Basis(Vector3.RIGHT, Vector3.FORWARD, Vector3.UP)


static func index() -> Dictionary:
	return RESOURCE.get_meta(&"_index")


static func path(file: String) -> String:
	return RESOURCE.resource_path.get_base_dir().path_join(file)


static func shader(file: String) -> Shader:
	return load(path(file))


## The pieces of a cell, or null if its file is missing or damaged. Any thread may ask.
static func pieces(file: String) -> Variant:
	if not ResourceLoader.exists(path(file)):
		return null
	var resource := ResourceLoader.load(path(file), "", ResourceLoader.CACHE_MODE_IGNORE)
	var buffer: Variant = resource.get_meta(&"_pieces", false) if resource else null
	if not (
		buffer is Array and buffer.size() == 2 and buffer[0] is int and buffer[1] is PackedByteArray
	):
		return null
	var content := bytes(buffer)
	return bytes_to_var(content) if content.size() == buffer[0] else null


## A buffer of the index is its size and its deflated bytes. One of a piece is inflated already.
static func bytes(buffer: Variant) -> PackedByteArray:
	if buffer is PackedByteArray:
		return buffer
	if buffer[0] == 0:  # Godot refuses to inflate nothing.
		return PackedByteArray()
	return buffer[1].decompress(buffer[0], FileAccess.COMPRESSION_DEFLATE)


static func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


## A float or a Vector3.
static func value(numbers: Array) -> Variant:
	if numbers.size() == 1:
		return float(numbers[0])
	return vector(numbers)


static func box(entry: Dictionary) -> AABB:
	return AABB(vector(entry.low), vector(entry.high) - vector(entry.low))
