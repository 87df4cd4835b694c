/* Why the numbers differ between two engines, in words. */
#include "convert/convert.h"

#include <jansson.h>

#define ADD(notes, id, ...)                                                                        \
    json_array_append_new(notes,                                                                   \
                          json_pack("{s:s, s:o}", "id", id, "text", json_sprintf(__VA_ARGS__)))

static const struct {
    uint32_t trait;
    const char *id, *text;
} trait_notes[] = {
    {ENGINE_TRAIT_BASE_2, "base-2",
     "works in base 2 and divides its settings by 1000: per metre, extinction is 0.0480453 times "
     "FogDensity, and falloff is 0.0693147 times FogHeightFalloff."},
    {ENGINE_TRAIT_PLANAR, "planar-distance",
     "measures view depth, not distance. The values are matched at the centre of the screen, and "
     "its fog is thinner toward the edges."},
    {ENGINE_TRAIT_ENDPOINT_HEIGHT, "endpoint-height",
     "takes height at the end point of the ray. Its height fog ignores the camera's height and the "
     "path, so no integrated fog matches it."},
    {ENGINE_TRAIT_START_RESCALES, "start-not-clipped",
     "scales the whole ray's integral by the share beyond the start distance, so it has too much "
     "fog looking up and too little looking down."},
    {ENGINE_TRAIT_SLOPE_FLOOR, "level-ray",
     "treats slopes under 0.001 as 0.001, so it has too little fog at the horizon."},
    {ENGINE_TRAIT_ENCODED_BLEND, "srgb-blend",
     "blends sRGB-encoded colours. At equal transmittance, bright fog over a dark surface looks "
     "thinner there than in linear light; the values do not make up for that."},
    {ENGINE_TRAIT_GAMMA_BLEND, "gamma-blend",
     "takes the power 2.2 for sRGB, which moves dark colours by a few codes."},
    {ENGINE_TRAIT_CLEAR_SKY, "sky", "leaves its background unfogged."},
    {ENGINE_TRAIT_SKY_COLOR, "sky-color",
     "takes the fog's colour from its sky in this mode; its default colour stands in."},
    {ENGINE_TRAIT_LEVEL_NAN, "nan",
     "gives NaN on level rays, and on every ray at zero falloff; its limit is used there."},
    {ENGINE_TRAIT_PER_CHANNEL, "per-channel",
     "has an extinction and an in-scattering for each colour channel; green's extinction is used."},
};

/* The traits of one side that the other does not share. */
static void explain_side(json_t *notes, const engine_setup *side, const engine_setup *other) {
    const engine_model *engine = side->engine;
    const uint32_t own = engine_setup_traits(side) & ~engine_setup_traits(other);
    for (size_t i = 0; i < ENGINE_COUNT(trait_notes); i++) {
        if (own & trait_notes[i].trait) {
            ADD(notes, trait_notes[i].id, "%s %s",
                engine == engine_named("fogmath") ? "This fog" : engine->title,
                trait_notes[i].text);
        }
    }
    const double scale = engine->medium(&side->settings).density_scale;
    if (scale != 1) {
        ADD(notes, "density-scale",
            "%s renders %.4g times its nominal density in this mode; the values allow for that.",
            engine->title, scale);
    }
}

static const char *unit_of(const engine_model *engine) {
    return engine->units_per_metre == 1 ? "metres" : "centimetres";
}

json_t *engine_explain(const engine_conversion *conversion) {
    json_t *notes = json_array();
    const engine_model *from = conversion->from.engine;
    const engine_model *to = conversion->to.engine;
    for (size_t i = 0; i < to->parameter_count; i++) {
        const engine_parameter *parameter = &to->parameters[i];
        const double value = conversion->to.settings.values[i];
        if ((to->documented & ENGINE_BIT(i)) &&
            (value == parameter->low || value == parameter->high)) {
            ADD(notes, "range", "%s is at the end of its documented range, %g to %g.",
                parameter->name, parameter->low, parameter->high);
        }
    }
    if (from->units_per_metre != to->units_per_metre) {
        ADD(notes, "units", "Units: lengths go from %s to %s.", unit_of(from), unit_of(to));
    }
    if (from->up_axis != to->up_axis) {
        const engine_model *z_up = from->up_axis == 'Z' ? from : to;
        ADD(notes, "up-axis", "Up axis: heights are along +Z in %s, and along +Y in the other.",
            z_up->title);
    }
    explain_side(notes, &conversion->from, &conversion->to);
    explain_side(notes, &conversion->to, &conversion->from);
    if (from->color_is_srgb != to->color_is_srgb) {
        const engine_model *encoded = from->color_is_srgb ? from : to;
        ADD(notes, "color-space", "%s takes its colour in sRGB, and the other in linear light.",
            encoded->title);
    }
    const engine_model *const sides[] = {from, to};
    for (size_t i = 0; i < (from == to ? 1U : 2U); i++) {
        if (sides[i]->caveat != NULL) {
            ADD(notes, "evidence", "%s: %s", sides[i]->title, sides[i]->caveat);
        }
    }
    return notes;
}
