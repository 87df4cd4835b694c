// Loads the structs of the whole library, for probe.glsl.
mat4 load_mat4(int at) {
    return mat4(load_vec4(at), load_vec4(at + 4), load_vec4(at + 8), load_vec4(at + 12));
}

fog_layer load_fog_layer(int at) {
    vec3 v = load_vec3(at);
    return fog_layer(v.x, v.y, v.z, load_int(at + 3));
}

fog_fade load_fog_fade(int at) {
    vec4 v = load_vec4(at);
    return fog_fade(v.x, v.y, v.z, v.w, load_int(at + 4));
}

fog_depth_range load_fog_depth_range(int at) {
    return fog_depth_range(load_float(at), load_float(at + 1), load_int(at + 2));
}

fog_camera load_fog_camera(int at) {
    return fog_camera(load_mat4(at), load_mat4(at + 16), load_int(at + 32), load_int(at + 33));
}

fog_ray load_fog_ray(int at) {
    return fog_ray(load_vec3(at), load_vec3(at + 3), load_float(at + 6), load_float(at + 7));
}

fog_segment load_fog_segment(int at) { return fog_segment(load_vec3(at), load_vec3(at + 3)); }
highp uint as_pixel(float u) { return uint(u * 8000.0); }
