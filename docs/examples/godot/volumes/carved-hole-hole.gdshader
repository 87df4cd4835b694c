// scenes/carved-hole.json, the hole: a Cylinder of size (5, 8, 5) at (0, 3, -8), turned by
// (90, 0, 0). Godot takes out extinction but not the bank's scattering, so its rim is brighter.
shader_type fog;

#include "fogmath.gdshaderinc"

uniform float density = -1.2;
uniform float soft_edge = 0.6;

void fog() {
	DENSITY = density * fog_soft_edge(SDF, soft_edge);
	ALBEDO = vec3(1.0);
}
