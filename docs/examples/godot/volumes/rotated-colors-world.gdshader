// scenes/rotated-colors.json, the blue volume, which thickens toward the world's floor: a Box of
// size (7, 3, 3) at (0, 3.5, -7), turned by (0, 25, 35).
shader_type fog;

#include "fogmath.gdshaderinc"

uniform float density = 1.2;
uniform float falloff = 1.0;
uniform float base = -0.2; // above the volume's centre
uniform vec3 emission = vec3(0.05, 0.35, 1.2); // linear

void fog() {
	fog_layer layer = fog_layer(density, falloff, base, FOG_PROFILE_RAMP);
	float extinction = fog_extinction(layer, WORLD_POSITION.y - OBJECT_POSITION.y);
	DENSITY = SDF > 0.0 ? 0.0 : extinction;
	ALBEDO = vec3(0.0);
	// Godot multiplies emission by the density, but by no more than 1.
	EMISSION = emission * max(extinction, 1.0);
}
