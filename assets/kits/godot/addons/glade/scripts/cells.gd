@tool
extends RefCounted
## Which of the export's cells are in memory: those near the eye. They are read ahead of it in
## another thread, and taken in a few pieces a frame. A frame waits only for a cell that it needs.

## A cell is missing or damaged. The rest plays on.
signal failed(message: String)

const Data := preload("data.gd")
## In metres beyond its reach: a cell is read from LEAD on, and dropped from LAG on.
const LEAD := 48.0
const LAG := 64.0
## The cells are looked through again once the eye has moved so many metres.
const STEP := 8.0
const SLICE_MICROSECONDS := 1500

## By the kind of a piece: a Callable that takes one in, and returns one that lets go of it.
var hosts := {}

var _cells: Array
## By its place in the index: each cell that is in memory, or on its way.
var _visits: Dictionary[int, Visit] = {}
var _early: Array[Visit] = []
var _surveyed := PackedVector2Array([Vector2.INF])
var _scale := 1.0


class Visit:
	var cell: Dictionary
	var task := -1
	var is_opened := false
	## Those that no host has taken yet. Null if the file could not be read.
	var pieces: Variant
	var releases: Array[Callable] = []

	func read() -> void:
		pieces = Data.pieces(cell.file)


func _init(cells: Array) -> void:
	_cells = cells


## The cells that are in memory, or on their way.
func files() -> Array:
	return _visits.values().map(func(visit: Visit) -> String: return visit.cell.file)


## `eye` is in glade space. `scale` is how many times further than usual things are drawn.
func follow(eye: Vector3, scale: float) -> void:
	follow_all([Vector2(eye.x, eye.y)], scale)


## The same for several places, seen from above.
func follow_all(places: PackedVector2Array, scale: float) -> void:
	if _have_moved(places) or maxf(scale, 1.0) != _scale:
		_surveyed = places
		_scale = maxf(scale, 1.0)
		_survey()
	var until := Time.get_ticks_usec() + SLICE_MICROSECONDS
	while _early and Time.get_ticks_usec() < until:
		# Only one at a time: while a task loads a resource, Godot runs the others on its stack.
		var next := _early[0]
		if not next.is_opened and next.task < 0:
			next.task = WorkerThreadPool.add_task(next.read)
		if next.task >= 0 and not WorkerThreadPool.is_task_completed(next.task):
			return
		if not _advance(next):
			_early.pop_front()


func _have_moved(places: PackedVector2Array) -> bool:
	if places.size() != _surveyed.size():
		return true
	for number in places.size():
		if places[number].distance_to(_surveyed[number]) >= STEP:
			return true
	return false


func _survey() -> void:
	var beyond := {}
	for number in _cells.size():
		var metres := _beyond(_cells[number])
		if metres <= LEAD:
			beyond[number] = metres
		elif metres > LAG and number in _visits:
			_release(_visits[number])
			_visits.erase(number)
	var near := beyond.keys()
	near.sort_custom(func(a: int, b: int) -> bool: return beyond[a] < beyond[b])
	for number: int in near:
		if number not in _visits:
			var visit := Visit.new()
			visit.cell = _cells[number]
			_visits[number] = visit
	_early.clear()
	for number: int in near:
		while beyond[number] <= STEP and _advance(_visits[number]):
			pass
		if not _visits[number].is_opened or _visits[number].pieces:
			_early.append(_visits[number])


func _beyond(cell: Dictionary) -> float:
	if cell.reach == null:
		return -INF
	var least := INF
	for place in _surveyed:
		var nearest := place.clamp(
			Vector2(cell.low[0], cell.low[1]), Vector2(cell.high[0], cell.high[1])
		)
		least = minf(least, place.distance_to(nearest))
	return least - cell.reach * _scale


## Hands a cell's next piece to its host, and tells whether there are more.
func _advance(visit: Visit) -> bool:
	if not visit.is_opened:
		if visit.task < 0:
			visit.read()
		_join(visit)
		visit.is_opened = true
		if visit.pieces == null:
			var path := Data.path(visit.cell.file)
			(
				failed
				. emit(
					(
						"%s is missing or damaged, so a part of the land is left out. Export the glade again."
						% path
					)
				)
			)
	if not visit.pieces:
		return false
	var piece: Dictionary = visit.pieces.pop_front()
	if piece.kind in hosts:
		visit.releases.append(hosts[piece.kind].call(piece))
	return not visit.pieces.is_empty()


func _release(visit: Visit) -> void:
	_join(visit)
	while visit.releases:
		visit.releases.pop_back().call()


static func _join(visit: Visit) -> void:
	if visit.task >= 0:
		WorkerThreadPool.wait_for_task_completion(visit.task)
		visit.task = -1


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for visit: Visit in _visits.values():
			if visit.task >= 0:
				WorkerThreadPool.wait_for_task_completion(visit.task)
