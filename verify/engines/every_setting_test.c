/* Every setting of every engine, at a value that is not its default, through fogmath apply.
 *
 * The frame is grey, with a surface 45 degrees off the axis and a pixel of sky. Each row's value
 * comes from the engine's published formula, written out here apart from its model. */
#include "engines/helpers.h"
#include "engines/list.h"
#include "image/image.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <fogmath/srgb.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { RED, GREEN, BLUE, SKY = 3, VALUES = 9 };

/* The ray to the surface falls from height 8 to -6. The sky is on the axis. */
#define CAMERA "--fovy 53.130102 --eye 0,8,0 --target 0,1,-24 --near 2 --far 200"
static const double grey = 0.25, depth = 50, reach = 50 * M_SQRT2, slope = -0.28 / M_SQRT2;

typedef struct {
    const char *engine, *settings;
    double value;
    int channel;
} known_pixel;

static double in_white(double passed) {
    return grey * passed + 1 - passed;
}

static double in_encoded_white(double passed) {
    return fog_srgb_decode_d(fog_srgb_encode_d(grey) * passed + 1 - passed);
}

static double in_gamma_white(double passed) {
    return fog_srgb_decode_d(pow(pow(fog_srgb_encode_d(grey), 2.2) * passed + 1 - passed, 1 / 2.2));
}

static double smoothstep(double low, double high, double x) {
    const double t = (x - low) / (high - low);
    return t * t * (3 - 2 * t);
}

static double gauss(double x) {
    return exp(-x * x);
}

/* The optical depth of an exponential layer along the ray, from `start` on. */
static double column(double density, double falloff, double base, double start) {
    return density * (exp(-falloff * (8 + slope * start - base)) - exp(-falloff * (-6 - base))) /
           (falloff * slope);
}

/* The same on a planet, by the midpoint rule; and from Schüler's columns at the ray's two ends. */
#define TOY_PLANET "density=0.01 falloff=0.05 base=3 planet_radius=500"

static double on_planet(double density, double falloff, double base, double radius) {
    double sum = 0;
    for (int i = 0; i < 4000; i++) {
        const double t = reach * (i + 0.5) / 4000, r = radius + 8;
        sum += exp(falloff * (radius + base - sqrt(r * r + t * (2 * r * slope + t))));
    }
    return density * sum * reach / 4000;
}

static double schueler_depth(void) {
    double columns[2];
    for (int end = 0; end < 2; end++) {
        const double t = end * reach, r = sqrt(508 * 508 + t * (2 * 508 * slope + t));
        const double level = sqrt(M_PI_2 * 0.05 * r), cosine = -(508 * slope + t) / r;
        columns[end] = 0.2 * exp(0.05 * (503 - r)) * level / ((level - 1) * cosine + 1);
    }
    return columns[1] - columns[0];
}

static double base2(double density, double falloff, double base, double start) {
    return column(density * M_LN2 * M_LN2 / 1000, falloff * M_LN2 / 1000, base, start);
}

/* The same for a layer that is constant below its base, and for a ramp, on a ray that falls. */
static double capped(double density, double falloff, double base, double fall, double length) {
    return density * (-expm1(-falloff * (8 - base)) / falloff / fall + length - (8 - base) / fall);
}

static double ramp(double density, double falloff, double base) {
    return density * falloff * (base + 6) * (base + 6) / 2 / -slope;
}

static void each_row(void (*visit)(const known_pixel *)) {
    const double hdrp_falloff = 1 / (0.144765 * 37);
    const known_pixel rows[] = {
        {"godot", "fog_density=0.02 fog_light_energy=2", 2 - (2 - grey) * exp(-0.02 * reach), RED},
        {"godot", "fog_mode=Depth fog_depth_begin=20 fog_depth_end=150 fog_depth_curve=2",
         in_white(1 - pow(smoothstep(20, 150, reach), 2)), RED},
        {"godot", "fog_height=-2 fog_height_density=0.3", in_white(exp(-0.3 * 4)), RED},
        {"godot", "fog_sky_affect=0.4", in_white(0.6), SKY},
        {"unreal",
         "FogDensity=9 FogHeightFalloff=90 Location.Z=3 StartDistance=12 "
         "SecondFogData.FogDensity=5 "
         "SecondFogData.FogHeightFalloff=40 SecondFogData.FogHeightOffset=-7",
         in_white(exp(-base2(9, 90, 3, 12) - base2(5, 40, -4, 12))), RED},
        {"unreal", "FogDensity=99 FogMaxOpacity=0.3", in_white(0.7), RED},
        {"unreal", "FogDensity=99 FogCutoffDistance=60", grey, RED},
        {"flax", "FogDensity=20 FogHeightFalloff=9 Position.Y=30 StartDistance=12",
         in_white(exp(-base2(20, 9, 30, 12))), RED},
        {"flax", "FogDensity=99 FogMaxOpacity=0.3", in_white(0.7), RED},
        {"flax", "FogDensity=99 FogCutoffDistance=-160", grey, RED},
        {"unity", "fogMode=Linear fogStartDistance=10 fogEndDistance=90 colorSpace=Gamma",
         in_encoded_white((90 - 48 / 0.99) / 80), RED},
        {"unity", "fogDensity=0.02 platform=opengl", in_white(gauss(0.02 * 46.5 / 0.99)), RED},
        {"unity-urp", "fogMode=Linear fogStartDistance=10 fogEndDistance=90", in_white(42.0 / 80),
         RED},
        {"unity-urp", "fogDensity=0.02", in_white(gauss(0.02 * 48)), RED},
        {"unity-hdrp", "meanFreePath=60 baseHeight=3 maximumHeight=40",
         in_white(exp(-capped(1 / 60.0, hdrp_falloff, 3, -slope, reach))), RED},
        {"unity-hdrp", "baseHeight=3 maximumHeight=40 maxFogDistance=300",
         in_white(exp(-capped(1 / 400.0, hdrp_falloff, 3, 0.28, 300))), SKY},
        {"unity-hdrp", "meanFreePath=1 colorMode=SkyColor color=1,0,0", 0.5, RED},
        {"unity-hdrp", "meanFreePath=1 colorMode=ConstantColor", 1, RED},
        {"filament", "density=0.01 height=3 heightFalloff=0.1 distance=12",
         in_white(exp(-column(0.01, 0.1, 3, 0) * (1 - 12 / reach))), RED},
        {"filament", "maximumOpacity=0.3", in_white(0.7), RED},
        {"filament", "cutOffDistance=60", grey, RED},
        {"filament", "linearFog=true heightFalloff=0 density=0.01", in_white(1 - 0.01 * reach),
         RED},
        {"threejs", "density=0.02", in_encoded_white(gauss(0.02 * depth)), RED},
        {"threejs", "near=10 far=120 target=render-target",
         in_white(1 - smoothstep(10, 120, depth)), RED},
        {"threejs", "density=0.02 renderer=WebGPURenderer", in_white(gauss(0.02 * depth)), RED},
        {"threejs", "type=densityFogFactor density=0.02", in_white(gauss(0.02 * depth)), RED},
        {"threejs", "type=rangeFogFactor far=120", in_white(1 - smoothstep(1, 120, depth)), RED},
        {"threejs", "density=1", grey, SKY},
        {"threejs", "type=Fog", in_encoded_white(1 - smoothstep(1, 1000, depth)), RED},
        {"threejs", "height=-2 density=0.004", in_white(gauss(0.004 * depth * 4)), RED},
        {"babylon", "fogMode=FOGMODE_LINEAR fogStart=10 fogEnd=90",
         in_encoded_white((90 - reach) / 80), RED},
        {"babylon", "fogDensity=0.01 material=PBR useExactSrgbConversions=true",
         in_white(fog_srgb_decode_d(exp(-0.01 * reach))), RED},
        {"babylon", "fogDensity=0.01 material=PBR", in_gamma_white(exp(-0.022 * reach)), RED},
        {"babylon", "fogDensity=1", grey, SKY},
        {"playcanvas", "start=10 end=90", in_gamma_white((90 - 48 / 0.99) / 80), RED},
        {"playcanvas", "density=0.02", in_gamma_white(exp(-0.02 * 48 / 0.99)), RED},
        {"playcanvas", "type=FOG_EXP2 density=0.02", in_gamma_white(gauss(0.02 * 48 / 0.99)), RED},
        {"bevy", "start=10 end=90 color.alpha=0.5", in_white(1 - 0.5 * (reach - 10) / 80), RED},
        {"bevy", "falloff=ExponentialSquared density=0.02", in_white(gauss(0.02 * reach)), RED},
        {"bevy", "falloff=Atmospheric extinction.x=0.02 inscattering.x=0.03",
         grey * exp(-0.02 * reach) - expm1(-0.03 * reach), RED},
        {"bevy", "extinction.y=0.03 inscattering.y=0.02",
         grey * exp(-0.03 * reach) - expm1(-0.02 * reach), GREEN},
        {"bevy", "falloff=Atmospheric extinction.z=0.04 inscattering.z=0",
         grey * exp(-0.04 * reach), BLUE},
        {"opengl", "GL_FOG_MODE=GL_LINEAR GL_FOG_START=-10 GL_FOG_END=110", in_encoded_white(0.5),
         RED},
        {"opengl", "GL_FOG_DENSITY=0.02 GL_FOG_DISTANCE_MODE_NV=radial",
         in_encoded_white(exp(-0.02 * reach)), RED},
        {"textbook", "density=0.01 falloff=0.2 base=3 start=12",
         in_white(exp(-column(0.01, 0.2, 3, 12))), RED},
        {"planar-depth", "density=0.03 start=10", in_white(exp(-0.03 * 40)), RED},
        {"planar-depth", "law=linear end=80", in_white(30.0 / 80), RED},
        {"vertex-distance", "density=0.01 size=0", in_white(exp(-0.01 * reach)), RED},
        {"vertex-distance", "law=linear start=10 end=90 size=0", in_white((90 - reach) / 80), RED},
        {"endpoint-ramp", "density=0.01 falloff=0.2 base=-2",
         in_white(1 - 0.2 * 4 * (1 - gauss(0.01 * reach))), RED},
        {"ground-mist", "density=0.01 mist_density=0.03 falloff=0.2 base=-2",
         in_white(gauss(0.01 * reach) * exp(-0.03 * 0.2 * 4 * reach)), RED},
        {"flat-planet", "density=0.01 falloff=0.2 base=3", in_white(exp(-column(0.01, 0.2, 3, 0))),
         RED},
        {"schueler", TOY_PLANET, in_white(exp(-schueler_depth())), RED},
        {"huestis", "density=0.0004 falloff=0.2 base=3 planet_radius=2000",
         in_white(exp(-on_planet(0.0004, 0.2, 3, 2000))), RED},
        {"fogmath", TOY_PLANET, in_white(exp(-on_planet(0.01, 0.05, 3, 500))), RED},
        {"fogmath", "density=0.01 falloff=0.2 base=3 profile=capped",
         in_white(exp(-capped(0.01, 0.2, 3, -slope, reach))), RED},
        {"fogmath",
         "density=0 layer2.density=0.04 layer2.falloff=0.1 layer2.base=2 layer2.profile=ramp "
         "layer3.density=0.01 layer3.falloff=0.2 layer3.base=3 layer3.profile=capped",
         in_white(exp(-ramp(0.04, 0.1, 2) - capped(0.01, 0.2, 3, -slope, reach))), RED},
        {"fogmath", "law=smoothstep start=10 end=120", in_white(1 - smoothstep(10, 120, reach)),
         RED},
        {"fogmath", "max_opacity=0.3", in_white(0.7), RED},
    };
    for (size_t i = 0; i < ENGINE_COUNT(rows); i++) {
        visit(&rows[i]);
    }
}

static void write_frame(void) {
    io_image image;
    io_error error;
    cr_assert(image_create(&image, VALUES / 3, 1, 3, &error));
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < VALUES; i++) {
            image.pixels[i] = (float)(pass == 0 ? grey : i < SKY ? depth : INFINITY);
        }
        cr_assert(image_write(scratch_path(pass == 0 ? "clear.pfm" : "depth.pfm"), &image, &error));
    }
    image_free(&image);
}

static double applied(const char *engine, const char *settings, int channel) {
    run_ok("fogmath apply clear.pfm --depth depth.pfm -o out.pfm --threads 1 " CAMERA
           " --color '#ffffff' --engine %s $(printf -- '--set %%s ' %s)",
           engine, settings);
    io_image image;
    io_error error;
    cr_assert(image_read_color(scratch_path("out.pfm"), NULL, &image, &error), "%s", error.text);
    const double value = image.pixels[channel];
    image_free(&image);
    return value;
}

static void expect_pixel(const known_pixel *row) {
    const double got = applied(row->engine, row->settings, row->channel);
    cr_expect_float_eq(got, row->value, 2e-6, "%s %s: %.8g, not %.8g", row->engine, row->settings,
                       got, row->value);
}

Test(every_setting, gives_the_published_value_through_apply, .init = write_frame) {
    each_row(expect_pixel);
}

static const engine_model *sought_engine;
static size_t sought_index;
static bool is_found;

/* A row holds a setting if putting that back to its default spoils the row's value. */
static void seek(const known_pixel *row) {
    const engine_setup setup = engine_with(row->engine, row->settings);
    if (!is_found && setup.engine == sought_engine && setup.is_set[sought_index]) {
        const engine_parameter *parameter = &sought_engine->parameters[sought_index];
        const number_text initial = engine_value_text(parameter, parameter->initial);
        char settings[512];
        snprintf(settings, sizeof settings, "%s %s=%s", row->settings, parameter->name,
                 initial.text);
        is_found = fabs(applied(row->engine, settings, row->channel) - row->value) > 1e-4;
    }
}

Test(every_setting, has_a_row_that_depends_on_it, .init = write_frame) {
    for (size_t i = 0; i < engine_count(); i++) {
        sought_engine = engine_at(i);
        for (sought_index = 0; sought_index < sought_engine->parameter_count; sought_index++) {
            /* Flat fog ignores its planet, whose radius moves only what it is checked against. */
            is_found = strcmp(sought_engine->name, "flat-planet") == 0 &&
                       strcmp(sought_engine->parameters[sought_index].name, "planet_radius") == 0;
            each_row(seek);
            cr_expect(is_found, "no row depends on %s of %s",
                      sought_engine->parameters[sought_index].name, sought_engine->name);
        }
    }
}

/* On each engine's first row, red typed as 0.5 lies between red 0 and the row's own white. */
static void expect_color(const known_pixel *row) {
    const engine_setup setup = engine_with(row->engine, row->settings);
    const engine_model *engine = setup.engine;
    if (engine == sought_engine) {
        return;
    }
    sought_engine = engine;
    double seen[3] = {0, 0, row->value};
    for (int i = 0; i < 2; i++) {
        char settings[512];
        snprintf(settings, sizeof settings, "%s %s=%g,1,1", row->settings, engine->color_name,
                 0.5 * i);
        seen[i] = applied(row->engine, settings, row->channel);
    }
    const uint32_t traits = engine_traits(engine, &setup.settings);
    const double power = traits & ENGINE_TRAIT_GAMMA_BLEND ? 2.2 : 1;
    const bool is_encoded = traits & (ENGINE_TRAIT_ENCODED_BLEND | ENGINE_TRAIT_GAMMA_BLEND);
    for (int i = 0; i < 3 && is_encoded; i++) {
        seen[i] = pow(fog_srgb_encode_d(seen[i]), power);
    }
    const double share = engine->color_is_srgb && !is_encoded ? 0.2140411 : pow(0.5, power);
    cr_expect_float_eq((seen[1] - seen[0]) / (seen[2] - seen[0]), share, 1e-5, "%s", row->engine);
}

Test(every_setting, of_colour_tints_the_fog_in_the_engines_own_space, .init = write_frame) {
    each_row(expect_color);
}
