// scenes/soft-ellipsoid.json: an Ellipsoid of size (13, 6, 6) at (0, 3, -8).
shader_type fog;

#include "fogmath.gdshaderinc"

uniform float density = 0.6;
uniform float soft_edge = 2.5;

void fog() {
	// Godot's SDF has the right sign, but inside an ellipsoid it is another estimate than fogmath's.
	float inside = fog_shape_signed_distance(FOG_SHAPE_ELLIPSOID, SIZE, (UVW - 0.5) * SIZE);
	DENSITY = SDF > 0.0 ? 0.0 : density * fog_soft_edge(inside, soft_edge);
	ALBEDO = vec3(1.0);
}
