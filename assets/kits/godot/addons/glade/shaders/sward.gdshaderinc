// Grows a plant of the sward from a row of its pattern and the maps of its cell.

const float KIT_SWARD_LAYERS = 5.0;

uniform sampler2D kit_sward_pattern : filter_nearest, repeat_disable;
uniform sampler2D kit_sward_maps : filter_linear, repeat_disable;
// The cell's low corner, the height that its maps count from, and its texels for each metre.
uniform vec4 kit_sward_cell;
// The metres along a tile, and the crop's first layer.
uniform vec2 kit_sward_crop;

// A node stands at its tile's low corner. The plant's matrix takes the place of the node's.
void kit_sow(float number, inout mat4 model, out vec4 instance0, out vec4 instance1, out float rank) {
	vec3 tile = vec3(round(model[3].xy / kit_sward_crop.x), 0.0);
	ivec2 size = textureSize(kit_sward_pattern, 0);
	int row = min(int(number), size.x * size.y - 1);
	vec4 seed = texelFetch(kit_sward_pattern, ivec2(row % size.x, row / size.x), 0);
	vec3 spot = glade_sward_spot(tile, seed);

	vec2 texel = (spot.xy - kit_sward_cell.xy) * kit_sward_cell.w + 0.5;
	vec2 at = texel / vec2(textureSize(kit_sward_maps, 0));
	vec2 layer = vec2(0.0, 1.0 / KIT_SWARD_LAYERS);
	vec4 ground = textureLod(kit_sward_maps, at, 0.0);
	vec4 growth = textureLod(kit_sward_maps, at + layer * kit_sward_crop.y, 0.0);
	vec4 tone = textureLod(kit_sward_maps, at + layer * (kit_sward_crop.y + 1.0), 0.0);

	vec3 x, y, z;
	glade_sward_plant(tile, seed, number, spot, ground, growth, tone, x, y, z, instance0, instance1, rank);
	model = mat4(vec4(x, 0.0), vec4(y, 0.0), vec4(z, 0.0), vec4(spot.xy, kit_sward_cell.z + ground.z, 1.0));
}
