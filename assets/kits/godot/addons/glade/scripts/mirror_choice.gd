@tool
extends RefCounted
## Which water gets a true mirror image, by the rule in the export format. It keeps no state, and
## its shares never jump, so nothing flickers as the camera moves.

const MOST_IMAGES := 2
## Water counts in full once it reaches this share of its distance into the view, and the eye is
## this share of that distance above it.
const FULLY_INSIDE := 0.15
const FULLY_ABOVE := 0.01
## Water gives up its image over this share of a nearer water's distance.
const HANDOVER := 0.15
## An image fades out as the first level with none comes within this share of its weight.
const CROWDED := 0.25
const LEAST_DISTANCE := 0.01

var _count: int
var _tiles: Array[Dictionary] = []


func _init(mirrors: Array) -> void:
	_count = mirrors.size()
	for level in _count:
		for tile: Dictionary in mirrors[level].tiles:
			var low := Vector3(tile.low[0], tile.low[1], tile.low[2])
			var box := AABB(low, Vector3(tile.high[0], tile.high[1], tile.high[2]) - low)
			_tiles.append({level = level, height = mirrors[level].height, box = box})


## By the number of each level that gets an image, the image's share. The sky has the rest.
## `sides` are the view's four planes in glade space, with their normals pointing out.
func shares(sides: Array, eye: Vector3) -> Dictionary[int, float]:
	var weights := _weights(_tiles_in_view(sides, eye))
	var order := range(_count)
	order.sort_custom(func(a: int, b: int) -> bool: return weights[a] > weights[b])
	var left_out := weights[order[MOST_IMAGES]] if _count > MOST_IMAGES else 0.0
	var found: Dictionary[int, float] = {}
	for level: int in order:
		if weights[level] > left_out:
			found[level] = (
				minf((weights[level] - left_out) / CROWDED, weights[level]) / weights[order[0]]
			)
	return found


func _tiles_in_view(sides: Array, eye: Vector3) -> Array:
	var found := []
	var furthest := INF  # Tiles beyond this can change nothing.
	for tile in _tiles:
		var box: AABB = tile.box
		var distance := maxf(eye.distance_to(eye.clamp(box.position, box.end)), LEAST_DISTANCE)
		var reach: float = (eye.z - tile.height) / FULLY_ABOVE
		for side: Plane in sides:
			reach = minf(reach, -side.distance_to(box.get_support(-side.normal)) / FULLY_INSIDE)
		if reach > 0:
			found.append(
				{level = tile.level, distance = distance, presence = minf(reach / distance, 1)}
			)
		if reach >= distance:
			furthest = minf(furthest, (1 + HANDOVER) * distance)
	return found.filter(func(tile: Dictionary) -> bool: return tile.distance <= furthest)


## For each level, how fully it is in view with no other level nearer.
func _weights(tiles: Array) -> PackedFloat64Array:
	var weights := PackedFloat64Array()
	weights.resize(_count)
	for tile: Dictionary in tiles:
		var outranked := 0.0
		for other: Dictionary in tiles:
			if other.level != tile.level:
				var behind := clampf((tile.distance / other.distance - 1) / HANDOVER, 0, 1)
				outranked = maxf(outranked, behind * other.presence)
		weights[tile.level] = maxf(weights[tile.level], tile.presence * (1 - outranked))
	return weights
