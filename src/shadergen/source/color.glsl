/* C encodes a channel at a time, and a shader has the whole colour in hand. */

vec3 fog_srgb_encode_rgb(vec3 color) {
    return vec3(fog_srgb_encode(color.r), fog_srgb_encode(color.g), fog_srgb_encode(color.b));
}

vec3 fog_srgb_decode_rgb(vec3 color) {
    return vec3(fog_srgb_decode(color.r), fog_srgb_decode(color.g), fog_srgb_decode(color.b));
}
