// The GLSL harness of probe.c, which also runs the Godot file.
uniform highp isampler2D words;
uniform highp sampler3D depths, lights;
out vec4 result;

highp int load_int(int at) { return texelFetch(words, ivec2(at, gl_FragCoord.y), 0).x; }
float load_float(int at) { return intBitsToFloat(load_int(at)); }
vec3 load_vec3(int at) { return vec3(load_float(at), load_float(at + 1), load_float(at + 2)); }
vec4 load_vec4(int at) { return vec4(load_vec3(at), load_float(at + 3)); }

float as_number(bool holds) { return float(holds); }

// structs

float probe(int which) {
    // body
    return 0.0;
}

void main() { result = vec4(probe(int(gl_FragCoord.x))); }
