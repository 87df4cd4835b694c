// The WGSL harness of probe.c.
@group(0) @binding(1) var<storage, read> words: array<i32>;
@group(0) @binding(2) var<storage, read_write> results: array<f32>;
@group(0) @binding(3) var depths: texture_3d<f32>;
@group(0) @binding(4) var lights: texture_3d<f32>;
var<private> first_word: i32;

fn load_int(at: i32) -> i32 { return words[first_word + at]; }
fn load_float(at: i32) -> f32 { return bitcast<f32>(load_int(at)); }
fn load_vec3(at: i32) -> vec3f { return vec3f(load_float(at), load_float(at + 1), load_float(at + 2)); }
fn load_vec4(at: i32) -> vec4f { return vec4f(load_vec3(at), load_float(at + 3)); }

fn as_number(holds: bool) -> f32 { return f32(holds); }

// structs

fn probe(which: i32) -> f32 {
    // body
    return 0.0;
}

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) place: vec3u, @builtin(num_workgroups) extent: vec3u) {
    first_word = i32(place.y * (arrayLength(&words) / extent.y));
    results[place.y * extent.x + place.x] = probe(i32(place.x));
}
