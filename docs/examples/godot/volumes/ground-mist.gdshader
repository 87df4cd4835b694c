// scenes/ground-mist.json: a World volume at the origin. The lamp is an OmniLight3D at (-3, 1.2, -7),
// and the Environment's anisotropy is 0.3.
shader_type fog;

#include "fogmath.gdshaderinc"

uniform float density = 0.25;
uniform float falloff = 1.5;
uniform float base = 0.6;

void fog() {
	DENSITY = fog_extinction(fog_layer(density, falloff, base, FOG_PROFILE_CAPPED), WORLD_POSITION.y);
	ALBEDO = vec3(1.0);
}
