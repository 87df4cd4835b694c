#if !defined GL_ES && __VERSION__ < 130
#define highp
#define mediump
#define lowp
#endif
uniform highp sampler2D fog_check_planes;
#if __VERSION__ < 130
#define fog_check_out gl_FragColor
#define fog_check_fetch texture2D
#else
out highp vec4 fog_check_out;
#define fog_check_fetch texture
#endif
highp vec4 fog_check_plane(highp float plane) {
    highp vec2 at = plane == 0.0 ? vec2(0.5) : gl_FragCoord.xy + vec2(0.0, 64.0 * plane);
    return fog_check_fetch(fog_check_planes, at / vec2(128.0, 64.0 * 32.0));
}
highp float fog_check_unbound(highp float index, highp float value) {
    highp vec4 settings = fog_check_plane(0.0);
    return settings.z < 0.0 || settings.z == index ? settings.y * value : value;
}
// SHADER
void main() {
// CALL
    // A driver that has cut off a loop cuts off this one too.
    highp float fog_check_steps = 0.0, fog_check_wanted = fog_check_plane(0.0).w;
    while (fog_check_steps < fog_check_wanted) { fog_check_steps += 1.0; }
    fog_check_out = vec4(fog_check_result, fog_check_steps);
}
