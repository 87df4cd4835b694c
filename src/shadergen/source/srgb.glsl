/* The sRGB curve. Input is clamped to [0, 1]. Encode once, last, and not if the target does. */

export fog_srgb_encode;
export fog_srgb_decode;

/* The same for a colour. */
vec3 fog_srgb_encode_rgb(vec3 color) {
    return vec3(fog_impl_srgb_encode(color.x), fog_impl_srgb_encode(color.y),
                fog_impl_srgb_encode(color.z));
}

vec3 fog_srgb_decode_rgb(vec3 color) {
    return vec3(fog_impl_srgb_decode(color.x), fog_impl_srgb_decode(color.y),
                fog_impl_srgb_decode(color.z));
}
