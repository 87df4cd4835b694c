/* Lobatto's rule on seven points of [0, 1], which is exact to degree 11. Both ends are nodes, so
 * nothing that only rises or only falls can hide from it. */
#ifndef FOGMATH_FORMULA_LOBATTO_H
#define FOGMATH_FORMULA_LOBATTO_H

enum { FOG_IMPL_POINTS = 7, FOG_IMPL_LAST_POINT = 6 };

/* The ends, and the extremes of Legendre's polynomial of degree 6. */
static const float fog_impl_lobatto_nodes[7] = {0.0f,          0.08488805186f, 0.2655756033f, 0.5f,
                                                0.7344243967f, 0.9151119481f,  1.0f};

/* Row i of seven integrates, from 0 to node i + 1, the polynomial through the seven values. The
 * last row is the ordinary rule. */
static const float fog_impl_lobatto_weights[42] = {
    0.03284626433f,   0.05932289403f,    -0.01076859445f,  0.005597591781f, -0.003488929971f,
    0.002217096589f,  -0.0008382704426f, 0.0180022232f,    0.1577011306f,   0.102354812f,
    -0.01847825927f,  0.009577580101f,   -0.005681864566f, 0.002099981113f, 0.0275297619f,
    0.1277882556f,    0.2374856527f,     0.1219047619f,    -0.02161296212f, 0.01062476812f,
    -0.003720238095f, 0.0217095427f,     0.1440948882f,    0.2062951105f,   0.2622877831f,
    0.1135178786f,    -0.01928810696f,   0.005807300608f,  0.02464779425f,  0.1361959271f,
    0.2193616206f,    0.238211932f,      0.2266412851f,    0.07909012965f,  -0.009036740519f,
    0.02380952381f,   0.1384130237f,     0.2158726906f,    0.2438095238f,   0.2158726906f,
    0.1384130237f,    0.02380952381f};

#endif
