## Runs the kit's choice of mirrors on cases.json, and saves each level's share in shares.json.
extends SceneTree

const MirrorChoice := preload("res://mirror_choice.gd")


func _initialize() -> void:
	var cases: Array = JSON.parse_string(FileAccess.get_file_as_string("res://cases.json"))
	FileAccess.open("res://shares.json", FileAccess.WRITE).store_string(
		JSON.stringify(cases.map(shares))
	)
	quit()


func shares(case: Dictionary) -> Array:
	var sides: Array = case.sides.map(
		func(s: Array) -> Plane: return Plane(-s[0], -s[1], -s[2], s[3])
	)
	var found := MirrorChoice.new(case.mirrors).shares(
		sides, Vector3(case.eye[0], case.eye[1], case.eye[2])
	)
	return range(case.mirrors.size()).map(func(level: int) -> float: return found.get(level, 0.0))
