// Loads the structs of the whole library, for probe.hlsl.
// The constructor takes rows.
float4x4 load_mat4(int at) {
    return transpose(
        float4x4(load_vec4(at), load_vec4(at + 4), load_vec4(at + 8), load_vec4(at + 12)));
}

fog_layer load_fog_layer(int at) {
    fog_layer layer = {load_float(at), load_float(at + 1), load_float(at + 2), load_int(at + 3)};
    return layer;
}

fog_fade load_fog_fade(int at) {
    float4 v = load_vec4(at);
    fog_fade fade = {v.x, v.y, v.z, v.w, load_int(at + 4)};
    return fade;
}

fog_depth_range load_fog_depth_range(int at) {
    fog_depth_range range = {load_float(at), load_float(at + 1), load_int(at + 2)};
    return range;
}

fog_camera load_fog_camera(int at) {
    fog_camera camera = {load_mat4(at), load_mat4(at + 16), load_int(at + 32), load_int(at + 33)};
    return camera;
}

fog_ray load_fog_ray(int at) {
    fog_ray ray = {load_vec3(at), load_vec3(at + 3), load_float(at + 6), load_float(at + 7)};
    return ray;
}

fog_segment load_fog_segment(int at) {
    fog_segment segment = {load_vec3(at), load_vec3(at + 3)};
    return segment;
}

uint as_pixel(float u) { return (uint)(u * 8000.0); }
