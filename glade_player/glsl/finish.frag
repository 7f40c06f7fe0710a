// Linear light to the display: smooths edges, adds the bloom, and encodes as sRGB.

uniform sampler2D picture;
uniform sampler2D glow;

in vec2 uv;
out vec4 result;

float brightness(vec3 colour) {
    return sqrt(dot(clamp(colour, 0.0, 1.0), vec3(0.3, 0.6, 0.1)));
}

vec3 texel(int x, int y) {
    return texelFetch(picture, ivec2(x, y), 0).rgb;
}

// The direction of an edge, as long as the edge is strong.
vec2 edge_of(vec3 south_west, vec3 south_east, vec3 north_west, vec3 north_east) {
    vec4 around = vec4(
        brightness(south_west), brightness(south_east), brightness(north_west), brightness(north_east));
    return vec2(dot(around, vec4(1, 1, -1, -1)), dot(around, vec4(-1, 1, -1, 1)));
}

// In pixels: how far along the edge each of two taps lies.
vec2 reach_of(vec2 along) {
    return along / max(max(abs(along.x), abs(along.y)), 1e-4) * 0.8;
}

vec3 blended(vec3 centre, vec3 both_taps, vec2 along) {
    return mix(centre, both_taps * 0.5, 0.7 * smoothstep(0.02, 0.1, length(along)));
}

// Blurs along an edge and never across it. The four corners of the pixel tell which way it runs.
#ifdef UNSCALED
// From nine whole texels, which software reads far sooner than six filtered taps.
vec3 smoothed(vec3 centre) {
    ivec2 last = textureSize(picture, 0) - 1, at = ivec2(uv * vec2(last + 1));
    ivec2 low = max(at - 1, 0), high = min(at + 1, last);
    vec3 west = texel(low.x, at.y), east = texel(high.x, at.y);
    vec3 south = texel(at.x, low.y), north = texel(at.x, high.y);
    vec3 south_west = texel(low.x, low.y), south_east = texel(high.x, low.y);
    vec3 north_west = texel(low.x, high.y), north_east = texel(high.x, high.y);
    vec2 along = edge_of(
        (centre + south + west + south_west) * 0.25, (centre + south + east + south_east) * 0.25,
        (centre + north + west + north_west) * 0.25, (centre + north + east + north_east) * 0.25);
    vec2 reach = abs(reach_of(along));
    vec3 corners = along.x * along.y > 0.0 ? south_west + north_east : south_east + north_west;
    vec3 sides = mix(mix(centre * 2.0, west + east, reach.x), mix(south + north, corners, reach.x), reach.y);
    // A lone dark pixel is a piece of something thinner, such as a twig, and has no edge to follow.
    float darkest = min(
        min(min(west.g, east.g), min(south.g, north.g)),
        min(min(south_west.g, south_east.g), min(north_west.g, north_east.g)));
    float lone = clamp(4.0 - 4.4 * centre.g / max(darkest, 1e-4), 0.0, 1.0);
    return mix(blended(centre, sides, along), (west + east + south + north) * 0.25, 0.7 * lone);
}
#else
vec3 smoothed(vec3 centre) {
    vec2 pixel = 1.0 / vec2(textureSize(picture, 0)), turned = vec2(pixel.x, -pixel.y);
    vec2 along = edge_of(
        texture(picture, uv - 0.5 * pixel).rgb, texture(picture, uv + 0.5 * turned).rgb,
        texture(picture, uv - 0.5 * turned).rgb, texture(picture, uv + 0.5 * pixel).rgb);
    vec2 reach = reach_of(along) * pixel;
    return blended(centre, texture(picture, uv - reach).rgb + texture(picture, uv + reach).rgb, along);
}
#endif

vec3 srgb(vec3 linear) {
    // A fit to within a fifth of an 8-bit step, since roots are much cheaper than a power.
    vec3 root = sqrt(linear);
    vec3 curved = 0.82498 * root + 0.30515 * sqrt(root) - 0.05174 * linear - 0.07839;
    return mix(linear * 12.92, curved, step(0.0031308, linear));
}

void main() {
#ifdef UNSCALED
    vec3 colour = texelFetch(picture, ivec2(uv * vec2(textureSize(picture, 0))), 0).rgb;
#else
    vec3 colour = texture(picture, uv).rgb;
#endif
#ifdef SMOOTH_EDGES
    colour = smoothed(colour);
#endif
#ifdef BLOOM
    colour += texture(glow, uv).rgb;
#endif
    // Half a step of dither hides the bands in a night sky.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    result = vec4(srgb(clamp(colour, 1e-6, 1.0)) + dither / 255.0, 1.0);
}
