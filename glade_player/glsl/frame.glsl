// What one pass shares, and the light that reaches a point. Follows a material's functions.

#define MOST_LAMPS 32

// An impostor's normals are in its textures, and it stands beyond the shadows.
#ifdef IMPOSTOR
#undef BY_VERTEX
#undef SHADOWS
#endif

// Beyond the edge of a thin blade, an interpolated value may be wild, and would sparkle.
#ifdef MULTISAMPLED
#define INSIDE centroid
#else
#define INSIDE
#endif

struct Mirror {
    mat4 to_image;
    vec4 bounds; // The part of the image that was drawn: low and high corners.
    vec4 low; // The box of the water that shows it. low.w is the image's share, against the sky.
    vec4 high;
};

layout(std140) uniform Frame {
    mat4 to_clip;
    mat4 to_shadow_map;
    Mirror mirrors[2];
    vec3 eye;
    float mirrored;
    vec3 viewer; // The camera, by whose distance every pass thins the plants.
    float distance_scale;
    vec4 lamp_sphere; // Holds all that the lamps reach: centre, and radius squared.
    float lamp_count;
    float shadow_texel; // In metres, and as a share of the map.
    float shadow_step;
    vec4 lamps[2 * MOST_LAMPS]; // Place and reach, then colour and radius.
#ifdef SPRITES
    vec2 pixels; // The picture's size.
#endif
} frame;

// Never sample it with textureLod, which Windows browsers cannot compile in a vertex shader.
uniform sampler2DShadow shadow_map;

float unshadowed(vec3 placed, vec3 normal) {
#ifdef SHADOWS
    // A step off the surface keeps it from shadowing itself.
    vec3 at = (frame.to_shadow_map * vec4(placed + normal * (1.5 * frame.shadow_texel), 1.0)).xyz;
    float rim = max(abs(at.x - 0.5), abs(at.y - 0.5));
    at.z = min(at.z, 1.0);
#ifdef SOFT_SHADOWS
    vec3 a = vec3(0.8, 0.3, 0.0) * frame.shadow_step, b = vec3(-a.y, a.x, 0.0);
    float lit = 0.25 * (texture(shadow_map, at + a) + texture(shadow_map, at - a)
        + texture(shadow_map, at + b) + texture(shadow_map, at - b));
#else
    float lit = texture(shadow_map, at);
#endif
    return mix(lit, 1.0, smoothstep(0.47, 0.5, rim));
#else
    return 1.0;
#endif
}

vec3 light_at(vec3 placed, vec3 normal) {
    vec3 light = glade_key_light(normal, unshadowed(placed, normal));
#ifdef LAMPS
    vec3 offset = placed - frame.lamp_sphere.xyz;
    int count = dot(offset, offset) < frame.lamp_sphere.w ? int(frame.lamp_count) : 0;
    for (int i = 0; i < count; i++) {
        vec4 lamp = frame.lamps[2 * i], glow = frame.lamps[2 * i + 1];
        light += glade_lamp_light(placed, normal, lamp.xyz, glow.rgb, lamp.w, glow.w);
    }
#endif
    return light;
}
