@tool
extends Node3D
## The hidden child of a named node, such as a building's. It holds the thing's solids, and has what
## is drawn of it follow that node. So the node itself is free for a script of yours.

const Data := preload("data.gd")
const Poses := preload("poses.gd")
## On the named node: the thing's key in the index's `things`.
const KEY := &"_glade_key"

var _glade: Node3D
var _poses: Poses
var _slots: Array
## Three axes and a place for each moment, or for only one.
var _path: PackedVector3Array
## Whether it is drawn among the plants, where it cannot move. Its solids then stay there too.
var _is_fixed := false
var _is_shown := true
var _move := Transform3D.IDENTITY


func attach(named: Node3D, entry: Dictionary, glade: Node3D) -> void:
	_glade = glade
	_poses = glade.poses
	_slots = entry.slots
	_is_fixed = entry.is_fixed
	_path = Data.bytes(entry.path).to_vector3_array()
	transform = _at(0).affine_inverse()
	set_notify_transform(not moves())
	named.add_child(self, false, INTERNAL_MODE_BACK)


func moves() -> bool:
	return _path.size() > 4


## From where it was exported to where it is, in the glade node's axes.
func placement() -> Transform3D:
	return _glade.global_transform.affine_inverse() * global_transform


## Puts the named node where the thing is, this `share` of the way through the timeline.
func seek(share: float) -> void:
	var at := share * ((_path.size() >> 2) - 1)
	var place := _at(floori(at)).interpolate_with(_at(ceili(at)), at - floorf(at))
	get_parent().global_transform = _glade.global_transform * place


func _notification(what: int) -> void:
	if not _poses:
		return
	match what:
		NOTIFICATION_ENTER_TREE, NOTIFICATION_TRANSFORM_CHANGED, NOTIFICATION_VISIBILITY_CHANGED:
			if is_inside_tree() and is_instance_valid(_glade) and _glade.is_inside_tree():
				_carry(is_visible_in_tree(), Transform3D.IDENTITY if moves() else placement())
		NOTIFICATION_EXIT_TREE:
			_carry(false, _move)


func _carry(is_shown: bool, move: Transform3D) -> void:
	# Rounding must not count as a move, when it is the whole glade that has moved.
	if move.origin.length() < 0.002 and move.basis.is_equal_approx(Basis.IDENTITY):
		move = Transform3D.IDENTITY
	if _is_fixed:
		if move != Transform3D.IDENTITY:
			global_transform = _glade.global_transform
	elif is_shown != _is_shown or move != _move:
		_is_shown = is_shown
		_move = move
		var z_up := Transform3D(Data.Z_UP)
		_poses.carry(_slots, z_up.inverse() * move * z_up if is_shown else Poses.GONE)


func _at(moment: int) -> Transform3D:
	var first := 4 * moment
	return Transform3D(_path[first], _path[first + 1], _path[first + 2], _path[first + 3])
