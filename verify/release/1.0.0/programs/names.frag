#version 330 core
// Every shader function and constant of release 1.0.0. It only has to compile.
#include "fogmath.glsl"

float use_transmittance(float optical_depth) { return fog_transmittance(optical_depth); }
float use_opacity(float optical_depth) { return fog_opacity(optical_depth); }
fog_fade use_fade_exp(float density) { return fog_fade_exp(density); }
fog_fade use_fade_exp2(float density) { return fog_fade_exp2(density); }
fog_fade use_fade_linear(float start, float end) { return fog_fade_linear(start, end); }
fog_fade use_fade_smoothstep(float start, float end) { return fog_fade_smoothstep(start, end); }
float use_fade_transmittance(fog_fade fade, float ray_length) { return fog_fade_transmittance(fade, ray_length); }
float use_fade_opacity(fog_fade fade, float ray_length) { return fog_fade_opacity(fade, ray_length); }
float use_extinction(fog_layer layer, float height) { return fog_extinction(layer, height); }
float use_layers_optical_depth(fog_layer layer, float height, float slope, float start, float ray_length) { return fog_layers_optical_depth(layer, height, slope, start, ray_length); }
float use_layers_transmittance(fog_layer layer, float height, float slope, float start, float ray_length) { return fog_layers_transmittance(layer, height, slope, start, ray_length); }
float use_optical_depth(fog_layer layer, float height, float slope, float ray_length) { return fog_optical_depth(layer, height, slope, ray_length); }
float use_ray_transmittance(fog_layer layer, float height, float slope, float ray_length) { return fog_ray_transmittance(layer, height, slope, ray_length); }
float use_combined_transmittance(fog_fade fade, fog_layer layer, float height, float slope, float ray_length) { return fog_combined_transmittance(fade, layer, height, slope, ray_length); }
float use_view_depth(fog_depth_range range, float stored) { return fog_view_depth(range, stored); }
float use_stored_depth(fog_depth_range range, float view_depth) { return fog_stored_depth(range, view_depth); }
float use_radial_distance(float view_depth, float tan_x, float tan_y) { return fog_radial_distance(view_depth, tan_x, tan_y); }
fog_ray use_camera_ray(fog_camera camera, float u, float v, float stored) { return fog_camera_ray(camera, u, v, stored); }
bool use_camera_is_sky(fog_camera camera, float u, float v, float stored) { return fog_camera_is_sky(camera, u, v, stored); }
float use_ray_distance(fog_ray ray, int measure, vec3 up) { return fog_ray_distance(ray, measure, up); }
fog_ray use_pass_ray(fog_camera camera, int sky_rule, float u, float v, float stored) { return fog_pass_ray(camera, sky_rule, u, v, stored); }
fog_segment use_segment_from_color(float transmittance, vec3 color) { return fog_segment_from_color(transmittance, color); }
fog_segment use_segment_compose(fog_segment front, fog_segment back) { return fog_segment_compose(front, back); }
vec3 use_blend(int surface, vec3 color, float alpha, fog_segment segment) { return fog_blend(surface, color, alpha, segment); }
float use_srgb_encode(float linear_value) { return fog_srgb_encode(linear_value); }
float use_srgb_decode(float encoded) { return fog_srgb_decode(encoded); }
vec3 use_srgb_encode_rgb(vec3 color) { return fog_srgb_encode_rgb(color); }
vec3 use_srgb_decode_rgb(vec3 color) { return fog_srgb_decode_rgb(color); }
float use_shape_signed_distance(int shape, vec3 size, vec3 local) { return fog_shape_signed_distance(shape, size, local); }
vec3 use_shape_uvw(vec3 size, vec3 local) { return fog_shape_uvw(size, local); }
float use_soft_edge(float signed_distance, float width) { return fog_soft_edge(signed_distance, width); }
fog_chord use_shape_chord(int shape, vec3 size, fog_ray ray) { return fog_shape_chord(shape, size, ray); }
float use_henyey_greenstein(float anisotropy, float cosine) { return fog_henyey_greenstein(anisotropy, cosine); }
float use_sun_in_scatter(fog_layer layer, float height, float slope, float ray_length, float sun_slope) { return fog_sun_in_scatter(layer, height, slope, ray_length, sun_slope); }
fog_segment use_march_step(fog_segment so_far, vec3 extinction, vec3 source, float step_length) { return fog_march_step(so_far, extinction, source, step_length); }
fog_fade copy_fade(fog_fade a) { return fog_fade(a.density, a.start, a.end, a.max_opacity, a.law); }
fog_layer copy_layer(fog_layer a) { return fog_layer(a.density, a.falloff, a.base, a.profile); }
fog_depth_range copy_depth_range(fog_depth_range a) { return fog_depth_range(a.near_plane, a.far_plane, a.encoding); }
fog_camera copy_camera(fog_camera a) { return fog_camera(a.inverse_view, a.inverse_projection, a.clip, a.origin); }
fog_ray copy_ray(fog_ray a) { return fog_ray(a.origin, a.direction, a.ray_length, a.view_depth); }
fog_segment copy_segment(fog_segment a) { return fog_segment(a.transmittance, a.in_scatter); }
fog_chord copy_chord(fog_chord a) { return fog_chord(a.enter, a.leave, a.chord_length); }
float is_law_exp[FOG_LAW_EXP == 0 ? 1 : -1];
float is_law_exp2[FOG_LAW_EXP2 == 1 ? 1 : -1];
float is_law_linear[FOG_LAW_LINEAR == 2 ? 1 : -1];
float is_law_smoothstep[FOG_LAW_SMOOTHSTEP == 3 ? 1 : -1];
float is_profile_exponential[FOG_PROFILE_EXPONENTIAL == 0 ? 1 : -1];
float is_profile_capped[FOG_PROFILE_CAPPED == 1 ? 1 : -1];
float is_profile_ramp[FOG_PROFILE_RAMP == 2 ? 1 : -1];
float is_depth_encoding_linear[FOG_DEPTH_ENCODING_LINEAR == 0 ? 1 : -1];
float is_depth_encoding_radial[FOG_DEPTH_ENCODING_RADIAL == 1 ? 1 : -1];
float is_depth_encoding_standard[FOG_DEPTH_ENCODING_STANDARD == 2 ? 1 : -1];
float is_depth_encoding_reversed[FOG_DEPTH_ENCODING_REVERSED == 3 ? 1 : -1];
float is_depth_encoding_ndc[FOG_DEPTH_ENCODING_NDC == 4 ? 1 : -1];
float is_depth_encoding_orthographic[FOG_DEPTH_ENCODING_ORTHOGRAPHIC == 5 ? 1 : -1];
float is_depth_encoding_orthographic_reversed[FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED == 6 ? 1 : -1];
float is_depth_encoding_log[FOG_DEPTH_ENCODING_LOG == 7 ? 1 : -1];
float is_depth_encoding_log_ratio[FOG_DEPTH_ENCODING_LOG_RATIO == 8 ? 1 : -1];
float is_depth_encoding_log_offset[FOG_DEPTH_ENCODING_LOG_OFFSET == 9 ? 1 : -1];
float is_clip_opengl[FOG_CLIP_OPENGL == 0 ? 1 : -1];
float is_clip_direct3d[FOG_CLIP_DIRECT3D == 1 ? 1 : -1];
float is_clip_vulkan[FOG_CLIP_VULKAN == 2 ? 1 : -1];
float is_origin_top_left[FOG_ORIGIN_TOP_LEFT == 0 ? 1 : -1];
float is_origin_bottom_left[FOG_ORIGIN_BOTTOM_LEFT == 1 ? 1 : -1];
float is_distance_radial[FOG_DISTANCE_RADIAL == 0 ? 1 : -1];
float is_distance_planar[FOG_DISTANCE_PLANAR == 1 ? 1 : -1];
float is_distance_horizontal[FOG_DISTANCE_HORIZONTAL == 2 ? 1 : -1];
float is_sky_fog[FOG_SKY_FOG == 0 ? 1 : -1];
float is_sky_clear[FOG_SKY_CLEAR == 1 ? 1 : -1];
float is_sky_far[FOG_SKY_FAR == 2 ? 1 : -1];
float is_surface_opaque[FOG_SURFACE_OPAQUE == 0 ? 1 : -1];
float is_surface_alpha[FOG_SURFACE_ALPHA == 1 ? 1 : -1];
float is_surface_premultiplied[FOG_SURFACE_PREMULTIPLIED == 2 ? 1 : -1];
float is_surface_additive[FOG_SURFACE_ADDITIVE == 3 ? 1 : -1];
float is_shape_box[FOG_SHAPE_BOX == 0 ? 1 : -1];
float is_shape_ellipsoid[FOG_SHAPE_ELLIPSOID == 1 ? 1 : -1];
float is_shape_cylinder[FOG_SHAPE_CYLINDER == 2 ? 1 : -1];
float is_shape_cone[FOG_SHAPE_CONE == 3 ? 1 : -1];
float is_shape_world[FOG_SHAPE_WORLD == 4 ? 1 : -1];

void main() {}
