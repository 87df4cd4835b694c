Texture2D<float4> fog_check_planes;
static int2 fog_check_at;
float4 fog_check_plane(float plane) {
    return fog_check_planes.Load(
        int3(plane == 0.0 ? int2(0, 0) : fog_check_at + int2(0, 64 * int(plane)), 0));
}
float fog_check_unbound(float index, float value) {
    const float4 settings = fog_check_plane(0.0);
    return settings.z < 0.0 || settings.z == index ? settings.y * value : value;
}
// SHADER
float4 main(float4 fog_check_fragment : SV_Position) : SV_Target {
    fog_check_at = int2(fog_check_fragment.xy);
// CALL
    // A driver that has cut off a loop cuts off this one too.
    float fog_check_steps = 0.0, fog_check_wanted = fog_check_plane(0.0).w;
    while (fog_check_steps < fog_check_wanted) { fog_check_steps += 1.0; }
    return float4(fog_check_result, fog_check_steps);
}
