// Loads the structs of the whole library, for probe.wgsl.
fn load_mat4(at: i32) -> mat4x4f {
    return mat4x4f(load_vec4(at), load_vec4(at + 4), load_vec4(at + 8), load_vec4(at + 12));
}

fn load_fog_layer(at: i32) -> fog_layer {
    let v = load_vec3(at);
    return fog_layer(v.x, v.y, v.z, load_int(at + 3));
}

fn load_fog_fade(at: i32) -> fog_fade {
    let v = load_vec4(at);
    return fog_fade(v.x, v.y, v.z, v.w, load_int(at + 4));
}

fn load_fog_depth_range(at: i32) -> fog_depth_range {
    return fog_depth_range(load_float(at), load_float(at + 1), load_int(at + 2));
}

fn load_fog_camera(at: i32) -> fog_camera {
    return fog_camera(load_mat4(at), load_mat4(at + 16), load_int(at + 32), load_int(at + 33));
}

fn load_fog_ray(at: i32) -> fog_ray {
    return fog_ray(load_vec3(at), load_vec3(at + 3), load_float(at + 6), load_float(at + 7));
}

fn load_fog_segment(at: i32) -> fog_segment { return fog_segment(load_vec3(at), load_vec3(at + 3)); }
fn as_pixel(u: f32) -> u32 { return u32(u * 8000.0); }
