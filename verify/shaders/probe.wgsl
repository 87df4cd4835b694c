// The WGSL harness of probe.c.
@group(0) @binding(0) var<storage, read> words: array<i32>;
@group(0) @binding(1) var<storage, read_write> results: array<f32>;
var<private> first_word: i32;

fn load_int(at: i32) -> i32 { return words[first_word + at]; }
fn load_float(at: i32) -> f32 { return bitcast<f32>(load_int(at)); }
fn load_vec3(at: i32) -> vec3f { return vec3f(load_float(at), load_float(at + 1), load_float(at + 2)); }
fn load_vec4(at: i32) -> vec4f { return vec4f(load_vec3(at), load_float(at + 3)); }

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
fn as_number(holds: bool) -> f32 { return f32(holds); }

fn probe(which: i32) -> f32 {
    // body
    return 0.0;
}

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) place: vec3u, @builtin(num_workgroups) extent: vec3u) {
    first_word = i32(place.y * (arrayLength(&words) / extent.y));
    results[place.y * extent.x + place.x] = probe(i32(place.x));
}
