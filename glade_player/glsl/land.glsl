// A vertex of the land, from a layer that holds one patch. It is also valid in Godot's language.

#ifdef LAND
// `corner` counts cells within a quarter of the patch. `quarter` has the layer, the cells before
// the quarter along x and y, and a share of the range, which is less than 1 while a late patch
// grows in. `woods` has the distances between which the canopy rises.
void glade_land_vertex(
    highp sampler2DArray layers, vec2 corner, vec4 quarter, vec3 viewer,
    vec2 woods, mat4 wood_data, mat4 wood_mask,
    out vec3 land_position, out vec3 land_normal, out mat4 land_data
) {
    ivec2 own = ivec2(corner + quarter.yz + 0.5);
    ivec3 at = ivec3(own.x * (2 + CHANNELS), own.y, int(quarter.x + 0.5));
    ivec3 even = ivec3((own.x & ~1) * (2 + CHANNELS), own.y & ~1, at.z);
    vec4 place = texelFetch(layers, at, 0);
    float reach = place.w * quarter.w;
    float slide = clamp(5.0 * distance(place.xyz, viewer) / max(reach, 0.001) - 4.0, 0.0, 1.0);
    // A vertex that has arrived must be the even one to the last bit, or a crack would open.
    if (slide == 1.0 || reach == 0.0) {
        at = even;
        slide = 0.0;
        place = texelFetch(layers, at, 0);
    }
    place += (texelFetch(layers, even, 0) - place) * slide;
    ivec3 next = ivec3(1, 0, 0);
    vec4 facing = mix(texelFetch(layers, at + next, 0), texelFetch(layers, even + next, 0), slide);
    float canopy = facing.w * smoothstep(woods.x, woods.y, distance(place.xy, viewer.xy));
    float wooded = min(facing.w / 4.0, 1.0) * canopy / max(facing.w, 0.001);
    land_position = vec3(place.xy, place.z + canopy);
    // Further off it is coarser, and would show through paths. A step back changes only its depth.
    vec3 sight = land_position - viewer;
    land_position += sight * (0.0015 * smoothstep(20.0, 60.0, length(sight)));
    land_normal = normalize(facing.xyz);
    mat4 found = mat4(0.0);
    for (int channel = 0; channel < CHANNELS; channel++) {
        next.x = 2 + channel;
        vec4 data = mix(texelFetch(layers, at + next, 0), texelFetch(layers, even + next, 0), slide);
        found[channel] = mix(data, wood_data[channel], wood_mask[channel] * wooded);
    }
    land_data = found;
}
#endif
