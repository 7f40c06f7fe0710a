@tool
extends SubViewport
## The view from under one level of water, which the water's shader samples.

## What is on this layer alone stays out of the mirror.
const UNMIRRORED := 1 << 19
## Shaders know the mirror's camera by a layer that the editor does not offer.
const MARK := 1 << 22

var _camera := Camera3D.new()
var _scale: float


## `scale` is its share of the picture's size.
func fill(scale: float, environment: Environment) -> void:
	_scale = scale
	_camera.cull_mask = MARK | (UNMIRRORED - 1)
	_camera.environment = environment
	positional_shadow_atlas_size = 0
	add_child(_camera)
	rest()


## Stops it from being drawn.
func rest() -> void:
	render_target_update_mode = UPDATE_DISABLED


## Mirrors `eye` in water at this height. Returns the matrix from glade space to its clip space.
func follow(eye: Camera3D, height: float, from_glade: Transform3D) -> Projection:
	render_target_update_mode = UPDATE_ALWAYS
	size = Vector2i(eye.get_viewport().get_visible_rect().size * _scale).maxi(2)
	var plane := Transform3D(Basis.FLIP_Z, Vector3(0, 0, 2 * height))
	var reflected := from_glade * plane * from_glade.affine_inverse() * eye.get_camera_transform()
	# Flipped once more, as a camera cannot be left-handed.
	_camera.global_transform = reflected.scaled_local(Vector3(1, -1, 1))
	for property: StringName in [&"projection", &"keep_aspect", &"fov", &"size", &"near", &"far"]:
		_camera.set(property, eye.get(property))
	var to_view := _camera.get_camera_transform().inverse() * from_glade
	return _camera.get_camera_projection() * Projection(to_view)
