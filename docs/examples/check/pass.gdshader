shader_type spatial;

uniform vec3 mist_color : source_color = vec3(0.6, 0.7, 0.8);
uniform float mist_density : hint_range(0.0, 1.0) = 0.02;

void fragment() {
    FOG = vec4(mist_color, 1.0 - exp(-mist_density * length(VERTEX)));
}
