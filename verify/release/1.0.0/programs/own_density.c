/* Integrates a density function of your own with the exact reference. */
#include <fogmath/exact.h>

#include <math.h>
#include <stdio.h>

static double ground_mist(double distance, void *user) {
    const double *slope = user;
    const double height = 2.0 + *slope * distance;
    return height < 5.0 ? 0.02 * exp(-0.1 * height) : 0.0;
}

int main(void) {
    double slope = 0.1, optical_depth;
    const double leaves_mist = 30.0; /* the distance at which the density jumps */
    if (!fog_exact_integrate(&optical_depth, ground_mist, &slope, 0.0, INFINITY, &leaves_mist, 1)) {
        return 1;
    }
    const fog_layer_d layer = {0.02, 0.1, 0.0, FOG_PROFILE_EXPONENTIAL};
    const double closed_form = fog_exact_optical_depth(layer, 2.0, slope, leaves_mist);
    printf("%.12f by quadrature, %.12f in closed form\n", optical_depth, closed_form);
    return fabs(optical_depth - closed_form) < 1e-12 ? 0 : 1;
}
