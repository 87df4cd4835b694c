// scenes/glowing-box.json: a Box of size (4, 4, 4) at (0, 2, -7), turned by (0, 30, 0).
shader_type fog;

uniform float density = 0.25;
uniform vec3 emission = vec3(1.6, 0.55, 0.1); // linear

void fog() {
	// A shader that reads SDF makes its own edge. Otherwise Godot fades the outer 0.1.
	DENSITY = SDF > 0.0 ? 0.0 : density;
	ALBEDO = vec3(0.0);
	EMISSION = emission;
}
