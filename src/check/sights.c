#include "check/sights.h"

#include "check/capture.h"
#include "check/engine.h"
#include "check/pixel_ray.h"
#include "check/recording.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SKY = 1000, RAYS = 2000 };

static void shuffle(fit_sight *sights, size_t count, check_random *random) {
    for (size_t i = count; i > 1; i--) {
        const size_t other = check_random_below(random, i);
        const fit_sight last = sights[i - 1];
        sights[i - 1] = sights[other];
        sights[other] = last;
    }
}

static fit_sight sight_at(const check_capture *capture, int32_t x, int32_t row) {
    x = check_clamped(x, capture->clear->width);
    row = check_clamped(row, capture->clear->height);
    const float *clear = image_pixel(capture->clear, x, row);
    const float *seen = image_pixel(capture->fogged, x, row);
    return (fit_sight){check_pixel_ray(capture, &CHECK_NO_MISTAKE, x, row),
                       {{clear[0], clear[1], clear[2]}},
                       {{seen[0], seen[1], seen[2]}},
                       fog_camera_is_sky(&capture->pass.camera,
                                         ((float)x + 0.5f) / (float)capture->clear->width,
                                         ((float)row + 0.5f) / (float)capture->clear->height,
                                         *image_pixel(capture->depth, x, row))};
}

static bool is_finite(const fit_sight *s) {
    return isfinite(s->clear.c[0] + s->clear.c[1] + s->clear.c[2] + s->seen.c[0] + s->seen.c[1] +
                    s->seen.c[2]) &&
           s->ray.ray_length > 0;
}

/* Most of a frame is near, so each half octave of depth gets its share of the first sights, which
 * are those that the search reads. A stride that is prime visits the pixels in a scattered order.
 */
static void take_pixels(const check_capture *capture, bool wants_sky, bool wants_edges,
                        fit_data *data) {
    enum { BANDS = 128, MOST_VISITS = 200000 };
    const uint64_t width = (uint64_t)capture->clear->width,
                   count = width * (uint64_t)capture->clear->height;
    const size_t first = data->count,
                 most = wants_sky ? first + MOST_SKY : FIT_MOST_SIGHTS - MOST_SKY;
    uint32_t taken[BANDS] = {0};
    static const uint32_t quotas[] = {40, 400};
    for (size_t round = 0; round < 2; round++) {
        uint32_t seen[BANDS] = {0};
        const size_t from = data->count;
        for (uint64_t i = 0; i < count && i < MOST_VISITS && data->count < most; i++) {
            const uint64_t index = i * UINT64_C(2654435761) % count;
            const int32_t x = (int32_t)(index % width), row = (int32_t)(index / width);
            const fit_sight sight = sight_at(capture, x, row);
            const size_t band =
                wants_sky ? 0
                          : (size_t)fmax(0, fmin(2 * log2(sight.ray.ray_length) + 48, BANDS - 1));
            if (sight.is_sky == wants_sky && seen[band] < quotas[round] && is_finite(&sight) &&
                (wants_edges || !check_is_on_silhouette(capture, x, row)) &&
                seen[band]++ >= taken[band]) {
                data->sights[data->count++] = sight;
            }
        }
        memcpy(taken, seen, sizeof taken);
        shuffle(data->sights + from, data->count - from, &(check_random){1});
    }
}

static bool gather_frame(const check_request *request, fit_data *data, io_error *error) {
    io_scene scene = *request->scene;
    data->has_open_lens = !scene.given[SCENE_FOVY] && !scene_uses_matrices(&scene);
    data->fovy = scene.fovy = data->has_open_lens ? 60 : scene.fovy;
    scene.given[SCENE_FOVY] |= data->has_open_lens;

    check_frame frame;
    const bool is_read = check_frame_read(&frame, request, &scene, error);
    if (is_read) {
        frame.capture.pass.sky = FOG_SKY_FAR;
        const check_capture *capture = &frame.capture;
        const bool is_coarse =
            frame.fogged.storage == IMAGE_8_BIT || frame.clear.color.storage == IMAGE_8_BIT;
        data->noise = (frame.fogged.is_lossy || frame.clear.color.is_lossy ? 1
                       : is_coarse                                         ? 0.5
                       : frame.fogged.storage == IMAGE_FLOAT               ? 0.03
                                                                           : 0.06) /
                      255;
        data->has_color = true;
        data->is_clipped = frame.fogged.storage >= IMAGE_16_BIT;
        data->keeps_length = scene.depth_encoding == FOG_DEPTH_ENCODING_RADIAL;
        const double ahead[3] = {scene.target[0] - scene.eye[0], scene.target[1] - scene.eye[1],
                                 scene.target[2] - scene.eye[2]};
        data->view_slope = engine_height_along(capture->pass.up, scene.given[SCENE_TARGET]
                                                                     ? scene_narrow(ahead)
                                                                     : (fog_vec3){0, 0, -1}) /
                           (scene.given[SCENE_TARGET] ? sqrt(scene_dot(ahead, ahead)) : 1);
        take_pixels(capture, false, false, data);
        if (data->count < 100) {
            data->count = 0;
            take_pixels(capture, false, true, data);
        }
        data->surface_count = data->count;
        take_pixels(capture, true, false, data);
    }
    check_frame_close(&frame);
    return is_read;
}

typedef struct {
    fit_data *data;
    check_random random;
    uint64_t seen;
    check_probe first;
    bool has_many_fogs;
} reservoir;

static void keep(reservoir *r, fit_sight sight) {
    if (is_finite(&sight) && isfinite(sight.ray.ray_length)) {
        const uint64_t place =
            r->seen < FIT_MOST_SIGHTS ? r->seen : check_random_below(&r->random, r->seen + 1);
        if (place < FIT_MOST_SIGHTS) {
            r->data->sights[place] = sight;
        }
        r->seen++;
    }
}

static void keep_row(void *context, const check_probe *row, double transmittance) {
    reservoir *r = context;
    r->first = r->seen == 0 ? *row : r->first;
    r->has_many_fogs |= row->density != r->first.density || row->falloff != r->first.falloff ||
                        row->base != r->first.base || row->start != r->first.start ||
                        row->end != r->first.end;
    keep(r, (fit_sight){check_probe_ray(row),
                        {{1, 1, 1}},
                        {{transmittance, transmittance, transmittance}},
                        false});
}

/* An answer on black, grey or white. */
static fit_sight sight_of(const check_target *target, const check_probe *probe,
                          const check_answer *answer, int32_t shade) {
    const float clear = shade == 1 ? (float)CHECK_GREY : (float)(shade == 2);
    fit_sight sight = {.ray = check_probe_ray(probe), .clear = {{clear, clear, clear}}};
    for (int c = 0; c < 3; c++) {
        sight.seen.c[c] =
            shade == 1 ? answer->on_grey[c] : answer->light[c] + clear * answer->transmittance[c];
    }
    if (target->setup.engine != NULL) {
        const fog_rgb seen = check_engine_blend(target, probe, (float)answer->transmittance[1],
                                                (fog_rgb){clear, clear, clear});
        sight.seen = (fit_color){{seen.r, seen.g, seen.b}};
    }
    return sight;
}

static check_status ask(const check_target *target, reservoir *r, io_error *error) {
    struct {
        check_probe probes[RAYS];
        check_answer answers[RAYS];
    } *batch = calloc(1, sizeof *batch);
    if (batch == NULL) {
        io_fail(error, "out of memory");
        return CHECK_STATUS_BAD_INPUT;
    }
    for (size_t i = 0; i < RAYS; i++) {
        const check_point point = check_target_draw(target, &r->random);
        batch->probes[i] = check_space_probe(&target->space, &point);
    }
    const check_status status =
        target->subject.evaluate(target->subject.state, batch->probes, RAYS, batch->answers, error);
    for (size_t i = 0; status == CHECK_STATUS_OK && i < RAYS; i++) {
        r->data->has_color =
            target->setup.engine != NULL || batch->answers[i].light_kind != CHECK_LIGHT_NONE;
        for (int32_t shade = r->data->has_color ? 0 : 2; shade < 3; shade++) {
            keep(r, sight_of(target, &batch->probes[i], &batch->answers[i], shade));
        }
    }
    free(batch);
    return status;
}

/* One fog is to be found, so code that reads its settings from the probe is given one, and the rays
 * keep to where a camera would be. */
static void hold_settings(check_space *space) {
    const double metre = space->units_per_metre;
    const double usual[] = {0.02 / metre, 0.1 / metre, 0, 0, 100 * metre};
    for (size_t i = 0; i <= CHECK_AXIS_END; i++) {
        check_axis *axis = &space->axes[i];
        if (!isnan(axis->low) && (!axis->chosen || check_axis_is_swept(*axis))) {
            *axis = (check_axis){axis->name, axis->least, axis->most, usual[i], usual[i], true};
        }
    }
    check_axis *height = &space->axes[CHECK_AXIS_HEIGHT];
    if (!height->chosen && check_axis_is_swept(*height)) {
        const double base =
            isnan(space->axes[CHECK_AXIS_BASE].low) ? 0 : space->axes[CHECK_AXIS_BASE].low;
        height->low = base - 20 * metre;
        height->high = base + 60 * metre;
    }
}

check_status check_gather_sights(const check_request *request, fit_data *data, io_error *error) {
    data->units_per_metre = 1;
    if (request->fogged != NULL) {
        return gather_frame(request, data, error) ? CHECK_STATUS_OK : CHECK_STATUS_BAD_INPUT;
    }
    const check_choice *choice = &request->choices[0];
    io_scene scene = *request->scene;
    if (choice->kind != CHECK_OF_ENGINE) {
        scene.law = FOG_LAW_EXP;
    }
    check_target target;
    reservoir r = {.data = data, .random = {(uint64_t)request->seed}};
    uint64_t left_out = 0;
    check_status status = check_request_open(request, choice, &scene, &target, error);
    target.is_to_be_fitted = true;
    if (status == CHECK_STATUS_OK && choice->kind == CHECK_OF_ENGINE) {
        data->units_per_metre = target.space.units_per_metre;
        engine_setup_look(&target.setup, &scene);
    }
    if (status == CHECK_STATUS_OK && choice->kind != CHECK_OF_SAMPLES) {
        hold_settings(&target.space);
        status = ask(&target, &r, error);
    } else if (status == CHECK_STATUS_OK &&
               !check_recording_stream(&target, choice->name, keep_row, &r, &left_out, error)) {
        status = CHECK_STATUS_BAD_INPUT;
    }
    check_target_close(&target);
    if (status == CHECK_STATUS_OK && r.has_many_fogs) {
        io_fail(error,
                "%s holds many fogs, and one is to be found; emit the samples with --density, "
                "--falloff and --base",
                choice->name);
        return CHECK_STATUS_BAD_INPUT;
    }
    data->count = data->surface_count = r.seen < FIT_MOST_SIGHTS ? r.seen : FIT_MOST_SIGHTS;
    data->noise = 1e-4;
    shuffle(data->sights, data->count, &r.random);
    return status;
}
