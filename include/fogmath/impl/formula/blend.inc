/* Putting fog over a surface, one colour channel at a time, in linear light. */

/* Opaque fog hides even a surface whose colour has overflowed to infinity. */
FOG_INLINE fog_real FOG_FN(blend_channel)(const fog_real surface, const fog_real transmittance,
                                          const fog_real in_scatter) {
    return fog_select(fog_less(FOG_LIT(0.0), transmittance),
                      fog_mul_add(transmittance, surface, in_scatter), in_scatter);
}
