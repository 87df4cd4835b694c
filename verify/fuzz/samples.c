#include "fuzz/support.h"

#include "runners/samples.h"

#include <math.h>

/* A row's answer may be anything, but its question must make sense. */
static void take_row(void *context, const check_probe *probe, const double transmittance) {
    (void)transmittance;
    assert(isfinite(probe->density) && isfinite(probe->falloff) && isfinite(probe->base));
    assert(isfinite(probe->height) && isfinite(probe->slope) && !isnan(probe->ray_length));
    ++*(size_t *)context;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, const size_t size) {
    check_probe flags = {0};
    flags.density = flags.falloff = flags.base = flags.start = flags.end = NAN;
    flags.height = flags.slope = flags.ray_length = flags.view_depth = NAN;
    io_error error = {""};
    size_t rows = 0;
    const char *path = fuzz_file(data, size);
    if (fuzz_outcome(check_samples_read(path, &flags, true, take_row, &rows, &error), &error)) {
        assert(rows > 0);
    }
    return 0;
}
