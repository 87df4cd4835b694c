// What is offered to WGSL. A member with a value takes it wherever its struct is an input.
struct fog_probe {
    density: f32 = fog_check_density,
    falloff: f32 = fog_check_falloff,
    base: f32 = fog_check_base,
    start: f32 = fog_check_start,
    ray_length: f32 = fog_check_ray_length,
    view_depth: f32 = fog_check_view_depth,
    eye: vec3f = fog_check_eye,
    direction: vec3f = fog_check_direction,
    end: f32 = fog_check_end,
    planet_radius: f32 = fog_check_planet_radius,
}
var<uniform> fog_check_probe: fog_probe;

var<uniform> fog_check_hint_position: vec4f = vec4f(fog_check_screen_uv * fog_check_screen_size,
                                                    fog_check_stored_depth, 1.0 / fog_check_view_depth);
const fog_check_texture_size = vec2u(1024);
