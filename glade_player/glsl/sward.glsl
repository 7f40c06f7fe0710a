// Grows a plant of the sward from a row of its pattern and the maps of its cell. Follows tables.glsl.

#ifdef SWARD

#define SWARD_LAYERS 5.0

uniform sampler2D sward_pattern, sward_runs, sward_maps;
// The cell's low corner, the height that its maps count from, and its texels for each metre.
uniform vec4 sward_cell;
// The crop's first row of the pattern, its first layer, and the size of its plants from 0 to 1.
uniform vec3 sward_crop;

// A run is a tile's column and row, and the first and the last of its plants to draw. The mesh
// holds several copies of the model. Those that a short run does not need have no size.
Instance sown(int copy) {
    vec4 run = texelFetch(sward_runs, texel_at(first + gl_InstanceID), 0);
    float number = run.z + float(copy);
    vec4 seed = texelFetch(sward_pattern, texel_at(int(sward_crop.x + min(number, run.w))), 0);
    vec3 tile = vec3(run.xy, 0.0), spot = glade_sward_spot(tile, seed);

    vec2 texel = (spot.xy - sward_cell.xy) * sward_cell.w + 0.5;
    vec2 at = texel / vec2(textureSize(sward_maps, 0));
    vec4 ground = textureLod(sward_maps, at, 0.0);
    vec4 growth = textureLod(sward_maps, at + vec2(0.0, sward_crop.y / SWARD_LAYERS), 0.0);
    vec4 tone = textureLod(sward_maps, at + vec2(0.0, (sward_crop.y + 1.0) / SWARD_LAYERS), 0.0);

    vec3 x, y, z, origin = vec3(spot.xy, sward_cell.z + ground.z);
    vec4 data0, data1;
    float rank;
    glade_sward_plant(tile, seed, number, spot, ground, growth, tone, x, y, z, data0, data1, rank);
    vec3 scale = glade_thinning(rank, distance(origin, frame.viewer) * frame.distance_scale);
    scale *= number <= run.w ? sward_crop.z : 0.0;
    return Instance(mat3(x * scale.x, y * scale.y, z * scale.z), origin, data0, data1);
}

#endif
