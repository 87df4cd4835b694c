/* Every key of the table, away from its default, in apply and in eval, against a closed form. */
#include "scene/keys.h"
#include "scene/pixel.h"
#include "scene/world.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

typedef struct {
    const char *paths; /* of the keys that it tests, each followed by a space */
    const char *scene;
    double green; /* of the middle pixel, or of the top one for keys of the lens */
    const char *flags;
} key_case;

/* The pixel behind fog of an optical depth and a colour. */
static double seen(double optical_depth, double color) {
    return color + (0.5 - color) * exp(-optical_depth);
}

static double white(double optical_depth) {
    return seen(optical_depth, 1);
}

static double phase(double g, double cosine) {
    return (1 - g * g) / (4 * M_PI * pow(1 + g * g - 2 * g * cosine, 1.5));
}

static double smooth(double t) {
    return t * t * (3 - 2 * t);
}

#define FOG(keys) "{'density': 0.1, " keys "}"
#define MIST(keys) FOG("'falloff': 0.5, " keys)
#define LAYER(keys) "{'layer': {'density': 0.1, " keys "}}"
#define SUN "'color': '#000000', 'sun': {'direction': [0, 3, -4], 'irradiance': 9}"
#define SUNLIT(keys) "{'shadows': false, " SUN ", " keys "}"
#define VOLUME(keys) "{'volumes': [{'shape': 'box', 'position': [0, -0.5, -5], " keys "}]}"
#define GODOT(keys) VOLUME("'fog_material': {" keys "}")
/* A sheet of optical depth 1, under a lamp that is 5 away. */
#define LAMP(keys)                                                                                 \
    "{'color': '#000000', 'lights': [{'position': [0, 3, -9], 'intensity': 200, " keys "}], "      \
    "'volumes': [{'shape': 'box', 'position': [0, 0, -5], 'size': [1, 1, 1e-5], 'density': 1e5}]}"
/* The ray runs along the texture's x, through row 1 of slice 6 if there are 2 x 2 x 8 texels. */
#define TILED(keys)                                                                                \
    "{'volumes': [{'shape': 'box', 'position': [-2.5, -0.5, -5], 'rotation': [0, 90, 0], "         \
    "'size': [2, 2, 8], " keys "}]}"
#define TILES "'density_texture': {'file': 'tiles.exr', 'slices': [4, 2], 'channel': 'G'}"
/* Here it is at v = 0.75. */
#define ROWS(keys) "'density_texture': {'size': [1, 2, 1], 'values': [0.1, 0.5], " keys "}"
#define MOVED ROWS("'repeat': true, 'scale': [1, 2, 1], 'offset': [0, -0.3125, 0]")
#define TEXTURE_KEYS(in, a, b, c)                                                                  \
    in "density_texture." a " " in "density_texture." b " " in "density_texture." c " "
#define LENS "'projection': [3,0,0,0, 0,2,0,0, 0,0,-1.25,-1, 0,0,-4.5,0]"

static size_t list_cases(key_case *list) {
    const double lit = 8 / (4 * M_PI), third = sqrt(10) / 3;
    const double rising = third * 0.6 * -expm1(-5.0 / 3), falling = third * 0.6 * expm1(5.0 / 3);
    const double edge = (0.8 - cos(M_PI / 3)) / (cos(M_PI / 18) - cos(M_PI / 3));
    const key_case cases[] = {
        {"extinction ", FOG("'extinction': [1, 2, 3]"), white(2), ""},
        {"albedo ", FOG("'albedo': [0.1, 0.2, 0.3]"), seen(1, 0.2), ""},
        {"anisotropy shadows sun sun.direction sun.irradiance ",
         SUNLIT("'density': 0.1, 'anisotropy': 0.3"), seen(1, 9 * phase(0.3, 0.8)), ""},
        {"sun.color ", FOG("'shadows': false, 'sun': {'direction': [0, 1, 0], 'color': [1, 2, 3]}"),
         seen(1, 1 + 2 * phase(0, 0)), ""},
        {"volume_shadows ",
         MIST("'shadows': false, 'volume_shadows': true, " SUN
              ", 'volumes': [{'shape': 'box', 'position': [0, 5, 0], 'size': [99, 0.6, 99]}]"),
         seen(1, 9 * phase(0, 0) * exp(-1)), ""},
        {"lights lights.position lights.intensity lights.color ", LAMP("'color': [1, 2, 3]"),
         seen(1, 2 * lit), ""},
        {"lights.radius ", LAMP("'radius': 5"), seen(1, lit / 2), ""},
        {"lights.direction lights.angle lights.inner_angle ",
         LAMP("'direction': [0, 0, 2], 'angle': 60, 'inner_angle': 10"),
         seen(1, lit * smooth(edge)), ""},
        {"volumes volumes.shape volumes.position volumes.density ",
         "{'volumes': [{'shape': 'ellipsoid', 'position': [0.6, 0, -5], 'density': 0.5}]}",
         white(0.8), ""},
        {"volumes.visible ", VOLUME("'visible': false"), 0.5, ""},
        {"volumes.size volumes.rotation ", VOLUME("'size': [0.5, 2, 3], 'rotation': [0, 90, 0]"),
         white(0.5), ""},
        {"volumes.transform ",
         "{'volumes': [{'shape': 'box', 'transform': [1,0,0,0, 0,1,0,0, 0,0,3,0, 0,0,-12.5,1]}]}",
         white(0.5), ""},
        {"volumes.extinction volumes.albedo volumes.emission ",
         VOLUME("'extinction': [1, 0.5, 2], 'albedo': [0, 0.3, 1], 'emission': [1, 2, 3]"),
         seen(1, 2.3), ""},
        {"volumes.profile volumes.falloff volumes.base ",
         VOLUME("'profile': 'ramp', 'falloff': 0.2, 'base': 2"), white(0.6), ""},
        {"volumes.soft_edge ", VOLUME("'soft_edge': 0.4"), white(1.6), ""},
        {"volumes.edge_fade ", VOLUME("'edge_fade': 2"), white(1.0 / 3), ""},
        {"volumes.density_texture " TEXTURE_KEYS("volumes.", "file", "slices", "channel"),
         TILED(TILES), white(1.14), ""},
        {TEXTURE_KEYS("volumes.", "repeat", "scale",
                      "offset") "volumes.density_texture.values volumes.density_texture.size ",
         VOLUME(MOVED), white(0.3), ""},
        {"volumes.fog_material volumes.fog_material.density volumes.fog_material.albedo "
         "volumes.fog_material.emission "
         "volumes.fog_material.height_falloff volumes.fog_material.edge_fade ",
         GODOT("'density': 3, 'albedo': [0, 0.3, 1], 'emission': [1, 2, 3], 'height_falloff': 4, "
               "'edge_fade': 2"),
         seen(0.25, 2.3), ""},
        {"volumes.fog_material.density_texture " TEXTURE_KEYS("volumes.fog_material.", "file",
                                                              "slices", "channel"),
         TILED("'fog_material': {'edge_fade': 0, " TILES "}"), white(1.14), ""},
        {TEXTURE_KEYS("volumes.fog_material.", "repeat", "scale",
                      "offset") "volumes.fog_material.density_texture.values "
                                "volumes.fog_material.density_texture.size ",
         GODOT("'edge_fade': 0, " MOVED), white(0.3), ""},
        {"density falloff base profile ", MIST("'base': 1, 'profile': 'ramp'"), white(0.5), ""},
        {"layer layer.density layer.falloff layer.base layer.profile ",
         LAYER("'falloff': 0.25, 'base': 1, 'profile': 'ramp'"), white(0.25), ""},
        {"layer.extinction layer.albedo layer.emission ",
         LAYER("'extinction': [1, 0.5, 2], 'albedo': [0, 0.3, 1], 'emission': [1, 2, 3]"),
         seen(0.5, 2.3), ""},
        {"layer.color ", LAYER("'color': [0.1, 0.2, 0.3]"), seen(1, 0.2), ""},
        {"layer.phase ", SUNLIT("'layer': {'density': 0.1, 'phase': 'rayleigh'}"),
         seen(1, 9 * 3 * 1.64 / (16 * M_PI)), ""},
        {"layer.anisotropy ",
         SUNLIT("'density': 0.05, 'layer': {'density': 0.05, 'anisotropy': 0.4}"),
         seen(1, 4.5 * (phase(0, 0) + phase(0.4, 0.8))), ""},
        {"law start end ", "{'law': 'linear', 'start': 5, 'end': 25}", white(-log(0.75)), ""},
        {"max-opacity ", FOG("'max-opacity': 0.25"), white(-log(0.75)), ""},
        /* From the centre, a ramp that thins over the whole radius. */
        {"planet-radius ",
         FOG("'planet-radius': 20, 'profile': 'ramp', 'falloff': 0.05, 'eye': [0, -20, -1], "
             "'target': [0, -20, -2]"),
         white(0.7), ""},
        {"color ", FOG("'color': '#003300'"), seen(1, pow(0.255 / 1.055, 2.4)), ""},
        {"color-linear ", FOG("'color-linear': [1, 2, 3]"), seen(1, 2), ""},
        {"distance target ", FOG("'distance': 'horizontal', 'target': [0, 4, -3]"), white(0.6), ""},
        {"sky far ", FOG("'sky': 'far', 'far': 4"), white(0.4 * sqrt(13) / 3), ""},
        {"blend ", "{'law': 'linear', 'end': 20, 'blend': 'srgb'}",
         pow((pow(0.5, 1 / 2.4) + 1) / 2, 2.4), ""},
        {"height slope length ", MIST("'height': 2, 'slope': 0.5, 'length': 4"),
         white(0.4 * exp(-1) * -expm1(-1)), ""},
        {"eye up ", MIST("'eye': [2, 0, 0], 'up': [3, 0, 0]"), white(exp(-1)), ""},
        {"fovy ", MIST("'fovy': 53.13010235415598"), white(rising), ""},
        {"origin ", MIST("'fovy': 53.13010235415598, 'origin': 'bottom-left'"), white(falling), ""},
        {"projection view ", MIST(LENS ", 'view': [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,-2,0,1]"),
         white(rising * exp(-1)), ""},
        {"clip ", MIST(LENS ", 'clip': 'vulkan'"), white(falling), ""},
        {"near depth-encoding depth-scale ",
         FOG("'depth-encoding': 'orthographic', 'depth-scale': 0.05, 'near': 2, 'far': 4"),
         white(0.1 * sqrt(13)), ""},
        {"color-image ", FOG("'color-image': 'sky.pfm'"), seen(1, 0.4), ""},
        {"set ", "{'set': {'fog_density': 0.1}, 'color': '#ffffff'}", white(1), "--engine godot"},
    };
    memcpy(list, cases, sizeof cases);
    return sizeof cases / sizeof cases[0];
}

/* Takes a key such as "volumes.size" out of a scene. */
static void remove_key(json_t *object, const char *path) {
    const size_t length = strcspn(path, ".");
    object = json_is_array(object) ? json_array_get(object, 0) : object;
    if (path[length] == '\0') {
        cr_assert_eq(json_object_del(object, path), 0, "its case lacks %s", path);
    } else {
        remove_key(json_object_getn(object, path, length), path + length + 1);
    }
}

static bool lists(const char *paths, const char *path) {
    const size_t length = strlen(path);
    for (; *paths != '\0'; paths = strchr(paths, ' ') + 1) {
        if (strncmp(paths, path, length) == 0 && paths[length] == ' ') {
            return true;
        }
    }
    return false;
}

static void test_key(const char *path, uint32_t group) {
    key_case cases[64];
    const key_case *const end = cases + list_cases(cases), *found = cases;
    while (found < end && !lists(found->paths, path)) {
        found++;
    }
    cr_assert(found < end, "the key %s has no case", path);
    const bool in_apply = group != SCENE_GROUP_RAY;
    const bool in_eval =
        (group & (SCENE_GROUP_LENS | SCENE_GROUP_DEPTH | SCENE_GROUP_ENGINE)) == 0 &&
        group != SCENE_GROUP_LOOK;
    const int32_t row = strstr(found->scene, "'fovy'") || strstr(found->scene, "'far'") ||
                                strstr(found->scene, "'projection'")
                            ? 0
                            : 1;
    json_t *scene = pixel_scene(found->scene);
    if (strncmp(found->paths, path, strlen(path)) == 0) {
        const pixel applied =
            in_apply ? pixel_applied(scene, found->flags, row) : pixel_evaluated(scene, "");
        const pixel exact = in_eval ? pixel_evaluated(scene, "") : applied;
        cr_expect_lt(fabs(exact.at[1] - found->green), 1e-6, "%s: %.8g, not %.8g", path,
                     exact.at[1], found->green);
        for (size_t c = 0; c < 3; c++) {
            cr_expect_lt(fabs(applied.at[c] - exact.at[c]), 1e-4,
                         "%s: apply gives %.8g, and eval %.8g", path, applied.at[c], exact.at[c]);
        }
    }
    remove_key(scene, path);
    const pixel without =
        in_apply ? pixel_applied(scene, found->flags, row) : pixel_evaluated(scene, "");
    cr_expect(!(fabs(without.at[1] - found->green) < 5e-3), "%s is nothing to its case", path);
    json_decref(scene);
}

static void test_keys(const scene_word *keys, const char *prefix, uint32_t group) {
    for (const scene_word *word = keys; word->name != NULL; word++) {
        char path[128];
        snprintf(path, sizeof path, "%s%s%s", prefix, *prefix != '\0' ? "." : "", word->name);
        /* These change no picture. The next test has them. */
        if (!lists("version volumes.name quadrature_tolerance ", path)) {
            test_key(path, group | word->group);
        }
        if (word->kind->keys != NULL) {
            test_keys(word->kind->keys, path, word->group | group);
        }
    }
}

Test(keys, every_key_does_what_it_says_in_apply_and_in_eval) {
    pixel_write_image("tiles.exr", 8, 4, 0, 0.01f, true);
    pixel_write_image("sky.pfm", 1, 3, 0.1f, 0.1f, true);
    test_keys(scene_words, "", 0);
}

Test(keys, keys_that_change_no_picture_are_read) {
    const char *path =
        scratch_write("a.json", "{\"version\": 1, \"quadrature_tolerance\": 0.01, "
                                "\"volumes\": [{\"shape\": \"box\", \"name\": \"a\"}]}");
    io_scene scene;
    scene_world world;
    io_error error;
    scene_init(&scene);
    cr_assert(scene_read(&scene, path, &error) && scene_world_open(&world, &scene, &error));
    cr_assert_eq(world.scene.tolerance, 0.01f);
    cr_assert_str_eq(((const scene_volume *)scene.volumes.items[0])->name, "a");
    scene_world_close(&world);
    scene_free(&scene);
}

Test(keys, every_texel_of_four_by_two_slices_is_in_its_place) {
    pixel_write_image("tiles.pfm", 12, 4, 0, 1, false);
    const char *path =
        scratch_write("a.json", "{\"volumes\": [{\"shape\": \"box\", \"density_texture\": "
                                "{\"file\": \"tiles.pfm\", \"slices\": [4, 2]}}]}");
    static const uint32_t corners[] = {0, 3, 6, 9, 24, 27, 30, 33};
    io_scene scene;
    io_error error;
    scene_init(&scene);
    cr_assert(scene_read(&scene, path, &error), "%s", error.text);
    const fog_texture texture = ((const scene_volume *)scene.volumes.items[0])->volume.texture;
    cr_assert(texture.width == 3 && texture.height == 2 && texture.depth == 8);
    for (uint32_t i = 0; i < 48; i++) {
        const uint32_t expected = corners[i / 6] + i / 3 % 2 * 12 + i % 3;
        cr_assert_eq(texture.values[i], (float)expected, "texel %u", i);
    }
    scene_free(&scene);
}

static void expect_in_manual(const scene_word *keys, const char *manual) {
    for (const scene_word *word = keys; word->name != NULL; word++) {
        char key[64], flag[64];
        snprintf(key, sizeof key, "`%s`", word->name);
        snprintf(flag, sizeof flag, "`--%s", word->name);
        cr_expect(strstr(manual, key) || (keys == scene_words && strstr(manual, flag)), "%s", key);
        if (word->kind->keys != NULL) {
            expect_in_manual(word->kind->keys, manual);
        }
    }
}

Test(keys, the_manual_names_every_key) {
    expect_in_manual(scene_words, run_ok("cd \"$ROOT/docs\" && cat command.md volumes.md").out);
}
