/* The post pass with height fog, float to float, on frames that do not fit in the cache. */
#include <pthread.h>
#include <stdlib.h>

#include "base/random.h"
#include "race.h"

typedef struct {
    peer_frame frame;
    fog_pass pass;
} frame_work;

typedef void pass_function(const fog_pass *pass, size_t first_row, size_t row_count);

static fog_image frame_image(const peer_frame *frame, const float *pixels) {
    const size_t width = (size_t)frame->width;
    fog_image image =
        fog_image_interleaved(pixels, FOG_FORMAT_FLOAT, frame->is_planar ? 1 : 4, width);
    for (size_t channel = 1; frame->is_planar && channel < 3; channel++) {
        image.channels[channel] =
            (float *)image.channels[0] + channel * width * (size_t)frame->height;
    }
    return image;
}

/* A camera 12 above a floor, looking a little down at things of random depth. The sky is put at the
 * far plane, which is all that the textbook loop can do. */
static void make_frame(frame_work *work, const int32_t width, const int32_t height,
                       const bool is_planar) {
    const size_t pixel_count = (size_t)width * (size_t)height;
    float *color = race_allocate(4 * pixel_count * sizeof(float));
    float *depth = race_allocate(pixel_count * sizeof(float));
    const fog_depth_range planes = {0.5f, 500.0f, FOG_DEPTH_ENCODING_STANDARD};
    const double pitch = -0.15;
    const double fovy = 1.0;
    const double pixel = 2.0 * tan(fovy / 2.0) / height;
    const double top = 0.5 * pixel * (height - 1);
    const fog_vec3 eye = {0.0f, 12.0f, 0.0f};
    const fog_vec3 target = {0.0f, (float)(12.0 + 1024.0 * sin(pitch)),
                             (float)(-1024.0 * cos(pitch))};
    peer_frame *frame = &work->frame;
    *frame = (peer_frame){
        .width = width,
        .height = height,
        .is_planar = is_planar,
        .color = color,
        .depth = depth,
        .out = race_allocate(4 * pixel_count * sizeof(float)),
        .corner = {(float)(-0.5 * pixel * (width - 1)), (float)(sin(pitch) + top * cos(pitch)),
                   (float)(top * sin(pitch) - cos(pitch))},
        .per_column = {(float)pixel, 0.0f, 0.0f},
        .per_row = {0.0f, (float)(-pixel * cos(pitch)), (float)(-pixel * sin(pitch))},
        .eye_height = eye.y,
        .near_plane = planes.near_plane,
        .far_plane = planes.far_plane,
        .layer = {0.02f, 0.05f, 3.5f, FOG_PROFILE_EXPONENTIAL},
        .fog_color = {0.57f, 0.62f, 0.71f}};

    check_random random = {1};
    for (size_t i = 0; i < pixel_count; i++) {
        const size_t row = i / (size_t)width;
        const double rise = frame->corner.y + (double)row * frame->per_row.y;
        const double thing = check_random_uniform(&random, 2.0, 700.0);
        depth[i] =
            fog_stored_depth(planes, (float)(rise < 0.0 ? fmin(thing, -eye.y / rise) : thing));
    }
    for (size_t i = 0; i < 4 * pixel_count; i++) {
        color[i] = (float)check_random_uniform(&random, 0.0, 1.0);
    }

    fog_pass *pass = &work->pass;
    fog_pass_defaults(pass);
    fog_camera_look_at(&pass->camera, eye, target, pass->up, (float)fovy,
                       (float)width / (float)height, planes, FOG_ORIGIN_TOP_LEFT);
    pass->width = (size_t)width;
    pass->height = (size_t)height;
    pass->input = frame_image(frame, color);
    pass->output = frame_image(frame, frame->out);
    pass->depth = fog_image_interleaved(depth, FOG_FORMAT_FLOAT, 1, pass->width);
    pass->layers = &frame->layer;
    pass->layer_count = 1;
    pass->color = frame->fog_color;
    pass->sky = FOG_SKY_FAR;
}

static void run_pass(const race_contender *self, void *untyped) {
    const frame_work *work = untyped;
    ((pass_function *)self->function)(&work->pass, 0, work->pass.height);
}

static void run_peer(const race_contender *self, void *untyped) {
    const frame_work *work = untyped;
    ((void (*)(const peer_frame *))self->function)(&work->frame);
}

static void *run_lower_half(void *untyped) {
    const fog_pass *pass = untyped;
    fog_backend_best()->pass(pass, pass->height / 2, pass->height);
    return NULL;
}

static void run_two_threads(const race_contender *self, void *untyped) {
    frame_work *work = untyped;
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_lower_half, &work->pass) == 0) {
        ((pass_function *)self->function)(&work->pass, 0, work->pass.height / 2);
        pthread_join(thread, NULL);
    }
}

/* Every seventh pixel, which reaches every row and every lane. */
static race_error judge_frame(const race_contender *contender, const void *untyped) {
    (void)contender;
    const frame_work *work = untyped;
    const peer_frame *frame = &work->frame;
    const size_t width = work->pass.width;
    const size_t pixel_count = width * work->pass.height;
    const float fog[3] = {frame->fog_color.r, frame->fog_color.g, frame->fog_color.b};
    race_error error = {0};
    for (size_t i = 0; i < pixel_count; i += 7) {
        const double t = fog_pass_transmittance(&work->pass, i % width, i / width, frame->depth[i]);
        for (size_t channel = 0; channel < 3; channel++) {
            const size_t at = frame->is_planar ? channel * pixel_count + i : 4 * i + channel;
            race_note_error(&error,
                            frame->out[at] - (t * frame->color[at] + (1.0 - t) * fog[channel]),
                            3 * pixel_count / 7);
        }
    }
    return error;
}

static race_contender pass_contender(const fog_backend *backend) {
    return (race_contender){.name = "fogmath",
                            .lanes = backend->name,
                            .run = run_pass,
                            .function = (void (*)(void))backend->pass,
                            .bound = 1e-6};
}

static void enter_widths(race *event, const race_meeting *meeting, const bool is_4k) {
    for (size_t i = 0; i < meeting->width_count; i++) {
        const peer_set *peers = meeting->widths[i].peers;
        const bool is_vector = i + 1 < meeting->width_count;
        if (is_4k && !is_vector && i > 0) {
            continue;
        }
        const race_contender *ours = race_enter(event, pass_contender(meeting->widths[i].ours));
        race_contender peer = {.name = peers->has_libmvec ? "textbook libmvec" : "textbook expf",
                               .lanes = peers->backend,
                               .run = run_peer,
                               .function = (void (*)(void))peers->textbook_frame,
                               .against = ours,
                               .is_rival = peers->has_libmvec && !is_4k};
        race_enter(event, peer);
        if (is_vector && !is_4k) {
            race_enter(event,
                       (race_contender){.name = "textbook scalar",
                                        .lanes = "portable",
                                        .run = run_peer,
                                        .function = (void (*)(void))peers_portable.textbook_frame,
                                        .against = ours,
                                        .is_rival = true});
        }
        if (is_vector) {
            race_enter(event, (race_contender){.name = "read and write",
                                               .lanes = peers->backend,
                                               .run = run_peer,
                                               .function = (void (*)(void))peers->stream_frame,
                                               .against = ours,
                                               .is_rival = is_4k,
                                               .is_limit = true});
        }
    }
}

static void enter_threads(race *event) {
    race_contender contender = pass_contender(fog_backend_best());
    contender.name = "two threads";
    contender.run = run_two_threads;
    const race_contender *two = race_enter(event, contender);
    contender.name = "one thread";
    contender.run = run_pass;
    contender.against = two;
    race_enter(event, contender);
}

void race_frames(race_meeting *meeting) {
    static const struct {
        const char *name;
        int32_t width, height;
        bool is_planar, uses_threads;
    } frames[] = {
        {"1080p RGBA", 1920, 1080, false, false},     {"1080p planar", 1920, 1080, true, false},
        {"4K RGBA", 3840, 2160, false, false},        {"4K planar", 3840, 2160, true, false},
        {"4K RGBA threads", 3840, 2160, false, true},
    };
    const int32_t shrink = meeting->is_emulated ? 12 : 1;
    for (size_t i = 0; i < sizeof frames / sizeof frames[0]; i++) {
        if (!race_is_wanted(meeting, frames[i].name)) {
            continue;
        }
        frame_work work;
        make_frame(&work, frames[i].width / shrink, frames[i].height / shrink, frames[i].is_planar);
        const size_t pixel_count = work.pass.width * work.pass.height;
        race event = {.name = frames[i].name,
                      .item = "pixel",
                      .error_unit = "linear colour",
                      .item_count = pixel_count,
                      .work = &work,
                      .output = work.frame.out,
                      .output_size = 4 * pixel_count * sizeof(float),
                      .judge = judge_frame,
                      .uses_threads = frames[i].uses_threads};
        if (event.uses_threads) {
            enter_threads(&event);
        } else {
            enter_widths(&event, meeting, frames[i].height > 1080);
        }
        race_run(meeting, &event);
        free(work.pass.input.channels[0]);
        free(work.pass.depth.channels[0]);
        free(work.frame.out);
    }
}
