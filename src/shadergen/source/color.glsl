/* C encodes a channel at a time, and a shader has the whole colour in hand. */

vec3 fog_srgb_encode_rgb(vec3 color) {
    return vec3(fog_srgb_encode(color.r), fog_srgb_encode(color.g), fog_srgb_encode(color.b));
}

vec3 fog_srgb_decode_rgb(vec3 color) {
    return vec3(fog_srgb_decode(color.r), fog_srgb_decode(color.g), fog_srgb_decode(color.b));
}

/* fog_srgb_encode_rgb for an 8-bit target, without banding. `noise` is from fog_dither_noise. */
vec3 fog_srgb_encode_dithered_rgb(vec3 color, float noise) {
    return floor(vec3(FOG_FN(srgb8_dithered)(color.r, noise),
                      FOG_FN(srgb8_dithered)(color.g, noise),
                      FOG_FN(srgb8_dithered)(color.b, noise))) /
           255.0;
}
