#include "bake.h"

#include "base/number.h"

#include <fogmath/scene.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    bake_result *result;
    FILE *rows; /* as the items of a constant, or as a comment over a uniform */
    bool as_uniforms;
    char owner[32]; /* such as "layers[0]." */
} table;

static void print_float(FILE *const out, const float value) {
    number_text digits = number_format_float(value);
    char *const plus = strchr(digits.text, '+');
    if (plus) {
        memmove(plus, plus + 1, strlen(plus));
    }
    fprintf(out, "%s%s", digits.text, strpbrk(digits.text, ".e") ? "" : ".0");
}

/* `names` has a word for each of four numbers, or one for the first three and one for the last. */
static void add_row(table *const to, const char *const names, const float x, const float y,
                    const float z, const float w) {
    const float values[] = {x, y, z, w};
    const size_t first = json_array_size(to->result->numbers);
    fprintf(to->rows, to->as_uniforms ? " * %4zu  (" : "{", first / 4);
    for (size_t i = 0; i < 4; i++) {
        json_array_append_new(to->result->numbers, json_real(values[i]));
        print_float(to->rows, values[i]);
        fputs(i < 3 ? ", " : "", to->rows);
    }
    fprintf(to->rows, to->as_uniforms ? ")  %s%s\n" : "}, /* %s%s */\n", to->owner, names);

    const bool has_vector = strchr(names, ' ') == strrchr(names, ' ');
    const char *name = names;
    for (size_t at = 0; *name; name += strspn(name, ", ")) {
        const size_t size = has_vector && at == 0 ? 3 : 1, letters = strcspn(name, ",");
        char key[64];
        snprintf(key, sizeof key, "%s%.*s", to->owner, (int)letters, name);
        json_object_set_new(
            to->result->fields, key,
            json_pack("{s:i, s:i}", "offset", (int)(first + at), "size", (int)size));
        at += size;
        name += letters;
    }
}

static void add_vector(table *const to, const char *const names, const fog_vec3 v, const float w) {
    add_row(to, names, v.x, v.y, v.z, w);
}

static void add_color(table *const to, const char *const names, const fog_rgb c, const float w) {
    add_row(to, names, c.r, c.g, c.b, w);
}

static void add_profile(table *const to, const fog_layer layer) {
    add_row(to, "density, falloff, base, profile", layer.density, layer.falloff, layer.base,
            (float)layer.profile);
}

static void begin_item(table *const to, const char *const list, const size_t index) {
    snprintf(to->owner, sizeof to->owner, "%s[%zu].", list, index);
}

static void add_light(table *const to, const size_t index, const fog_spot_light spot) {
    begin_item(to, "lights", index);
    add_vector(to, "position, radius", spot.light.position, spot.light.radius);
    add_color(to, "intensity, cos_angle", spot.light.intensity, cosf(spot.angle));
    add_vector(to, "direction, cos_inner_angle", spot.direction, cosf(spot.inner_angle));
}

static void add_volume(table *const to, const fog_volume *const volume, const float texture) {
    const fog_impl_frame frame = fog_impl_frame_of(volume);
    add_vector(to, "position, shape", fog_impl_narrow_vector(frame.center), (float)volume->shape);
    add_vector(to, "axis_x, size_x", fog_impl_narrow_vector(frame.rows[0]), volume->size.x);
    add_vector(to, "axis_y, size_y", fog_impl_narrow_vector(frame.rows[1]), volume->size.y);
    add_vector(to, "axis_z, size_z", fog_impl_narrow_vector(frame.rows[2]), volume->size.z);
    add_profile(to, fog_impl_volume_layer(volume));
    add_color(to, "extinction, soft_edge", volume->material.extinction, volume->soft_edge);
    add_color(to, "albedo, edge_fade", volume->material.albedo, volume->edge_fade);
    add_color(to, "emission, texture", volume->material.emission, texture);
}

static size_t texel_count(const fog_texture texture) {
    return texture.values ? (size_t)texture.width * texture.height * texture.depth : 0;
}

static void add_volumes(table *const to, const fog_scene *const scene) {
    size_t textures = 0, texels = 0;
    for (size_t i = 0; i < scene->volume_count; i++) {
        begin_item(to, "volumes", i);
        add_volume(to, &scene->volumes[i],
                   scene->volumes[i].texture.values ? (float)textures++ : -1);
    }
    for (size_t i = 0; i < scene->volume_count; i++) {
        const fog_volume *const volume = &scene->volumes[i];
        const fog_texture texture = volume->texture;
        if (texture.values) {
            begin_item(to, "volumes", i);
            add_row(to, "texture_size, first_texel", (float)texture.width, (float)texture.height,
                    (float)texture.depth, (float)texels);
            add_vector(to, "texture_scale, texture_repeats", volume->texture_scale,
                       volume->texture_repeats);
            add_vector(to, "texture_offset", volume->texture_offset, 0);
            texels += texel_count(texture);
        }
    }
}

static void add_scene(table *const to, const fog_scene *const scene, const fog_fade fade) {
    add_vector(to, "up, start", scene->up, fade.start);
    add_color(to, "color, anisotropy", scene->ambient, scene->anisotropy);
    add_vector(to, "sun.direction, shadows", scene->sun.direction, scene->shadows);
    add_color(to, "sun.irradiance, planet_radius", scene->sun.irradiance,
              fminf(scene->planet_radius, 1e19F));
    add_row(to, "density, end, max_opacity, law", fade.density, fade.end, fade.max_opacity,
            (float)fade.law);
    for (size_t i = 0; i < scene->layer_count; i++) {
        const fog_layer_material material = fog_impl_layer_material(scene, i);
        begin_item(to, "layers", i);
        add_profile(to, scene->layers[i]);
        add_color(to, "extinction, phase", material.extinction, (float)material.phase);
        add_color(to, "albedo, anisotropy", material.albedo, material.anisotropy);
        add_color(to, "emission", material.emission, 0);
    }
    for (size_t i = 0; i < scene->light_count; i++) {
        add_light(to, i, (fog_spot_light){scene->lights[i], {0, -1, 0}, (float)M_PI, (float)M_PI});
    }
    for (size_t i = 0; i < scene->spot_count; i++) {
        add_light(to, scene->light_count + i, scene->spots[i]);
    }
    add_volumes(to, scene);
}

/* What a scene holds. Each of the first three has a bit for each value in use. */
typedef struct {
    uint32_t profiles, phases, shapes;
    size_t lights, textures, texels, steps;
    bool has_profiles, has_edges, has_holes, materials_differ;
} census;

static bool same_color(const fog_rgb a, const fog_rgb b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static bool varies(const fog_layer layer) {
    return layer.falloff != 0 || layer.profile == FOG_PROFILE_RAMP;
}

static census take_census(const fog_scene *const scene) {
    census found = {.lights = scene->light_count + scene->spot_count};
    found.steps = 48 + 16 * (scene->layer_count + found.lights) + 32 * scene->volume_count;
    for (size_t i = 0; i < scene->layer_count; i++) {
        const fog_layer_material a = fog_impl_layer_material(scene, i);
        const fog_layer_material b = fog_impl_layer_material(scene, 0);
        found.profiles |= 1U << scene->layers[i].profile;
        found.has_profiles |= varies(scene->layers[i]);
        found.phases |= 1U << a.phase;
        found.materials_differ |= !same_color(a.extinction, b.extinction) ||
                                  !same_color(a.albedo, b.albedo) || a.phase != b.phase ||
                                  !same_color(a.emission, b.emission) ||
                                  a.anisotropy != b.anisotropy;
    }
    for (size_t i = 0; i < scene->volume_count; i++) {
        const fog_volume *const volume = &scene->volumes[i];
        found.profiles |= 1U << volume->profile;
        found.shapes |= 1U << volume->shape;
        found.has_profiles |= varies(fog_impl_volume_layer(volume));
        found.has_holes |= volume->material.density < 0;
        found.has_edges |= fog_impl_volume_has_edge(volume);
        found.textures += volume->texture.values != NULL;
        found.texels += texel_count(volume->texture);
        found.steps += volume->texture_repeats ? 512 : volume->texture.values ? 128 : 0;
    }
    return found;
}

/* Tells the generator which of some enumerators are never used, and which is the only one. */
static void add_known(char *const known, const char *const kind, const char *const values,
                      const uint32_t used) {
    const char *name = values;
    for (uint32_t bit = 1; *name; bit *= 2) {
        const int letters = (int)strcspn(name, " ");
        if (!(used & bit) || used == bit) {
            sprintf(known + strlen(known), "%sFOG_%s_%.*s ", used == bit ? "" : "!", kind, letters,
                    name);
        }
        name += letters + (name[letters] == ' ');
    }
}

static bool has_sun(const fog_scene *const scene) {
    return !same_color(scene->sun.irradiance, (fog_rgb){0, 0, 0});
}

static bool casts_shadows(const fog_scene *const scene, const census *const found) {
    return scene->volume_shadows && scene->volume_count > 0 &&
           (has_sun(scene) || found->lights > 0);
}

static void print_constants(FILE *const out, const bake_request *const request,
                            const census *const found) {
    const fog_scene *const scene = request->scene;
    const fog_fade fade = request->fade;
    const bool has_planet = isfinite(scene->planet_radius);
    const bool is_layered = scene->volume_count + found->lights == 0 && !has_planet;
    const bool may_differ = request->as_uniforms ? scene->layer_count > 1 : found->materials_differ;
    const bool has_profiles = found->has_profiles || request->as_uniforms;
    const bool has_volume_shadows = casts_shadows(scene, found);
    const bool light_varies = found->lights > 0 || has_volume_shadows || has_planet;
    const bool fog_varies = has_profiles || found->has_edges || found->textures > 0;
    const struct {
        const char *name;
        size_t value;
    } constants[] = {
        {"LAYERS", scene->layer_count},
        {"LIGHTS", found->lights},
        {"VOLUMES", scene->volume_count},
        {"TEXTURES", found->textures},
        {"STEPS",
         found->steps + (has_volume_shadows ? 24 * scene->volume_count * (found->lights + 1) : 0)},
        {"HAS_SUN", has_sun(scene)},
        {"HAS_SHADOWS", (scene->shadows || request->as_uniforms) && scene->layer_count > 0},
        {"HAS_VOLUME_SHADOWS", has_volume_shadows},
        {"HAS_PROFILES", has_profiles},
        {"HAS_ONLY_PIECES", scene->volume_count > 0 && !fog_varies && !light_varies},
        {"HAS_SPOTS", scene->spot_count > 0},
        {"HAS_HOLES", found->has_holes || (request->as_uniforms && scene->volume_count > 0)},
        {"HAS_EDGES", found->has_edges},
        {"HAS_PLANET", has_planet},
        {"HAS_FADE", fade.law != FOG_LAW_EXP || fade.density > 0 || fade.max_opacity < 1},
        {"HAS_CLOSED_FORM", is_layered && request->as_uniforms},
        {"HAS_MARCH", !is_layered || may_differ},
    };
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++) {
        fprintf(out, "inline int FOG_SCENE_%s = %zu%s;\n", constants[i].name, constants[i].value,
                strncmp(constants[i].name, "HAS_", 4) == 0 ? " > 0" : "");
    }
    fprintf(out, "inline float FOG_SCENE_TOLERANCE = %.3e;\n", request->tolerance);
    fprintf(out, "const float fog_texels[%zu] = {", found->texels);
    for (size_t i = 0; i < scene->volume_count; i++) {
        for (size_t j = 0; j < texel_count(scene->volumes[i].texture); j++) {
            print_float(out, scene->volumes[i].texture.values[j]);
            fputc(',', out);
        }
    }
    fputs("};\n", out);
}

static bool fits(const fog_scene *const scene, const census *const found, io_error *const error) {
    if (casts_shadows(scene, found) && found->has_holes) {
        return io_fail(error, "\"volume_shadows\" cannot be baked beside a negative \"density\"");
    }
    if (found->lights > BAKE_MOST_LIGHTS) {
        return io_fail(error, "\"lights\" has %zu, and a shader holds at most %d", found->lights,
                       BAKE_MOST_LIGHTS);
    }
    if (scene->volume_count > BAKE_MOST_VOLUMES) {
        return io_fail(error, "\"volumes\" has %zu, and a shader holds at most %d",
                       scene->volume_count, BAKE_MOST_VOLUMES);
    }
    return found->texels <= BAKE_MOST_TEXELS ||
           io_fail(error,
                   "\"density_texture\" has %zu texels in all, and a shader holds at most %d",
                   found->texels, BAKE_MOST_TEXELS);
}

bool bake_scene(const bake_request *const request, bake_result *const result,
                io_error *const error) {
    *result = (bake_result){.numbers = json_array(), .fields = json_object()};
    const census found = take_census(request->scene);
    if (!fits(request->scene, &found, error)) {
        return false;
    }
    add_known(result->known, "PROFILE", "EXPONENTIAL CAPPED RAMP", found.profiles);
    add_known(result->known, "PHASE", "HENYEY_GREENSTEIN RAYLEIGH", found.phases);
    add_known(result->known, "SHAPE", "BOX ELLIPSOID CYLINDER CONE WORLD", found.shapes);
    add_known(result->known, "LAW", "EXP EXP2 LINEAR SMOOTHSTEP",
              request->as_uniforms ? 15 : 1U << request->fade.law);

    size_t size = 0;
    FILE *const out = open_memstream(&result->source, &size);
    if (!out) {
        return io_fail(error, "there is no memory for the scene");
    }
    print_constants(out, request, &found);
    fputs(request->as_uniforms ? "/* Fill this from the rows below, and change them at will.\n *\n"
                               : "const vec4 fog_numbers[FOG_SCENE_ROWS] = {\n",
          out);
    add_scene(&(table){result, out, request->as_uniforms, ""}, request->scene, request->fade);
    fputs(request->as_uniforms ? " */\nuniform vec4 fog_numbers[FOG_SCENE_ROWS];\n" : "};\n", out);
    fprintf(out, "inline int FOG_SCENE_ROWS = %zu;\n", json_array_size(result->numbers) / 4);
    return fclose(out) == 0 || io_fail(error, "there is no memory for the scene");
}

void bake_free(bake_result *const result) {
    free(result->source);
    json_decref(result->numbers);
    json_decref(result->fields);
}
