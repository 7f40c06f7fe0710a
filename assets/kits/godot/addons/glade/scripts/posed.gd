@tool
extends Node3D
## A model that is drawn once for each of its slots, or once with its slots as joints.

const Data := preload("data.gd")
const Library := preload("library.gd")
const Poses := preload("poses.gd")
## For what its shader may move anywhere, such as rain.
const EVERYWHERE := AABB(Vector3.ONE * -1e4, Vector3.ONE * 2e4)
## Metres by which a cell's piece may have sunk while some of it still shows.
const SINKING := 8.0

var entry: Dictionary

var _instances: MultiMesh
## A MultiMesh has neither joints nor blend shapes, so a model with either is drawn by this.
var _single: MeshInstance3D
var _materials := []
var _skeleton: RID
## The box of each node that draws a cell's piece, and the version of the poses that those have.
var _boxes: Dictionary[MultiMeshInstance3D, AABB] = {}
var _version := 0


func fill(library: Library) -> void:
	if entry.materials_in_cells:
		return
	var mesh: Mesh = library.meshes(entry.model)[0]
	if entry.skinned or entry.shapes:
		_single = MeshInstance3D.new()
		_single.mesh = mesh
		_single.custom_aabb = EVERYWHERE
		_materials = library.own_materials(entry.model)
		for surface in _materials.size():
			_single.set_surface_override_material(surface, _materials[surface])
		if entry.skinned:
			_skeleton = RenderingServer.skeleton_create()
			RenderingServer.skeleton_allocate_data(_skeleton, entry.count)
			# On entering the tree, a MeshInstance3D lets go of its skeleton.
			_single.tree_entered.connect(
				RenderingServer.instance_attach_skeleton.bind(_single.get_instance(), _skeleton)
			)
		add_child(_single)
	else:
		_instances = MultiMesh.new()
		_instances.transform_format = MultiMesh.TRANSFORM_3D
		_instances.use_colors = true
		_instances.mesh = mesh
		_instances.custom_aabb = EVERYWHERE if entry.sway == null else AABB()
		_instances.instance_count = entry.count
		var node := MultiMeshInstance3D.new()
		node.multimesh = _instances
		node.extra_cull_margin = entry.sway if entry.sway else 0.0
		add_child(node)


## Takes in a cell's share of the object, which stands still, and returns what lets go of it.
func host(piece: Dictionary, library: Library, poses: Poses) -> Callable:
	var node := MultiMeshInstance3D.new()
	node.multimesh = MultiMesh.new()
	node.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	node.multimesh.use_colors = true
	node.multimesh.mesh = library.mesh_of({parts = [piece]})
	node.multimesh.instance_count = 1
	_boxes[node] = Data.box(piece).grow(SINKING)
	_place(node, poses)
	add_child(node)
	return _release.bind(node)


func pose(poses: Poses, uniforms: Dictionary) -> void:
	if entry.materials_in_cells:
		if _version != poses.version:
			_version = poses.version
			for node in _boxes:
				_place(node, poses)
		return
	var is_shown: bool = (
		uniforms.get(entry.needs, 1.0) != 0.0 and uniforms.get(entry.shown, 1.0) >= 0.5
	)
	var is_gone := _single and poses.is_gone(entry.first)
	get_child(0).visible = is_shown and not is_gone
	if _instances:
		_instances.buffer = poses.buffer(entry.first, entry.count)
	if _instances or is_gone:
		return
	for material: ShaderMaterial in _materials:
		material.set_shader_parameter("kit_tint", poses.tint(entry.first))
	for key: int in entry.shapes.size():
		_single.set_blend_shape_value(key, uniforms[entry.shapes[key]])
	if not entry.skinned:
		# Godot would turn the faces of a mirrored node, which the export has done already.
		var placed := poses.transform(entry.first)
		var handedness := -1.0 if placed.basis.determinant() < 0.0 else 1.0
		_single.transform = placed.scaled_local(Vector3(handedness, 1.0, 1.0))
		for material: ShaderMaterial in _materials:
			material.set_shader_parameter("kit_handedness", handedness)
		return
	# A vertex lies between where its joints would each put it.
	var rest := _single.mesh.get_aabb()
	var box := poses.transform(entry.first) * rest
	for joint: int in entry.count:
		var moved := poses.transform(entry.first + joint)
		RenderingServer.skeleton_bone_set_transform(_skeleton, joint, moved)
		box = box.merge(moved * rest)
	if entry.sway != null and not entry.shapes:
		_single.custom_aabb = box.grow(entry.sway)


func _place(node: MultiMeshInstance3D, poses: Poses) -> void:
	node.visible = not poses.is_gone(entry.first)
	node.multimesh.custom_aabb = poses.move_of(entry.first) * _boxes[node]
	node.multimesh.buffer = poses.buffer(entry.first, 1)


func _release(node: MultiMeshInstance3D) -> void:
	_boxes.erase(node)
	node.free()


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _skeleton.is_valid():
		RenderingServer.free_rid(_skeleton)
