/* Everything that the vector back ends share, so that they give the same bits. Besides the plain
 * primitives of begin.inc, each supplies FOG_KERNEL, FOG_LANES, fog_bits (lanes of uint32_t), and
 *
 *     keep(x)                    x, with its history hidden from the optimiser
 *     permute(x, index)          lane i is x[index[i]]
 *     lookup16(table, index)     lane i is table[index[i] % 16]
 *     stream(to, x)              an aligned store that need not pass through the cache
 *     finish_streams()           orders those stores before later ones
 *     pack_bytes(a, b, c, d)     the low bytes of four vectors' lanes, each below 2^16, in order */

#include "../lanes/two_sum.inc"

#include "../lanes/vector_memory.inc"

#include "../lanes/vector_math.inc"

#include "../lanes/compensated.inc"
#include "../lanes/sphere.inc"

#include "../formula/all.inc"

#include "../dispatch/scene.inc"

#include "../dispatch/fog.inc"

#include "../dispatch/depth.inc"

#include "../dispatch/camera.inc"

#include "../kernel/vector_rays.inc"
#include "../kernel/vector_srgb8.inc"

#include "../kernel/vector_planet.inc"

#include "../kernel/all.inc"
