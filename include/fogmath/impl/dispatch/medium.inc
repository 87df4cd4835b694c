/* Chooses formulas from a material's settings, which are the same in every lane. */

/* `ahead` is 1 - cosine and `behind` 1 + cosine, in which a float keeps a narrow peak. An unknown
 * phase reads as Henyey-Greenstein. */
FOG_INLINE fog_real FOG_FN(phase_of_turns)(const fog_phase phase, const float anisotropy,
                                           const fog_real ahead, const fog_real behind) {
    if (phase == FOG_PHASE_RAYLEIGH) {
        return FOG_FN(rayleigh)(FOG_LIT(1.0) - ahead);
    }
    return FOG_FN(phase_lobe)(FOG_LIT(anisotropy), anisotropy < 0.0f ? behind : ahead);
}

FOG_INLINE fog_real FOG_FN(phase)(const fog_phase phase, const float anisotropy,
                                  const fog_real cosine) {
    const fog_real kept = fog_clamp(cosine, FOG_LIT(-1.0), FOG_LIT(1.0));
    return FOG_FN(phase_of_turns)(phase, anisotropy, FOG_LIT(1.0) - kept, FOG_LIT(1.0) + kept);
}

/* The factor that a volume's soft edge and edge fade put on its density, at an inset. */
FOG_INLINE fog_real FOG_FN(edge_factor)(const float soft_edge, const float edge_fade,
                                        const FOG_FN(triple) half_size, const fog_real inset) {
    const fog_real soft = FOG_FN(soft_edge)(-inset, FOG_LIT(soft_edge));
    if (edge_fade > 0.0f) {
        const fog_real least = fog_min(half_size.x, fog_min(half_size.y, half_size.z));
        return soft * FOG_FN(edge_fade)(inset, least, FOG_LIT(edge_fade));
    }
    return soft;
}
