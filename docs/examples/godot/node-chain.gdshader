// The plain pass, with uniform fog and no include, as a VisualShader: each line of fragment() is the
// node that its comment names. For Forward+ and Mobile. Set the quad up as pass.gdshader says.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled, depth_draw_never;

uniform sampler2D screen_texture : hint_screen_texture;
uniform sampler2D depth_texture : hint_depth_texture, filter_nearest;

uniform float density = 0.02; // FloatParameter
uniform float start_distance = 0.0; // FloatParameter
uniform vec3 fog_color : source_color = vec3(1.0); // ColorParameter

// An Expression node, with a vector output wired to Vertex and set to VERTEX, so that it is kept.
void vertex() {
	POSITION = vec4(VERTEX.xy, 1.0, 1.0);
}

void fragment() {
	vec2 uv = SCREEN_UV; // Input: screen_uv
	vec4 point = INV_VIEW_MATRIX * INV_PROJECTION_MATRIX * vec4(uv * 2.0 - 1.0, textureLod(depth_texture, uv, 0.0).r, 1.0);
	vec3 surface = point.xyz / point.w; // with the line above, WorldPositionFromDepth
	vec3 eye = CAMERA_POSITION_WORLD; // Input: camera_position_world
	float ray_length = distance(surface, eye); // Distance3D
	float beyond_start = ray_length - start_distance; // FloatOp: Subtract
	float foggy_length = max(beyond_start, 0.0); // FloatOp: Max
	float optical_depth = foggy_length * density; // FloatOp: Multiply
	float exponent = -optical_depth; // FloatFunc: Negate
	float transmittance = exp(exponent); // FloatFunc: Exp
	vec3 scene = texture(screen_texture, uv).rgb; // Texture2D, with the source Screen
	vec3 color = mix(fog_color, scene, transmittance); // Mix: Vector3Scalar
	ALBEDO = color; // Output: Albedo
}
