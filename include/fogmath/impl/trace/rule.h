/* The quadrature rule: Clenshaw-Curtis on nine points of [0, 1].
 *
 * Node j is (1 - cos(j pi / 8)) / 2. Row i of the weights integrates, from 0 to node i + 1, the
 * polynomial through the nine values, so the last row is the ordinary rule and the others give the
 * optical depth at each node. Both ends are nodes, so a kink cannot hide beside one. */
#ifndef FOGMATH_TRACE_RULE_H
#define FOGMATH_TRACE_RULE_H

#include "space.h"

enum { FOG_IMPL_NODES = 9, FOG_IMPL_LAST_NODE = FOG_IMPL_NODES - 1 };

static const double fog_impl_panel_nodes[FOG_IMPL_NODES] = {
    0.0, 0.038060233744356624, 0.14644660940672624, 0.30865828381745514,
    0.5, 0.6913417161825449,   0.8535533905932737,  0.9619397662556434,
    1.0};

static const double fog_impl_panel_weights[FOG_IMPL_NODES - 1][FOG_IMPL_NODES] = {
    {0.015446942589330503, 0.024571482764589172, -0.002729203169311755, 0.001203271784752582,
     -0.0007254858795644506, 0.0005193332763892972, -0.0004185218469369923, 0.00037047163577776343,
     -0.000178057410669497},
    {0.0011622746778311606, 0.09050749806710165, 0.0617039298990437, -0.010149503593034591,
     0.005254185970661199, -0.003544809102155124, 0.002778364800164739, -0.0024276059907176544,
     0.0011622746778311606},
    {0.013299339017321785, 0.061002579087781575, 0.15851788614537363, 0.08578800973034613,
     -0.014811162089693134, 0.008114110179375614, -0.005838099198918284, 0.004911281928546021,
     -0.002325660982678215},
    {0.003968253968253968, 0.08165433731618763, 0.1287668349401488, 0.19930971175315382,
     0.09841269841269841, -0.018450782392908933, 0.010915704742390881, -0.008545012708178543,
     0.003968253968253968},
    {0.010262168919186151, 0.06819804267946306, 0.14552063888145797, 0.17274481918086929,
     0.21163655891508995, 0.09507091962989876, -0.018835346462833937, 0.0121067455202275,
     -0.005362831080813848},
    {0.0067742332586767755, 0.07553693059872674, 0.13690417488237494, 0.18440373846240002,
     0.19157121085473564, 0.1910084329532795, 0.07797860978349598, -0.017398173459092572,
     0.0067742332586767755},
    {0.008114565347177433, 0.07273885297223132, 0.14010106152947668, 0.18033959608385558,
     0.19755088270496127, 0.17965565757549232, 0.14241174285185143, 0.04853784184341991,
     -0.007510434652822567},
    {0.007936507936507936, 0.07310932460800908, 0.13968253968253969, 0.1808589293602449,
     0.19682539682539682, 0.1808589293602449, 0.13968253968253969, 0.07310932460800908,
     0.007936507936507936},
};

/* The integral from 0 to a node after the first. */
FOG_IMPL_INLINE double fog_impl_panel_integral(const double *values, const size_t node) {
    const double *const w = fog_impl_panel_weights[node - 1];
    return (w[0] * values[0] + w[1] * values[1] + w[2] * values[2]) +
           (w[3] * values[3] + w[4] * values[4] + w[5] * values[5]) +
           (w[6] * values[6] + w[7] * values[7] + w[8] * values[8]);
}

/* How far the polynomial may be from the function: the size of its last two Chebyshev coefficients.
 * One is even and one odd, so a single kink cannot cancel in both. */
static inline double fog_impl_panel_roughness(const double *values) {
    double even = values[4], odd = 0.0, sign = 0.5;
    for (size_t j = 0; j < 4; j++) {
        const double mirrored = values[FOG_IMPL_LAST_NODE - j];
        even += sign * (values[j] + mirrored);
        odd += sign * (values[j] - mirrored) * (1.0 - 2.0 * fog_impl_panel_nodes[j]);
        sign = j % 2 == 0 ? -1.0 : 1.0;
    }
    return 0.125 * fabs(even) + 0.25 * fabs(odd);
}

/* The same where there may be kinks, which between them can leave both of those small by chance. It
 * adds a quarter of the two coefficients before. */
static inline double fog_impl_panel_kinked_roughness(const double *v) {
    const double sixth =
        0.5 * (v[0] + v[8]) - 0.7071067811865476 * (v[1] + v[7] - v[3] - v[5]) - v[4];
    const double fifth = 0.5 * (v[0] - v[8]) - 0.3826834323650898 * (v[1] - v[7]) -
                         0.7071067811865476 * (v[2] - v[6]) + 0.9238795325112867 * (v[3] - v[5]);
    return fog_impl_panel_roughness(v) + 0.0625 * (fabs(sixth) + fabs(fifth));
}

/* The greatest of `sign` times a smooth function: its best node, and twice what the parabola
 * through the three nodes there rises above that. */
static inline double fog_impl_panel_crest(const double *values, const double sign) {
    const double *const x = fog_impl_panel_nodes;
    size_t best = 0;
    for (size_t j = 1; j < FOG_IMPL_NODES; j++) {
        best = sign * values[j] > sign * values[best] ? j : best;
    }
    const size_t j = best == 0 ? 1 : best == FOG_IMPL_LAST_NODE ? best - 1 : best;
    const double before = sign * (values[j] - values[j - 1]) / (x[j] - x[j - 1]);
    const double after = sign * (values[j + 1] - values[j]) / (x[j + 1] - x[j]);
    const double bend = (after - before) / (x[j + 1] - x[j - 1]);
    const double slope = before + bend * (2.0 * x[best] - x[j - 1] - x[j]);
    const bool rises = bend < 0.0 && (best == j || (best == 0) == (slope > 0.0));
    return sign * values[best] + (rises ? -0.5 * slope * (slope / bend) : 0.0);
}

FOG_IMPL_INLINE bool fog_impl_panel_equal(const double *values, const double *others) {
    size_t j = 0;
    while (j < FOG_IMPL_NODES && values[j] == others[j]) {
        j++;
    }
    return j == FOG_IMPL_NODES;
}

FOG_IMPL_INLINE double fog_impl_panel_peak(const double *values) {
    double peak = 0.0;
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        peak = fog_impl_greatest(fabs(values[j]), peak);
    }
    return peak;
}

/* A product can be large between two nodes and small at both, although the nodes follow each of its
 * factors: one is 0 at the first, and another has died away by the second. `envelope` is the
 * product of the factors' greatest values. All that it leaves room for counts while the samples are
 * a spike or all 0, and next to none once a polynomial follows them. */
static inline double fog_impl_panel_hidden(const double *values, const double envelope) {
    const double peak = fog_impl_panel_peak(values),
                 rough = 16.0 * fog_impl_panel_roughness(values);
    const double doubt = rough < peak ? rough / peak : 1.0;
    return fog_impl_greatest(envelope - peak, 0.0) * doubt * doubt;
}

/* A bound on the area that a function may have across zero between two nodes that show no sign of
 * it: twice the bulge of the parabola through each three, less their distance from zero. */
static inline double fog_impl_panel_pocket(const double *values) {
    const double *const x = fog_impl_panel_nodes;
    double area = 0.0;
    for (size_t j = 1; j < FOG_IMPL_LAST_NODE; j++) {
        const double before = x[j] - x[j - 1], after = x[j + 1] - x[j];
        const double bend =
            ((values[j + 1] - values[j]) / after - (values[j] - values[j - 1]) / before) /
            (before + after);
        const double gap = fog_impl_greatest(before, after);
        const double clearance = fog_impl_least(
            fabs(values[j]), fog_impl_least(fabs(values[j - 1]), fabs(values[j + 1])));
        area += gap * fog_impl_greatest(0.5 * fabs(bend) * gap * gap - clearance, 0.0);
    }
    return area;
}

#endif
