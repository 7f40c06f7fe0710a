// Shades a pixel with the material's own functions. The compiler drops what a variant leaves unused.

// How far from the water the things that it mirrors are taken to be.
const float MIRRORED_DISTANCE = 8.0;

uniform sampler2D mirror_image_0, mirror_image_1;

#ifdef SPRITES
vec3 placed;
vec4 v0, v1, v2, v3, v4, v5;

// A point is flat, so it interpolates for itself. Tells whether this pixel is on its quad.
bool open_sprite() {
    vec2 shares = to_shares * (gl_FragCoord.xy - first_pixel);
    vec3 weights = vec3(1.0 - shares.x - shares.y, shares);
    placed = placed_at * weights;
    v0 = v0_at * weights, v1 = v1_at * weights, v2 = v2_at * weights;
    v3 = v3_at * weights, v4 = v4_at * weights, v5 = v5_at * weights;
    return shares == clamp(shares, 0.0, 1.0);
}
#else
INSIDE in vec3 placed;
INSIDE in vec4 v0, v1, v2, v3, v4, v5;
INSIDE in vec3 shaded;
flat in vec2 fade;
#endif

out vec4 result;

#ifdef MIRROR
vec3 image_in(Mirror mirror, sampler2D image, vec3 ray) {
    vec4 seen = mirror.to_image * vec4(placed + ray * MIRRORED_DISTANCE, 1.0);
    vec2 at = clamp(seen.xy / seen.w * 0.5 + 0.5, mirror.bounds.xy, mirror.bounds.zw);
    return textureLod(image, at, 0.0).rgb;
}

// Lays a mirror's image over a colour, if this pixel is of its water.
vec3 with_image(vec3 colour, Mirror mirror, sampler2D image, vec3 ray) {
    vec3 gaps = max(mirror.low.xyz - placed, placed - mirror.high.xyz);
    float share = mirror.low.w * (1.0 - smoothstep(0.05, 0.1, max(gaps.x, max(gaps.y, gaps.z))));
    return share > 0.0 ? mix(colour, image_in(mirror, image, ray), share) : colour;
}

vec3 reflection(vec3 normal) {
    vec3 ray = reflect(normalize(placed - frame.eye), normal);
    ray.z = abs(ray.z);
#if defined(HAS_SKY) && !defined(IMAGE_ONLY)
    vec3 colour = with_image(glade_sky(ray), frame.mirrors[1], mirror_image_1, ray);
    return with_image(colour, frame.mirrors[0], mirror_image_0, ray);
#else
    return image_in(frame.mirrors[0], mirror_image_0, ray);
#endif
}
#endif

void main() {
    bool is_shown = true;
#ifdef SPRITES
    is_shown = open_sprite();
#endif
#ifdef CROSS_FADE
    // Two levels of detail share out the pixels between them.
    float lot = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    is_shown = is_shown && lot >= fade.x && lot < fade.y;
#endif
    float facing = gl_FrontFacing ? 1.0 : -1.0;
    vec3 colour;
    float alpha, mirror;
    vec3 normal = glade_normal(placed, v0, v1, v2, v3, v4, v5, frame.eye, facing);
    glade_surface(
        placed, v0, v1, v2, v3, v4, v5, frame.eye, facing, frame.mirrored, light_at(placed, normal),
        colour, alpha, mirror);
#ifdef BY_VERTEX
    colour = shaded;
#ifdef HAS_GRAIN
    colour *= glade_grain(v0, v1, v2, v3, v4, v5);
#endif
#endif
#ifdef MIRROR
    colour += mirror * reflection(normal);
#endif
#ifdef CUTOUT
    is_shown = is_shown && alpha >= 0.5;
#endif
#if defined(SPRITES) || defined(CROSS_FADE) || defined(CUTOUT)
    // Last, because a texture's mipmap is undefined once a neighbouring pixel has been discarded.
    if (!is_shown) discard;
#endif
#ifndef BLENDED
    alpha = 1.0;
#endif
#ifndef CASTING
    // A half float would overflow, and the bloom would spread the fault.
    result = vec4(clamp(colour, 0.0, 1000.0), alpha);
#endif
}
