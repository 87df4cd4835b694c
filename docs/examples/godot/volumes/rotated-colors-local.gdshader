// scenes/rotated-colors.json, the orange volume, which thickens toward its own +x: a Box of size
// (7, 3, 3) at (0, 3.5, -7), turned by (0, 25, 35).
shader_type fog;

uniform float density = 0.6;
uniform vec3 emission = vec3(1.2, 0.35, 0.05); // linear
uniform vec4 texels = vec4(0.02, 0.1, 0.4, 1.0); // the scene's density texture

void fog() {
	// Linear filtering between the four texel centres.
	vec4 weights = max(1.0 - abs(clamp(4.0 * UVW.x - 0.5, 0.0, 3.0) - vec4(0.0, 1.0, 2.0, 3.0)), 0.0);
	DENSITY = SDF > 0.0 ? 0.0 : density * dot(weights, texels);
	ALBEDO = vec3(0.0);
	EMISSION = emission;
}
