// The argument of transmittance(), in GLSL and in Godot's language.
struct fog_probe {
    float density = fog_check_density, falloff = fog_check_falloff, base = fog_check_base;
    float start = fog_check_start, ray_length = fog_check_ray_length;
    float view_depth = fog_check_view_depth;
    vec3 eye = fog_check_eye, direction = fog_check_direction;
    float end = fog_check_end, planet_radius = fog_check_planet_radius;
};
uniform fog_probe fog_check_probe;
