#include "accuracy/draw.h"

#include "support/ulp.h"

#include <string.h>

double draw_round(const accuracy_draw *draw, double value) {
    return draw->is_double ? value : (double)(float)value;
}

double draw_bits(accuracy_draw *draw, double low, double high) {
    if (draw->is_double) {
        union {
            double value;
            uint64_t bits;
        } first = {low}, last = {high};
        first.bits += check_random_below(&draw->random, last.bits - first.bits + 1);
        return first.value;
    }
    union {
        float value;
        uint32_t bits;
    } first = {(float)low}, last = {(float)high};
    first.bits += (uint32_t)check_random_below(&draw->random, last.bits - first.bits + 1);
    return first.value;
}

double draw_signed(accuracy_draw *draw, double low, double high) {
    const double sign = check_random_sign(&draw->random);
    return sign * draw_bits(draw, low, high);
}

double draw_near(accuracy_draw *draw, double value) {
    if (draw_chance(draw, 0.4)) {
        const double step = (double)ulp_size(value, draw->is_double);
        return draw_round(draw, draw_round(draw, value) + step * (draw_choice(draw, 9) - 4));
    }
    const double least = draw->is_double ? DBL_EPSILON : FLT_EPSILON;
    return draw_round(draw, value * (1 + draw_signed(draw, least, 0.5)));
}

double draw_uniform(accuracy_draw *draw, double low, double high) {
    return draw_round(draw, check_random_uniform(&draw->random, low, high));
}

bool draw_chance(accuracy_draw *draw, double probability) {
    return check_random_chance(&draw->random, probability);
}

int32_t draw_choice(accuracy_draw *draw, int32_t count) {
    return (int32_t)check_random_below(&draw->random, (uint64_t)count);
}

size_t draw_width(const accuracy_domain *domain) {
    size_t width = 1;
    for (const char *gap = strchr(domain->inputs, ' '); gap != NULL; gap = strchr(gap + 1, ' ')) {
        width++;
    }
    return width;
}

void draw_input(accuracy_draw *draw, const accuracy_domain *domain, double *input) {
    const size_t width = draw_width(domain);
    bool has_nan;
    do {
        domain->draw(draw, input);
        has_nan = false;
        for (size_t i = 0; i < width; i++) {
            input[i] = draw_round(draw, input[i]);
            has_nan = has_nan || isnan(input[i]);
        }
    } while (has_nan || !domain->contains(input));
}
