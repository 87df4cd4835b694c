// What HLSL's engines commonly declare. A declaration with the semantic NAME takes the value of
// fog_check_hint_NAME.
struct fog_probe {
    float density = fog_check_density, falloff = fog_check_falloff, base = fog_check_base;
    float start = fog_check_start, ray_length = fog_check_ray_length;
    float view_depth = fog_check_view_depth;
    float3 eye = fog_check_eye, direction = fog_check_direction;
    float end = fog_check_end, planet_radius = fog_check_planet_radius;
};
uniform fog_probe fog_check_probe;

uniform float4 fog_check_hint_SV_Position = float4(fog_check_screen_uv * fog_check_screen_size,
                                                   fog_check_stored_depth, fog_check_view_depth);

#define FOG_CHECK_FLOATS(name) \
    typedef float name; typedef float2 name##2; typedef float3 name##3; typedef float4 name##4; \
    typedef float2x2 name##2x2; typedef float3x3 name##3x3; typedef float4x4 name##4x4;
FOG_CHECK_FLOATS(real)
FOG_CHECK_FLOATS(fixed)
#undef FOG_CHECK_FLOATS
