#include "check/sweep.h"

#include "base/progress.h"

#include <stdlib.h>

/* The search climbs from the worst ray of each of CLIMBERS equal shares of the sweep. Each round
 * tries STEPS neighbours of each, and the steps shrink from round to round. */
enum { BATCH = 4096, CLIMBERS = 16, STEPS = 16, ROUNDS = 40 };

typedef struct {
    check_point point;
    double error;
} climber;

typedef struct {
    const check_target *target;
    check_tally *tally;
    check_error_split *split;
    check_random random;
    climber climbers[CLIMBERS];
    check_point points[BATCH];
    check_probe probes[BATCH];
    check_answer answers[BATCH], precise_answers[BATCH];
    check_truth truths[BATCH];
} sweep;

static check_status ask(sweep *state, size_t count, io_error *error) {
    const check_subject *subject = &state->target->subject;
    for (size_t i = 0; i < count; i++) {
        state->probes[i] = check_space_probe(&state->target->space, &state->points[i]);
    }
    const check_status status =
        subject->evaluate(subject->state, state->probes, count, state->answers, error);
    if (status != CHECK_STATUS_OK || subject->evaluate_precisely == NULL) {
        return status;
    }
    return subject->evaluate_precisely(subject->state, state->probes, count, state->precise_answers,
                                       error);
}

/* Asks about the first `count` points. Point i belongs to climber i % CLIMBERS. */
static check_status run_batch(sweep *state, size_t count, bool is_searched, io_error *error) {
    const check_status status = ask(state, count, error);
    check_tally *tally = state->tally;
    for (size_t i = 0; i < count && status == CHECK_STATUS_OK; i++) {
        state->truths[i] = check_target_truth(state->target, &state->probes[i]);
    }
    if (status == CHECK_STATUS_OK && tally->count == 0) {
        tally->palette = check_palette_of(state->answers, state->truths, count);
    }
    for (size_t i = 0; i < count && status == CHECK_STATUS_OK; i++) {
        const check_probe *probe = &state->probes[i];
        const check_reading reading =
            check_read(&tally->palette, &state->answers[i], &state->truths[i],
                       check_probe_ray(probe), tally->tolerance);
        const check_sample sample = reading.sample;
        check_tally_add(tally, probe, &reading, is_searched);

        climber *owner = &state->climbers[i % CLIMBERS];
        if (isfinite(sample.observed) && reading.error > owner->error) {
            *owner = (climber){state->points[i], reading.error};
        }
        const double precise = state->precise_answers[i].transmittance[0];
        if (state->target->subject.evaluate_precisely != NULL && isfinite(precise)) {
            const double rounding = isfinite(sample.observed) ? fabs(sample.observed - precise) : 0;
            state->split->model = fmax(state->split->model, fabs(precise - sample.exact));
            state->split->rounding = fmax(state->split->rounding, rounding);
        }
    }
    return status;
}

/* Most steps scale a value, since the parameters span orders of magnitude. Some add to it, which
 * lets it leave zero or change sign. */
static double stepped(check_random *random, check_axis axis, double value, double reach) {
    const double step = check_random_sign(random) * check_random_log(random, reach / 30, reach);
    const double moved =
        check_random_chance(random, 0.8)
            ? value * exp(step)
            : value + step * (axis.high - axis.low) * check_random_log(random, 1e-4, 0.3);
    return fmax(axis.low, fmin(moved, axis.high));
}

static check_point neighbour(sweep *state, const climber *from, double reach) {
    if (from->error < 0) {
        return check_target_draw(state->target, &state->random);
    }
    const check_space *space = &state->target->space;
    check_point point = from->point;
    for (size_t i = 0; i < space->axis_count; i++) {
        if (check_axis_is_swept(space->axes[i]) && check_random_chance(&state->random, 0.4)) {
            point.values[i] = stepped(&state->random, space->axes[i], point.values[i], reach);
        }
    }
    return point;
}

/* Asks about some rays again with one input changed at a time. A longer ray keeps its view depth.
 */
static check_status find_inputs(sweep *state, io_error *error) {
    enum { RAYS = 256, EACH = CHECK_INPUT_COUNT + 1 };
    static const size_t axes[] = {CHECK_AXIS_DENSITY, CHECK_AXIS_FALLOFF, CHECK_AXIS_BASE,
                                  CHECK_AXIS_HEIGHT,  CHECK_AXIS_SLOPE,   CHECK_AXIS_LENGTH,
                                  CHECK_AXIS_ANGLE};
    const check_space *space = &state->target->space;
    check_tally *tally = state->tally;
    for (size_t i = 0; i < (size_t)RAYS * EACH; i++) {
        const size_t input = (i + CHECK_INPUT_COUNT) % EACH;
        check_point *point = &state->points[i];
        *point = input == CHECK_INPUT_COUNT ? check_target_draw(state->target, &state->random)
                                            : state->points[i - i % EACH];
        if (input < CHECK_INPUT_COUNT && check_axis_is_swept(space->axes[axes[input]])) {
            point->values[axes[input]] =
                check_target_draw(state->target, &state->random).values[axes[input]];
            tally->inputs_tried |= 1U << input;
        }
        if (input == CHECK_INPUT_LENGTH) {
            const check_point *from = &state->points[i - i % EACH];
            const double depth =
                from->values[CHECK_AXIS_LENGTH] * cos(from->values[CHECK_AXIS_ANGLE] * M_PI / 180);
            point->values[CHECK_AXIS_LENGTH] = check_axis_is_swept(space->axes[CHECK_AXIS_LENGTH])
                                                   ? 1.5 * depth
                                                   : from->values[CHECK_AXIS_LENGTH];
            point->values[CHECK_AXIS_ANGLE] =
                acos(fmin(depth / point->values[CHECK_AXIS_LENGTH], 1)) * 180 / M_PI;
        }
    }
    const check_status status = ask(state, (size_t)RAYS * EACH, error);
    const int32_t channel = tally->palette.channel;
    for (size_t i = 0; status == CHECK_STATUS_OK && i < (size_t)RAYS * EACH; i++) {
        const double change = state->answers[i].transmittance[channel] -
                              state->answers[i - i % EACH].transmittance[channel];
        tally->inputs_read |= (uint32_t)(fabs(change) > 1e-4) << (i + CHECK_INPUT_COUNT) % EACH;
    }
    tally->inputs_read &= tally->inputs_tried;
    return status;
}

static check_status run_all(sweep *state, uint64_t ray_count, io_error *error) {
    const double total = (double)ray_count + ROUNDS * CLIMBERS * STEPS;
    progress meter = progress_start("checking");
    check_status status = CHECK_STATUS_OK;
    for (uint64_t done = 0; done < ray_count && status == CHECK_STATUS_OK; done += BATCH) {
        const size_t count = ray_count - done < BATCH ? (size_t)(ray_count - done) : BATCH;
        for (size_t i = 0; i < count; i++) {
            state->points[i] = check_target_draw(state->target, &state->random);
        }
        status = run_batch(state, count, false, error);
        progress_update(&meter, (double)(done + count) / total);
    }
    const size_t count = (size_t)CLIMBERS * STEPS;
    for (int round = 0; round < ROUNDS && status == CHECK_STATUS_OK; round++) {
        const double reach = 2 * pow(0.005, (double)round / ROUNDS);
        for (size_t i = 0; i < count; i++) {
            state->points[i] = neighbour(state, &state->climbers[i % CLIMBERS], reach);
        }
        status = run_batch(state, count, true, error);
        progress_update(&meter, ((double)ray_count + (round + 1) * (double)count) / total);
    }
    progress_finish(&meter);
    const bool is_wrong =
        status == CHECK_STATUS_OK && state->tally->max_error > state->tally->tolerance;
    return is_wrong ? find_inputs(state, error) : status;
}

check_status check_sweep(const check_target *target, uint64_t ray_count, uint64_t seed,
                         check_tally *tally, check_error_split *split, io_error *error) {
    sweep *state = calloc(1, sizeof *state);
    if (state == NULL) {
        io_fail(error, "out of memory");
        return CHECK_STATUS_BAD_INPUT;
    }
    state->target = target;
    state->tally = tally;
    tally->units_per_metre = target->space.units_per_metre;
    state->split = split;
    state->random.state = seed;
    for (size_t i = 0; i < CLIMBERS; i++) {
        state->climbers[i].error = -1;
    }
    const check_status status = run_all(state, ray_count, error);
    free(state);
    return status;
}
