#include "Engine/Common.hlsl"

cbuffer Fog : register(b0) {
    half4 fogColor;
    float fogDensity;
}
Texture2D scene : register(t0);

float4 frag(float4 pixel : SV_Position) : SV_Target {
    const float3 lit = scene.Load(int3(pixel.xy, 0)).rgb;
    return float4(lerp(fogColor.rgb, lit, exp(-fogDensity * pixel.w)), 1);
}
