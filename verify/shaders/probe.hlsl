// The HLSL harness of probe.c.
#define vec3 float3
Texture2D<int> words : register(t0);
Texture3D<float4> depths : register(t1);
Texture3D<float4> lights : register(t2);
static int row;

int load_int(int at) { return words.Load(int3(at, row, 0)); }
float load_float(int at) { return asfloat(load_int(at)); }
float3 load_vec3(int at) { return float3(load_float(at), load_float(at + 1), load_float(at + 2)); }
float4 load_vec4(int at) { return float4(load_vec3(at), load_float(at + 3)); }

float as_number(bool holds) { return holds ? 1.0 : 0.0; }

// structs

float probe(int which) {
    // body
    return 0.0;
}

float4 main(float4 pixel : SV_Position) : SV_Target {
    row = (int)pixel.y;
    return (float4)probe((int)pixel.x);
}
