// scenes/carved-hole.json, the bank: a Box of size (16, 6, 3) at (0, 3, -8).
shader_type fog;

uniform float density = 0.8;

void fog() {
	DENSITY = SDF > 0.0 ? 0.0 : density;
	ALBEDO = vec3(1.0);
}
