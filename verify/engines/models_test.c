/* Each engine's formula against values that were worked out apart from it. */
#include "engines/helpers.h"

#include <criterion/criterion.h>
#include <math.h>

typedef struct {
    const char *engine, *settings;
    engine_ray ray;
    double transmittance;
} known_value;

#define RAY(height, slope, length)                                                                 \
    { height, slope, length, length, 0, INFINITY }
#define VIEW(length, depth, near_plane, far_plane)                                                 \
    { 0, 0, length, depth, near_plane, far_plane }

static void expect_values(const known_value *rows, size_t count) {
    for (const known_value *row = rows; row < rows + count; row++) {
        const engine_setup setup = engine_with(row->engine, row->settings);
        const double model = model_transmittance(&setup, row->ray);
        const double rounded = float_transmittance(&setup, row->ray);
        cr_expect_float_eq(model, row->transmittance, 5e-10, "%s %s: %.11g, not %.11g", row->engine,
                           row->settings, model, row->transmittance);
        cr_expect_float_eq(rounded, row->transmittance, 1e-6, "%s %s in float: %.9g, not %.9g",
                           row->engine, row->settings, rounded, row->transmittance);
    }
}

Test(engines, godot_matches_its_check_values) {
    const known_value rows[] = {
        {"godot", "", RAY(0, 0, 50), 1 - 0.3934693403},
        {"godot", "fog_mode=Depth fog_depth_curve=2", RAY(0, 0, 40), 1 - 0.06721536351},
        {"godot", "fog_density=0 fog_height_density=0.2", RAY(8, -1, 10), 1 - 0.3296799540},
        {"godot", "fog_density=0 fog_height_density=0.2", RAY(-2, 0, 1e-3), 1 - 0.3296799540},
        {"godot", "fog_density=0 fog_height_density=-0.2", RAY(2, 0, 5), 1 - 0.3296799540},
        {"godot", "fog_density=0 fog_height_density=0.00009", RAY(-900, 0, 5), 1},
        {"godot", "fog_height_density=0.2", RAY(-2, 0, 50), 1 - 0.3934693403},
        {"godot", "fog_mode=Depth fog_depth_begin=0 fog_depth_end=0", VIEW(100, 100, 0, 200), 0.5},
    };
    expect_values(rows, ENGINE_COUNT(rows));
}

Test(engines, unreal_and_flax_match_their_check_values) {
    const char *const names[] = {"unreal", "flax"};
    for (size_t i = 0; i < ENGINE_COUNT(names); i++) {
        const known_value rows[] = {
            {names[i], "", RAY(200, 0, 1e5), 0.3927311484},
            {names[i], "", RAY(200, 0.3, 1e5), 0.8015406511},
            {names[i], "StartDistance=20000", RAY(200, 0.3, 1e5), 0.9100020450},
            {names[i], "StartDistance=20000", RAY(200, 0.3, 1e4), 1},
            {names[i], "FogMaxOpacity=0.25", RAY(200, 0, 1e5), 0.75},
            {names[i], "FogCutoffDistance=9e4", RAY(200, 0, 1e5), 1},
        };
        expect_values(rows, ENGINE_COUNT(rows));
    }
    const known_value own[] = {
        {"unreal",
         "FogDensity=0 Location.Z=-500 SecondFogData.FogDensity=0.02 "
         "SecondFogData.FogHeightOffset=500",
         RAY(200, 0.3, 1e5), 0.8015406511},
        {"unreal", "SecondFogData.FogDensity=0.02", RAY(200, 0, 1e5), 0.3927311484 * 0.3927311484},
        {"flax", "FogCutoffDistance=-10", {200, 0, 1e5, 1e5, 0, 1e5}, 1},
        {"flax", "FogCutoffDistance=9e4", {200, 0, 1e5, 8e4, 0, 1e6}, 0.3927311484},
    };
    expect_values(own, ENGINE_COUNT(own));
}

Test(engines, unity_matches_its_check_values) {
    const known_value rows[] = {
        {"hdrp", "", RAY(10, -0.1, 300), exp(-0.6355020202)},
        {"hdrp", "", RAY(10, 0, 5000), exp(-2.267313135)},
        {"unity", "", VIEW(90, 51, 1, 101), exp(-0.505 * 0.505)},
        {"unity", "fogMode=exp platform=opengl", VIEW(90, 51, 1, 101), exp(-0.5)},
        {"unity", "fogMode=exp platform=opengl-reversed", VIEW(2, 1.5, 1, 101), 1},
        {"unity", "fogMode=Linear", VIEW(90, 76, 1, INFINITY), 0.75},
        {"urp", "", VIEW(90, 51, 1, 101), exp(-0.25)},
        {"urp", "fogMode=Exponential", VIEW(90, 51, 1, 101), exp(-0.8325546112 * 0.5)},
    };
    expect_values(rows, ENGINE_COUNT(rows));
}

Test(engines, the_other_engines_match_their_check_values) {
    const known_value rows[] = {
        {"filament", "heightFalloff=0.1 distance=50", RAY(2, 0.3, 100), exp(-1.296614248)},
        {"filament", "maximumOpacity=0.5", RAY(0, 0, 100), 0.5},
        {"filament", "cutOffDistance=99", RAY(0, 0, 100), 1},
        {"filament", "linearFog=true", RAY(1, 0, 10), 1 - (exp(-1) - exp(-2))},
        {"babylon", "", RAY(0, 0, 10), 0.3678796886},
        {"babylon", "material=PBR", RAY(0, 0, 10), 0.1108033223},
        {"babylon", "material=PBR useExactSrgbConversions=true fogMode=linear", RAY(0, 0, 500),
         0.2140411405},
        {"threejs", "density=0.02", VIEW(90, 50, 1, 100), exp(-1)},
        {"threejs", "near=10 far=50", VIEW(90, 20, 1, 100), 0.84375},
        {"threejs", "density=0.01 height=5", VIEW(90, 20, 1, 100), exp(-1)},
        {"bevy", "", VIEW(25, 10, 1, 100), 0.75},
        {"bevy", "density=0.02 color.alpha=0.5", VIEW(50, 10, 1, 100), 0.5 + 0.5 * exp(-1)},
        {"bevy", "falloff=exp2 density=0.04", VIEW(50, 10, 1, 100), exp(-4)},
        {"bevy", "extinction=0.1,0.02,0.3", VIEW(50, 10, 1, 100), exp(-1)},
        {"opengl", "", VIEW(3, 2, 1, 100), exp(-2)},
        {"opengl", "mode=GL_EXP2 GL_FOG_DISTANCE_MODE_NV=radial", VIEW(1.5, 1, 1, 100), exp(-2.25)},
        {"textbook", "start=50", RAY(0, 0.5, 100), exp(-0.4 * (exp(-2.5) - exp(-5)))},
    };
    expect_values(rows, ENGINE_COUNT(rows));
}

Test(engines, references_are_the_exact_integrals) {
    const engine_setup hdrp = engine_with("hdrp", "");
    cr_expect_float_eq(-log(reference_transmittance(&hdrp, ray_on_axis(10, 0, 5000))), 3.139863214,
                       1e-9);
    const engine_setup filament = engine_with("filament", "heightFalloff=0.1 distance=50");
    cr_expect_float_eq(-log(reference_transmittance(&filament, ray_on_axis(2, 0.3, 100))),
                       0.4730710669, 1e-9);
    const engine_setup godot = engine_with("godot", "fog_height_density=0.2");
    cr_expect_float_eq(-log(reference_transmittance(&godot, ray_on_axis(-3, 0.5, 10))),
                       0.1 + 6 * 0.2, 1e-6);
    const engine_setup depth = engine_with("godot", "fog_mode=Depth fog_height_density=0.2");
    cr_expect_float_eq(-log(reference_transmittance(&depth, ray_on_axis(-3, 0, 5))), 1, 1e-6);
}

Test(engines, float_models_fail_where_the_engines_do) {
    const engine_setup textbook = engine_with("textbook", "");
    cr_expect(isnan(float_transmittance(&textbook, ray_on_axis(2, 0, 100))));
    const engine_ray grazing = ray_on_axis(2, 1e-8, 100);
    cr_expect_float_eq(-log(float_transmittance(&textbook, grazing)), 1.952, 1e-3);
    cr_expect_float_eq(-log(model_transmittance(&textbook, grazing)), 1.6374614, 1e-7);

    const engine_setup filament = engine_with("filament", "");
    const engine_ray deep = ray_on_axis(-100, 0.1, 10);
    cr_expect(isnan(float_transmittance(&filament, deep)));
    cr_expect_eq(model_transmittance(&filament, deep), 0);
}

Test(engines, bevy_atmospheric_fog_sets_loss_and_gain_apart) {
    const engine_setup bevy = engine_with("bevy", "extinction=0.1,0.2,0.3 inscattering=0.3,0,0.1");
    const engine_ray ray = ray_on_axis(0, 0, 10);
    const fog_segment fog = engine_segment(bevy.engine, &bevy.settings, &ray, 0.5F);
    cr_expect_float_eq(fog.transmittance.b, exp(-3), 1e-6);
    cr_expect_float_eq(fog.in_scatter.r, 1 - exp(-3), 1e-6);
    cr_expect_eq(fog.in_scatter.g, 0);
}
