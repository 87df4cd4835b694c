/* The exponential profile in the least arithmetic: extinction at the ray's denser end, times the
 * mean of exp(-t) for t from 0 to `decay`. On a nearly level ray 1 - decay / 2 takes over, which
 * never exceeds that mean. The floor on `peak`, the exponent there, leaves a level ray to the sky
 * opaque. */
FOG_INLINE fog_real FOG_FN(lite_transmittance)(const fog_real density, const fog_real falloff,
                                               const fog_real base, const fog_real height,
                                               const fog_real slope, const fog_real ray_length) {
    const fog_real reach = fog_clamp(ray_length, FOG_LIT(0.0), FOG_LIT(1e30));
    const fog_real below = base - height;
    const fog_real rise = slope * reach;
    const fog_real peak = fog_clamp(fog_max(falloff * below, falloff * (below - rise)),
                                    FOG_LIT(-55.0), FOG_LIT(80.0));
    const fog_real decay = fog_abs(falloff * rise);
    const fog_real mean =
        fog_max(FOG_LIT(1.0) - FOG_LIT(0.5) * decay,
                (FOG_LIT(1.0) - fog_plain_exp(-decay)) / fog_max(decay, FOG_LIT(0.01)));
    return fog_plain_exp(-fog_max(density * reach, FOG_LIT(0.0)) * mean * fog_plain_exp(peak));
}
