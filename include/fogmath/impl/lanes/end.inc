/* Closes a back end, so that the next one can begin and the includer sees none of these names. */
#undef FOG_FN
#undef FOG_INLINE
#undef FOG_KERNEL
#undef FOG_LANES
#undef FOG_LARGEST
#undef fog_real
#undef fog_scalar
#undef fog_mask
#undef fog_bits
#undef FOG_LIT
#undef FOG_LIMIT
#undef FOG_INFINITY
#undef FOG_SRGB_KNEE
#undef fog_less
#undef fog_less_equal
#undef fog_and
#undef fog_or
#undef fog_select
#undef fog_min
#undef fog_max
#undef fog_clamp
#undef fog_saturate
#undef fog_abs
#undef fog_sqrt
#undef fog_mul_add
#undef fog_exp
#undef fog_expm1
#undef fog_log1p
#undef fog_pow_5_12
#undef fog_pow_12_5
#undef fog_gap
#undef fog_exp_gap
#undef fog_mix
#undef fog_exp_product
#undef fog_expm1_product

FOG_IMPL_STRICT_END
