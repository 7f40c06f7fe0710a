// Follows a shader whose main is renamed to shade. A picture with no bloom goes straight to the
// display, which keeps a headset's multisampling and foveation. So it is encoded here.

// The display blends encoded colours. That is exact for what lies over this much light.
const vec3 BACKDROP = vec3(0.08);

uniform bool to_display;

vec3 display_srgb(vec3 linear) {
    vec3 curved = 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055;
    return mix(12.92 * linear, curved, step(0.0031308, linear));
}

void main() {
    shade();
    if (!to_display) return;
    float through = 1.0 - result.a;
    vec3 blended = display_srgb(clamp(result.rgb + through * BACKDROP, 0.0, 1.0));
    result.rgb = blended - through * display_srgb(BACKDROP);
}
