@tool
extends RefCounted
## The meshes that draw a scatter's single plants: for the eye, for a mirror and for the shadows.

const Library := preload("library.gd")
## A level gives way to the next over this share of its distance, to either side.
const BLEND := 0.06
## What is mirrored has the detail of twice its distance, and so many metres more.
const MIRROR_SETBACK := 40.0
## Shadows are cast by the last mesh that starts within this many metres.
const CASTING_DISTANCE := 40.0
const NEVER := 1e9

var starts: Array
## For each level, a mesh whose materials dissolve it into the levels before and after.
var fading: Array[Mesh] = []
## For each level, a mesh for the mirror, or null if that never shows it. Empty with no mirror.
var mirrored: Array[Mesh] = []
## Null if the plants cast no shadow.
var caster: Mesh
## Distances are measured to so many metres from a plant's origin.
var radius: float

var _index: Dictionary
var _library: Library


func _init(entry: Dictionary, index: Dictionary, library: Library) -> void:
	_index = index
	_library = library
	var lods: Array = index.models[entry.model].lods.duplicate()
	if entry.casts_shadow:
		var model: int = entry.model if entry.shadow_model == null else entry.shadow_model
		caster = library.mesh_of(index.models[model].lods.filter(_casts)[-1])
	if lods.size() > 1 and index.quality.fine_crowns and _materials(lods[0]).all(_is_soft):
		lods.insert(1, lods[0].merged({from = index.quality.fine_crowns}, true))
	starts = lods.map(func(lod: Dictionary) -> float: return lod.from)
	for level in lods.size():
		fading.append(_mesh(lods[level], level > 0))
		radius = fading[0].get_aabb().get_longest_axis_size() / 2
		for surface in fading[level].get_surface_count():
			var material: ShaderMaterial = fading[level].surface_get_material(surface)
			material.set_shader_parameter("kit_fades", _fades(level))
			material.set_shader_parameter("kit_radius", radius)
		if entry.in_mirror and index.quality.mirror_scale and index.mirrors:
			mirrored.append(_mesh(lods[level], level > 0) if level >= at(MIRROR_SETBACK) else null)


func at(away: float) -> int:
	return maxi(starts.bsearch(away, false) - 1, 0)


## Where a level begins to show, is whole, begins to leave, and is gone.
func _fades(level: int) -> Vector4:
	var near: float = starts[level] if level else -NEVER
	var far: float = starts[level + 1] if level + 1 < starts.size() else NEVER
	return Vector4(
		near - BLEND * absf(near),
		near + BLEND * absf(near),
		far * (1.0 - BLEND),
		far * (1.0 + BLEND)
	)


func _mesh(lod: Dictionary, by_vertex: bool) -> Mesh:
	return _library.mesh_of(lod, _materials(lod).map(_library.material.bind(by_vertex)))


func _materials(lod: Dictionary) -> Array:
	return lod.parts.map(
		func(part: Dictionary) -> Dictionary: return _index.materials[part.material]
	)


func _casts(lod: Dictionary) -> bool:
	var is_impostor := func(material: Dictionary) -> bool: return material.impostor
	return lod.from <= CASTING_DISTANCE and not _materials(lod).any(is_impostor)


static func _is_soft(material: Dictionary) -> bool:
	return material.has_grain
