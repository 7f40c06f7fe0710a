// Places a vertex with the material's own function. BY_VERTEX also shades it here.

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 data0;
layout(location = 3) in vec4 data1;
layout(location = 4) in vec4 data2;
layout(location = 5) in vec4 data3;
layout(location = 6) in vec4 joints;
layout(location = 7) in vec4 weights;

// The vertices in one copy of a scattered model.
uniform int stride;

INSIDE out vec3 placed;
INSIDE out vec4 v0, v1, v2, v3, v4, v5;
INSIDE out vec3 shaded;
flat out vec2 fade;

#ifdef LAND
uniform highp sampler2DArray land;
uniform float land_lift; // A mirror takes the land's detail as if from so much higher.
uniform vec2 land_woods;
uniform mat4 land_wood_data, land_wood_mask;
#endif

#ifdef CULLED
// How far the model reaches along each of its axes.
uniform vec3 extent;

// Whether a plant has shrunk away, or lies outside the picture however far it bows.
bool is_unseen(Instance instance) {
    mat3 axes = instance.axes;
    float reach = dot(extent, vec3(length(axes[0]), length(axes[1]), length(axes[2])));
    mat4 rows = transpose(frame.to_clip);
    mat4 sides = mat4(rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]);
    vec4 metres = vec4(
        length(sides[0].xyz), length(sides[1].xyz), length(sides[2].xyz), length(sides[3].xyz));
    return reach == 0.0 || any(lessThan(vec4(instance.origin, 1.0) * sides, -reach * metres));
}
#endif

void main() {
#ifdef SCATTERED
    Instance instance = scattered(int((float(gl_VertexID) + 0.5) / float(stride)), fade);
#elif defined(SWARD)
    Instance instance = sown(int((float(gl_VertexID) + 0.5) / float(stride)));
    fade = vec2(0.0, 1.0);
#elif defined(LAND)
    // The mesh is a bare grid, so these take the place of its attributes.
    vec2 corner = position.xy;
    vec3 position, normal;
    mat4 data;
    glade_land_vertex(
        land, corner, joints, frame.viewer + vec3(0.0, 0.0, land_lift),
        land_woods, land_wood_data, land_wood_mask, position, normal, data);
    vec4 data0 = data[0], data1 = data[1], data2 = data[2], data3 = data[3];
    Instance instance = Instance(mat3(1.0), vec3(0.0), vec4(1.0), vec4(0.0));
    fade = vec2(0.0, 1.0);
#else
    Instance instance = posed(joints, weights);
    fade = vec2(0.0, 1.0);
#endif
#ifdef CULLED
    if (is_unseen(instance)) {
        gl_Position = vec4(0.0, 0.0, 2.0, 1.0);
        return;
    }
#endif
#ifdef CASTING
    float casting = 1.0;
#else
    float casting = 0.0;
#endif
    vec4 none = vec4(0.0);
    glade_vertex(
        position, normal,
        CHANNELS > 0 ? data0 : none, CHANNELS > 1 ? data1 : none,
        CHANNELS > 2 ? data2 : none, CHANNELS > 3 ? data3 : none,
        instance.axes[0], instance.axes[1], instance.axes[2], instance.origin,
        instance.data0, instance.data1, frame.eye, casting, frame.mirrored,
        placed, v0, v1, v2, v3, v4, v5);
    gl_Position = frame.to_clip * vec4(placed, 1.0);
#ifdef BY_VERTEX
    vec3 light = light_at(placed, glade_normal(placed, v0, v1, v2, v3, v4, v5, frame.eye, 1.0));
    float alpha, mirror;
    glade_surface(
        placed, v0, v1, v2, v3, v4, v5, frame.eye, 1.0, frame.mirrored, light, shaded, alpha, mirror);
#else
    shaded = vec3(0.0);
#endif
}
