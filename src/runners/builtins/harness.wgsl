diagnostic(off, derivative_uniformity);
// SHADER
@group(0) @binding(0) var fog_check_planes: texture_2d<f32>;
var<private> fog_check_at: vec2i;
fn fog_check_plane(plane: f32) -> vec4f {
    return textureLoad(fog_check_planes, i32(plane > 0.0) * fog_check_at + vec2i(0, 64 * i32(plane)), 0);
}
fn fog_check_unbound(index: f32, value: f32) -> f32 {
    let settings = fog_check_plane(0.0);
    if settings.z < 0.0 || settings.z == index {
        return settings.y * value;
    }
    return value;
}
@vertex fn fog_check_cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(f32(corner & 1u) * 4.0 - 1.0, f32(corner & 2u) * 2.0 - 1.0, 0.0, 1.0);
}
@fragment fn fog_check_answer(@builtin(position) fog_check_fragment: vec4f) -> @location(0) vec4f {
    fog_check_at = vec2i(fog_check_fragment.xy);
// CALL
    return vec4f(fog_check_result, fog_check_plane(0.0).w);
}
