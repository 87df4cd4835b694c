/* Compiles an engine's formula twice: in float, as the engine runs it, and in long double.
 *
 * An engine's file defines ENGINE_FILE as its own name and includes this header, which includes
 * that file again for each precision. Its `#else` part holds the formula,
 *
 *     static real REAL(formula)(const real *setting, real_ray ray)
 *
 * written with <tgmath.h>, R() around fractional literals, and the helpers of real.h. The row then
 * takes ENGINE_FORMULA_FIELDS, which name both compiled forms and the file's `parameters`. */
#include "engines/laws.h"

#include <tgmath.h>

#define R(literal) ((real)literal##L)
#define real_ray REAL(engine_ray)

#define real float
#define REAL(name) name##_float
#define REAL_IS_PRECISE 0
#include "engines/real.h"
#include ENGINE_FILE // NOLINT(bugprone-suspicious-include)
#undef real
#undef REAL
#undef REAL_IS_PRECISE

#define real long double
#define REAL(name) name##_precise
#define REAL_IS_PRECISE 1
#include "engines/real.h"
#include ENGINE_FILE // NOLINT(bugprone-suspicious-include)
#undef real
#undef REAL
#undef REAL_IS_PRECISE

static float transmittance(const engine_settings *settings, const engine_ray *ray) {
    return run_float(formula_float, settings, ray);
}

static double precise_transmittance(const engine_settings *settings, const engine_ray *ray) {
    return (double)run_precise(formula_precise, settings, ray);
}

#define ENGINE_FORMULA_FIELDS                                                                      \
    .parameters = parameters, .parameter_count = ENGINE_COUNT(parameters),                         \
    .transmittance = transmittance, .precise_transmittance = precise_transmittance

/* What the rows of the shortcuts share. */
#define ENGINE_SHORTCUT_FIELDS                                                                     \
    .source = "a common pattern, not any one engine's code", .units_per_metre = 1, .up_axis = 'Y', \
    .color_name = "color", .initial_color = {1, 1, 1}
