/* Moves the first `count` lanes to and from memory at any alignment. A constant count of FOG_LANES
 * is one instruction; a tail goes through a zeroed vector and then the same kernel. */

FOG_INLINE fog_real FOG_FN(load)(const void *from, const size_t count) {
    fog_real x = FOG_LIT(0.0);
    memcpy(&x, from, count * sizeof(float));
    return x;
}

FOG_INLINE void FOG_FN(store)(void *to, const fog_real x, const size_t count) {
    memcpy(to, &x, count * sizeof(float));
}

/* Stores the whole parts of numbers in [0, 256). */
FOG_INLINE void FOG_FN(store_codes)(uint8_t *out, const fog_real x, const size_t count) {
    typedef int32_t whole_numbers __attribute__((vector_size(sizeof(fog_real))));
    const fog_bits codes = (fog_bits) __builtin_convertvector(x, whole_numbers);
    const fog_bits bytes = FOG_FN(pack_bytes)(codes, codes, codes, codes);
    memcpy(out, &bytes, count);
}

/* Lane i is x[index[i]]. */
FOG_INLINE fog_real FOG_FN(spread)(const fog_real x, const uint32_t *index) {
    fog_bits lanes;
    memcpy(&lanes, index, sizeof lanes);
    return FOG_FN(permute)(x, lanes);
}
