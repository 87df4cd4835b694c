// A full-screen fog pass for Godot 4.3 or later, in Forward+ or Mobile.
//
// 1. Give a MeshInstance3D a 2 x 2 QuadMesh, with this shader as its material.
// 2. Make it a child of the camera, 1 m in front, and set Extra Cull Margin to its maximum.
// 3. Set the material's Render Priority to -128, so that transparent objects are drawn after it.
// 4. Turn off Fog and Volumetric Fog in the Environment.
//
// In Compatibility it is right only in 4.3 to 4.5, with the Linear tone mapper at exposure 1 and
// with Glow off. That renderer tone-maps each material as it is drawn, and so would do it twice.
// Until 4.5.1, Glow also scales the screen texture by 0.25.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled, depth_draw_never;

#include "fogmath.gdshaderinc"

uniform sampler2D screen_texture : hint_screen_texture, filter_nearest;
uniform sampler2D depth_texture : hint_depth_texture, filter_nearest;

uniform float density = 0.02;
uniform float start_distance = 0.0;
uniform vec3 fog_color : source_color = vec3(1.0);
uniform float falloff = 0.0; // 0 is uniform fog
uniform float base = 0.0;
uniform int profile : hint_range(0, 2) = 0; // exponential, capped, ramp
uniform int sky_rule : hint_range(0, 2) = 0; // fogged, clear, at the far plane

// Compatibility decodes ALBEDO with a cubic, and encodes with a power that lacks sRGB's toe. The two
// do not cancel, and darks lose up to 7 codes. This finds the ALBEDO that it will show as `shown`.
vec3 compatibility_albedo(vec3 shown) {
	vec3 wanted = pow((shown + 0.055) / 1.055, vec3(2.4));
	vec3 x = sqrt(wanted);
	for (int i = 0; i < 3; i++) {
		vec3 cubic = x * (x * (x * 0.305306 + 0.682171) + 0.012523);
		x -= (cubic - wanted) / (x * (x * 0.915918 + 1.364342) + 0.012523);
	}
	return x;
}

void vertex() {
	POSITION = vec4(VERTEX.xy, 1.0, 1.0);
}

void fragment() {
	// OUTPUT_IS_SRGB is true in Compatibility, which has OpenGL's clip space, and in which the
	// screen texture, colour uniforms and ALBEDO are sRGB. In the other two they are linear.
	fog_camera camera = fog_camera(INV_VIEW_MATRIX, INV_PROJECTION_MATRIX, FOG_CLIP_VULKAN, FOG_ORIGIN_TOP_LEFT);
	vec3 scene = textureLod(screen_texture, SCREEN_UV, 0.0).rgb;
	vec3 tint = fog_color;
	if (OUTPUT_IS_SRGB) {
		camera.clip = FOG_CLIP_OPENGL;
		camera.origin = FOG_ORIGIN_BOTTOM_LEFT;
		scene = fog_srgb_decode_rgb(scene);
		tint = fog_srgb_decode_rgb(tint);
	}

	float stored = textureLod(depth_texture, SCREEN_UV, 0.0).r;
	fog_ray ray = fog_pass_ray(camera, sky_rule, SCREEN_UV.x, SCREEN_UV.y, stored);

	fog_layer layer = fog_layer(density, falloff, base, profile);
	float transmittance = fog_layers_transmittance(layer, ray.origin.y, ray.direction.y, start_distance, ray.ray_length);

	vec3 color = fog_blend(FOG_SURFACE_OPAQUE, scene, 1.0, fog_segment_from_color(transmittance, tint));
	ALBEDO = OUTPUT_IS_SRGB ? compatibility_albedo(fog_srgb_encode_rgb(color)) : color;
}
