/* To add an engine, write NAME.c after the pattern of textbook.c, and name it here. */
#include "engines/table.h"
#include "engines/names.h"

// clang-format off
#define ENGINES(ROW) \
    ROW(godot) ROW(unreal) ROW(flax) ROW(unity) ROW(unity_urp) ROW(unity_hdrp) ROW(filament) \
    ROW(threejs) ROW(babylon) ROW(playcanvas) ROW(bevy) ROW(opengl) \
    ROW(textbook) ROW(planar_depth) ROW(vertex_distance) ROW(endpoint_ramp) ROW(ground_mist) \
    ROW(flat_planet) ROW(schueler) ROW(huestis) ROW(fogmath)
// clang-format on

#define DECLARE(name) extern const engine_model engine_##name;
#define ADDRESS(name) &engine_##name,
ENGINES(DECLARE)
static const engine_model *const engines[] = {ENGINES(ADDRESS)};

size_t engine_count(void) {
    return ENGINE_COUNT(engines);
}

const engine_model *engine_at(size_t index) {
    return engines[index];
}

const engine_model *engine_named(const char *name) {
    for (size_t i = 0; i < engine_count(); i++) {
        if (engine_name_among(name, engines[i]->name) ||
            engine_name_among(name, engines[i]->aliases)) {
            return engines[i];
        }
    }
    return NULL;
}
