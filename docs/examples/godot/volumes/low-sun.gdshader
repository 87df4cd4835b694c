// scenes/low-sun.json: a World volume, with a DirectionalLight3D that shines from (0.45, 0.1, -1)
// and the Environment's anisotropy at 0.7. Godot's fog has one extinction for all colours, here the
// scene's green, and casts no shadow on itself, so its sunlight is neither reddened nor dimmed.
shader_type fog;

#include "fogmath.gdshaderinc"

uniform float density = 0.03;
uniform float falloff = 0.2;

void fog() {
	DENSITY = fog_extinction(fog_layer(density, falloff, 0.0, FOG_PROFILE_EXPONENTIAL), WORLD_POSITION.y);
	ALBEDO = vec3(1.0);
}
