// Godot's shell round a translated material. It gathers the inputs, in glade space.
// The material defines KIT_DATA, and KIT_LIT, KIT_CUTOUT, KIT_BLENDED, KIT_MIRROR and KIT_PLIANT
// if they apply.
#include "colour.gdshaderinc"
#ifdef KIT_SWARD
#include "sward.gdshaderinc"
#endif

#define VARYINGS kit_placed, kit_v0, kit_v1, kit_v2, kit_v3, kit_v4, kit_v5
// As in mirror.gd: the mark is set, and the layer that is not mirrored is not.
#define IN_MIRROR ((CAMERA_VISIBLE_LAYERS & 0x480000u) == 0x400000u)

uniform mat4 kit_to_glade;
uniform mat4 kit_from_glade;
uniform vec3 kit_light_direction;
uniform float kit_detail = 1.0;
uniform float kit_viewer_height;
// Of an object that is no MultiMesh, and so has no colour for its instance.
uniform vec4 kit_tint = vec4(1.0);
// -1 mirrors such an object along its X.
uniform float kit_handedness = 1.0;
// The likely colour of whatever is behind a blended surface.
uniform vec3 kit_backdrop;

#ifdef KIT_FADES
// The distances from the viewer at which this level of detail begins to show, is whole, begins to
// leave, and is gone. They are measured to kit_radius from a plant's origin.
uniform vec4 kit_fades = vec4(-2e9, -1e9, 1e9, 2e9);
uniform float kit_radius;
uniform vec3 kit_viewer;
// The pixels whose lot lies between these show.
varying flat vec2 kit_fade;
#endif

varying vec3 kit_placed;
varying vec4 kit_v0;
varying vec4 kit_v1;
varying vec4 kit_v2;
varying vec4 kit_v3;
varying vec4 kit_v4;
varying vec4 kit_v5;

#ifdef KIT_LIT
// The fourth components are the reach and the radius.
uniform vec4 kit_lamp_places[16];
uniform vec4 kit_lamp_colours[16];
// A spot's direction and the cosine of its angle, and the power of the distance that dims a lamp.
uniform vec4 kit_lamp_cones[16];
uniform float kit_lamp_decays[16];
uniform int kit_lamps;

#ifndef KIT_BY_VERTEX
// From fragment() to light().
varying vec3 kit_eye;
varying vec3 kit_normal;
varying vec3 kit_image;
varying vec2 kit_facing_and_mirrored;
varying vec3 kit_lamp_light;
#endif
#ifdef KIT_CUTOUT
// From vertex() if KIT_BY_VERTEX, and then kit_grain gives each leaf its own tone.
varying vec3 kit_shadowed;
varying vec3 kit_sunlit;
varying float kit_grain;
#endif

vec3 kit_lamps_on(vec3 placed, vec3 normal) {
	vec3 sum = vec3(0.0);
	for (int lamp = 0; lamp < kit_lamps; lamp++) {
		vec4 place = kit_lamp_places[lamp];
		vec4 shine = kit_lamp_colours[lamp];
		vec4 cone = kit_lamp_cones[lamp];
		float away = max(distance(placed, place.xyz), 1e-3);
		if (away < place.w) {
			float within = (dot(placed - place.xyz, cone.xyz) / away - cone.w) / max(1.0 - cone.w, 1e-4);
			float share = clamp(2.0 * within, 0.0, 1.0) * pow(away, 2.0 - kit_lamp_decays[lamp]);
			sum += share * glade_lamp_light(placed, normal, place.xyz, shine.rgb, place.w, shine.w);
		}
	}
	return sum;
}
#endif

#ifdef KIT_MIRROR
// For each of the two mirror images: the box of the water that shows it, and its share against
// the sky.
uniform sampler2D kit_mirror_0 : filter_linear, repeat_disable, hint_default_black;
uniform sampler2D kit_mirror_1 : filter_linear, repeat_disable, hint_default_black;
uniform mat4 kit_to_mirror_0;
uniform mat4 kit_to_mirror_1;
uniform vec3 kit_mirror_lows[2];
uniform vec3 kit_mirror_highs[2];
uniform vec2 kit_mirror_shares;

// What a ray meets after the water has bent it, if that is about this many metres on.
const float KIT_MIRROR_DEPTH = 4.0;

vec3 kit_mirror_image(sampler2D image, mat4 to_image, vec3 placed, vec3 ray) {
	vec4 clip = to_image * vec4(placed + ray * KIT_MIRROR_DEPTH, 1.0);
	return kit_decoded(textureLod(image, clip.xy / clip.w * vec2(0.5, -0.5) + 0.5, 0.0).rgb);
}

float kit_mirror_share(int number, vec3 placed) {
	vec3 gaps = max(kit_mirror_lows[number] - placed, placed - kit_mirror_highs[number]);
	return 1.0 - smoothstep(0.05, 0.1, max(gaps.x, max(gaps.y, gaps.z)));
}

vec3 kit_reflection(vec3 placed, vec3 normal, vec3 eye) {
	vec3 ray = reflect(normalize(placed - eye), normal);
	ray.z = abs(ray.z);
	vec3 colour = glade_sky(ray);
	vec2 shares = kit_mirror_shares * vec2(kit_mirror_share(0, placed), kit_mirror_share(1, placed));
	if (shares.y > 0.0) {
		colour = mix(colour, kit_mirror_image(kit_mirror_1, kit_to_mirror_1, placed, ray), shares.y);
	}
	if (shares.x > 0.0) {
		colour = mix(colour, kit_mirror_image(kit_mirror_0, kit_to_mirror_0, placed, ray), shares.x);
	}
	return colour;
}
#endif

#ifdef LAND
uniform sampler2DArray kit_land : filter_nearest, repeat_disable;
uniform vec3 kit_land_viewer;
uniform vec2 kit_land_woods;
uniform mat4 kit_land_wood_data;
uniform mat4 kit_land_wood_mask;
#endif

#ifdef KIT_PLIANT
// The fourth components are the reaches. Those past kit_pushers are zero.
uniform vec4 kit_pusher_places[8];
uniform int kit_pushers;

// A vertex's offset once the pushers have pressed it, given its `height` over the plant's foot.
vec3 kit_parted(vec3 offset, vec3 unmoved, float height) {
	for (int first = 0; first < kit_pushers; first += 4) {
		vec4 a = kit_pusher_places[first];
		vec4 b = kit_pusher_places[first + 1];
		vec4 c = kit_pusher_places[first + 2];
		vec4 d = kit_pusher_places[first + 3];
		offset = glade_parting(offset, unmoved, 1.0, height, a.xyz, a.w, b.xyz, b.w, c.xyz, c.w, d.xyz, d.w);
	}
	return offset;
}
#endif

void vertex() {
	mat4 model = kit_to_glade * MODEL_MATRIX;
	vec4 instance0 = COLOR * kit_tint;
	vec4 instance1 = INSTANCE_CUSTOM;
	float rank = INSTANCE_CUSTOM.w;
#ifdef KIT_SWARD
	float copy = floor((float(VERTEX_ID) + 0.5) / INSTANCE_CUSTOM.z);
	kit_sow(INSTANCE_CUSTOM.x + 1024.0 * INSTANCE_CUSTOM.y + copy, model, instance0, instance1, rank);
#endif
	vec3 origin = model[3].xyz;
	vec3 eye = (kit_to_glade * MAIN_CAM_INV_VIEW_MATRIX[3]).xyz;
	vec3 scale = glade_thinning(rank, distance(origin, eye) / kit_detail);
	scale.x *= kit_handedness;
#ifdef KIT_FADES
	float away = (distance(origin, kit_viewer) - kit_radius) / kit_detail;
	vec2 fade = clamp((away - kit_fades.zx) / (kit_fades.wy - kit_fades.zx), 0.0, 1.0);
	kit_fade = fade;
	scale *= float(fade.x < fade.y);
#endif
	if (IN_SHADOW_PASS) {
		eye = origin + kit_light_direction * 1e4;
	}

	vec3 shape = VERTEX;
	vec3 outward = NORMAL;
#ifdef LAND
	mat4 data;
	glade_land_vertex(
		kit_land, VERTEX.xy, vec4(INSTANCE_CUSTOM.xyz, 1.0), kit_land_viewer,
		kit_land_woods, kit_land_wood_data, kit_land_wood_mask, shape, outward, data);
#endif

	// Godot does not let a varying be an `out` argument.
	vec3 placed;
	vec4 v0, v1, v2, v3, v4, v5;
	glade_vertex(
		shape, outward, KIT_DATA,
		model[0].xyz * scale.x, model[1].xyz * scale.y, model[2].xyz * scale.z, origin,
		instance0, instance1, eye, float(IN_SHADOW_PASS), float(IN_MIRROR),
		placed, v0, v1, v2, v3, v4, v5);
#ifdef KIT_PLIANT
	// Only a scattered plant has a rank, and its origin at its foot.
	if (kit_pushers > 0 && rank > 0.0) {
		vec3 unmoved = origin + mat3(model) * (shape * scale);
		placed = unmoved + kit_parted(placed - unmoved, unmoved, max(unmoved.z - origin.z, 0.0));
	}
#endif
	kit_placed = placed;
	kit_v0 = v0;
	kit_v1 = v1;
	kit_v2 = v2;
	kit_v3 = v3;
	kit_v4 = v4;
	kit_v5 = v5;

	mat4 to_view = VIEW_MATRIX * kit_from_glade;
	VERTEX = (to_view * vec4(placed, 1.0)).xyz;
	vec3 normal = glade_normal(placed, v0, v1, v2, v3, v4, v5, eye, 1.0);
	// Godot moves the shadow's lookup along this.
	NORMAL = normalize(mat3(to_view) * normal);
#ifdef KIT_BY_VERTEX
	vec3 lamps = kit_lamps_on(placed, normal);
	vec3 colour;
	float alpha, mirror;
	vec3 sum = lamps + glade_key_light(normal, 0.0);
	glade_surface(placed, v0, v1, v2, v3, v4, v5, eye, 1.0, float(IN_MIRROR), sum, colour, alpha, mirror);
	kit_shadowed = colour;
	sum = lamps + glade_key_light(normal, 1.0);
	glade_surface(placed, v0, v1, v2, v3, v4, v5, eye, 1.0, float(IN_MIRROR), sum, colour, alpha, mirror);
	kit_sunlit = colour;
#endif
	POSITION = PROJECTION_MATRIX * vec4(VERTEX, 1.0);
	if (IN_MIRROR && !IN_SHADOW_PASS) {
		// The water lies midway between the viewer and the mirrored eye. As the near plane, it
		// clips what is under it.
		POSITION.z = POSITION.w - 0.25 * (placed.z - 0.5 * (eye.z + kit_viewer_height));
	}
}

void fragment() {
	vec3 eye = (kit_to_glade * INV_VIEW_MATRIX[3]).xyz;
	if (IN_SHADOW_PASS) {
		eye = kit_placed + kit_light_direction * 1e4;
	}
	float facing = FRONT_FACING ? 1.0 : -1.0;
	vec3 normal = glade_normal(VARYINGS, eye, facing);
	vec3 colour;
	float alpha, mirror;
	glade_surface(VARYINGS, eye, facing, float(IN_MIRROR), vec3(0.0), colour, alpha, mirror);
#ifdef KIT_BLENDED
	ALPHA = alpha;
#endif

	vec3 image = vec3(0.0);
#ifdef KIT_MIRROR
	image = kit_reflection(kit_placed, normal, eye);
#endif
#ifdef KIT_BY_VERTEX
	ALBEDO = vec3(1.0);
	kit_grain = glade_grain(kit_v0, kit_v1, kit_v2, kit_v3, kit_v4, kit_v5);
#elif defined(KIT_LIT)
	ALBEDO = vec3(1.0);
	NORMAL = normalize(mat3(VIEW_MATRIX) * mat3(kit_from_glade) * normal);
	kit_eye = eye;
	kit_normal = normal;
	kit_image = image;
	vec2 side = vec2(facing, float(IN_MIRROR));
	kit_facing_and_mirrored = side;
	vec3 lamps = kit_lamps_on(kit_placed, normal);
	kit_lamp_light = lamps;
#ifdef KIT_CUTOUT
	// light() runs after the discard and so can sample no texture. It chooses between these.
	vec3 light_sum = lamps + glade_key_light(normal, 0.0);
	glade_surface(VARYINGS, eye, side.x, side.y, light_sum, colour, alpha, mirror);
	kit_shadowed = colour + image * mirror;
	light_sum = lamps + glade_key_light(normal, 1.0);
	glade_surface(VARYINGS, eye, side.x, side.y, light_sum, colour, alpha, mirror);
	kit_sunlit = colour + image * mirror;
	kit_grain = 1.0;
#endif
#elif defined(KIT_BLENDED)
	// Where Godot blends in sRGB, glows would be too strong. This is exact over the backdrop.
	vec3 behind = kit_backdrop * (1.0 - alpha);
	ALBEDO = kit_encoded(colour + behind) - kit_encoded(kit_backdrop) * (1.0 - alpha);
#else
	ALBEDO = kit_encoded(colour + image * mirror);
#endif
#ifdef KIT_FADES
	float lot = fract(dot(FRAGCOORD.xy, vec2(0.7548777, 0.5698403)));
	alpha *= float(lot >= kit_fade.x && lot < kit_fade.y);
#endif
#if defined(KIT_CUTOUT) || (defined(KIT_FADES) && !defined(KIT_BLENDED))
	// Last, because a texture's mipmap is undefined once a neighbouring pixel has been discarded.
	if (alpha < 0.5) {
		discard;
	}
#endif
}

#ifdef KIT_LIT
// Godot has no step after its lights are summed, and bands must be cut from the sum. So the key
// light's turn adds the lamps and gives the whole colour.
void light() {
	vec3 key = normalize(mat3(VIEW_MATRIX) * (mat3(kit_from_glade) * kit_light_direction));
	if (LIGHT_IS_DIRECTIONAL && dot(LIGHT, key) > 0.999) {
#ifdef KIT_CUTOUT
		DIFFUSE_LIGHT += kit_grain * mix(kit_shadowed, kit_sunlit, smoothstep(0.1, 0.7, ATTENUATION));
#else
		vec3 sum = kit_lamp_light + glade_key_light(kit_normal, ATTENUATION);
		vec3 colour;
		float alpha, mirror;
		vec2 side = kit_facing_and_mirrored;
		glade_surface(VARYINGS, kit_eye, side.x, side.y, sum, colour, alpha, mirror);
		DIFFUSE_LIGHT += colour + kit_image * mirror;
#endif
	}
}
#endif
