/* What a report says about each mistake. */
#include "fit/hypothesis.h"

enum { RAYS = CHECK_IN_RAYS, FRAMES = CHECK_IN_FRAMES, BOTH = RAYS | FRAMES };
enum {
    ANY = 0,
    HEIGHT = 1 << CHECK_INPUT_HEIGHT,
    SLOPE = 1 << CHECK_INPUT_SLOPE,
    DEPTH = 1 << CHECK_INPUT_VIEW_DEPTH
};

static const char use_length[] = "Use the length of the view-space position, not its z.";
static const char use_base_e[] = "Use exp, or multiply what goes into exp2 by log2(e) = 1.442695.";
static const char clip_ray[] =
    "Move the ray's origin forward by the start distance, and integrate from that height.";
static const char integrate[] =
    "Integrate the density between the two heights, as fog_optical_depth does.";
static const char point_up[] = "Make height grow upward, and check the sign of the ray's up part.";
static const char match_rows[] =
    "Use one image origin throughout: OpenGL's row 0 is at the bottom, and the others' at the top.";
static const char blend_linear[] = "Apply fog in linear light, and encode to sRGB afterward.";

static const char subtract_base[] =
    "Measure height from the base, in the same space as the camera's position.";
static const char normalize[] = "Normalise the ray's direction before taking its up part.";
static const char use_eye[] = "Start the ray at the camera's height in the world, not at the "
                              "origin of a camera-relative space.";
static const char other_law[] =
    "If that is meant, check with that --law; fogmath fit gives all of its settings.";
static const char unproject[] =
    "Unproject with the inverse of the matrix that drew the frame, or correct the camera's flags.";
static const char use_planes[] =
    "Give the shader the camera's own near and far planes, or correct --near and --far.";
static const char keep_depth[] = "Keep depth in 24 bits or a 32-bit float, and sample it in highp.";

const check_mistake check_mistakes[CHECK_FORM_COUNT] = {
    [CHECK_FORM_PLANAR] =
        {"planar-distance", BOTH, DEPTH,
         .cause = "View depth stands in for distance, so fog changes as the camera turns.",
         use_length},
    [CHECK_FORM_PLANAR_TO_SURFACE] = {"planar-distance", BOTH, DEPTH | HEIGHT,
                                      .cause =
                                          "The heights are right, but view depth stands in for "
                                          "distance, so fog changes as the camera turns.",
                                      use_length},
    [CHECK_FORM_RADIAL] = {"planar-distance", BOTH, ANY,
                           .cause =
                               "The fog uses radial distance, which is not what --distance says.",
                           "Check with --distance radial, which is the physical measure."},
    [CHECK_FORM_HORIZONTAL] =
        {"planar-distance", BOTH, SLOPE,
         .cause = "Distance is measured in the ground plane, so steep rays get too "
                  "little fog.",
         "Use the length of the whole offset from the eye."},
    [CHECK_FORM_BASE_2_DEPTH] =
        {"base-2", BOTH, ANY,
         .cause = "Optical depth goes through exp2, so the fog is 0.693 times as "
                  "thick as its settings.",
         use_base_e},
    [CHECK_FORM_BASE_2_FALLOFF] =
        {"base-2", BOTH, HEIGHT,
         .cause = "Height falloff goes through exp2, so the layer is 1.443 times "
                  "as tall as its settings.",
         use_base_e},
    [CHECK_FORM_BASE_2_BOTH] = {"base-2", BOTH, HEIGHT,
                                .cause =
                                    "With exp2 in place of exp, density and falloff are both 0.693 "
                                    "times their settings.",
                                use_base_e},
    [CHECK_FORM_BASE_2_THRICE] =
        {"base-2", BOTH, HEIGHT,
         .cause = "With exp2 in place of every exp, falloff is 0.693 and density "
                  "0.480 times its setting.",
         use_base_e},
    [CHECK_FORM_BASE_2_CONVERTED] =
        {"base-2", BOTH, ANY,
         .cause = "Optical depth is 1.443 times too large, as if converted for "
                  "exp2 and then given to exp.",
         "Multiply by log2(e) only what goes into exp2, and only once."},
    [CHECK_FORM_BASE_2_FOR_SQUARE] =
        {"base-2", BOTH, ANY,
         .cause = "The exp2 law is taken as base 2, but the name means squared.",
         "Use exp(-(density * distance)^2)."},
    [CHECK_FORM_OPACITY] =
        {"depth-as-opacity", BOTH, ANY,
         .cause = "Optical depth itself is the blend weight, so fog closes in too soon.",
         "Blend by 1 - exp(-optical depth)."},
    [CHECK_FORM_START_FROM_EYE] = {"start-not-clipped", BOTH, ANY,
                                   .cause =
                                       "The start distance is taken off the far end of the ray.",
                                   clip_ray},
    [CHECK_FORM_START_RESCALES] = {"start-not-clipped", BOTH, ANY,
                                   .cause =
                                       "The start distance shortens the ray, but density is still "
                                       "averaged from the eye.",
                                   clip_ray},
    [CHECK_FORM_START_SWITCHES] =
        {"start-not-clipped", BOTH, ANY,
         .cause = "At the start distance the fog of the whole ray switches on.", clip_ray},
    [CHECK_FORM_START_IGNORED] = {"start-not-clipped", BOTH, ANY,
                                  .cause = "The start distance is ignored.", clip_ray},
    [CHECK_FORM_LAYERS_IGNORED] =
        {"height-ignored", BOTH, ANY,
         .cause = "The main fog is there, but not the layers beside it.",
         "Add each layer's optical depth to the main fog's, or check without --layer."},
    [CHECK_FORM_AT_SURFACE] = {"endpoint-height", BOTH, HEIGHT,
                               .cause =
                                   "The density at the surface's height is used for the whole ray.",
                               integrate},
    [CHECK_FORM_AT_SURFACE_CAPPED] = {"endpoint-height", BOTH, HEIGHT,
                                      .cause = "The density at the surface's height, capped below "
                                               "the base, is used for the whole ray.",
                                      integrate},
    [CHECK_FORM_AT_SURFACE_SQUARED] =
        {"endpoint-height", BOTH, HEIGHT,
         .cause = "The density at the surface's height goes into a squared "
                  "law for the whole ray.",
         integrate},
    [CHECK_FORM_SURFACE_WEIGHT] = {"endpoint-height", BOTH, HEIGHT,
                                   .cause =
                                       "Distance fog is weighted by the surface's height alone.",
                                   integrate},
    [CHECK_FORM_SURFACE_WEIGHT_SQUARED] = {"endpoint-height", BOTH, HEIGHT,
                                           .cause =
                                               "Squared distance fog is weighted by the surface's "
                                               "height alone.",
                                           integrate},
    [CHECK_FORM_SURFACE_COLUMN] =
        {"endpoint-height", BOTH, HEIGHT,
         .cause = "Height fog depends only on how deep the surface lies, as if "
                  "seen from straight above.",
         integrate},
    [CHECK_FORM_SURFACE_BELOW_BASE] =
        {"endpoint-height", BOTH, HEIGHT,
         .cause = "Uniform fog is joined by a term that depends only on how "
                  "far below the base the surface lies.",
         integrate},
    [CHECK_FORM_AT_CAMERA] = {"endpoint-height", BOTH, HEIGHT,
                              .cause =
                                  "The density at the camera's height is used for the whole ray.",
                              integrate},
    [CHECK_FORM_AT_MIDDLE] = {"endpoint-height", BOTH, HEIGHT,
                              .cause =
                                  "The density half way to the surface is used for the whole ray.",
                              integrate},
    [CHECK_FORM_FLIPPED_SLOPE] = {"flipped-y", BOTH, SLOPE,
                                  .cause = "Rays that look up get the fog of rays that look down.",
                                  point_up},
    [CHECK_FORM_FLIPPED_FALLOFF] = {"flipped-y", BOTH, HEIGHT, .cause = "The fog thickens upward.",
                                    point_up},
    [CHECK_FORM_FLIPPED_WORLD] = {"flipped-y", BOTH, HEIGHT,
                                  .cause = "The height axis points down.", point_up},
    [CHECK_FORM_FLIPPED_RAYS] = {"flipped-y", FRAMES, ANY,
                                 .cause = "Each row is fogged along the ray of its mirror image.",
                                 match_rows},
    [CHECK_FORM_FLIPPED_DEPTH] =
        {"flipped-y", FRAMES, ANY,
         .cause = "The depth image is read upside down, here or by the renderer.", match_rows},
    [CHECK_FORM_FLIPPED_FRAME] = {"flipped-y", FRAMES, ANY,
                                  .cause = "The fogged frame is upside down beside the clear one.",
                                  match_rows},
    [CHECK_FORM_ENCODED_BLEND] = {"srgb-blend", FRAMES, ANY,
                                  .cause = "Fog is blended after sRGB encoding.", blend_linear},
    [CHECK_FORM_LINEAR_BLEND] =
        {"srgb-blend", FRAMES, ANY,
         .cause = "Fog is blended in linear light, which is not what --blend says.",
         "Check with --blend linear, which is the physical blend."},
    [CHECK_FORM_COLOR_NOT_DECODED] = {"srgb-blend", FRAMES, ANY,
                                      .cause =
                                          "The fog's sRGB colour is used as if it were linear.",
                                      "Decode the colour before blending in linear light."},
    [CHECK_FORM_ENCODED_WHITE_FOG] = {"srgb-blend", RAYS, ANY,
                                      .cause =
                                          "The answers are those of white fog blended after sRGB "
                                          "encoding.",
                                      blend_linear},
    [CHECK_FORM_ENCODED_BLACK_FOG] = {"srgb-blend", RAYS, ANY,
                                      .cause =
                                          "The answers are those of black fog blended after sRGB "
                                          "encoding.",
                                      blend_linear},
    [CHECK_FORM_CYLINDER] = {"planar-distance", BOTH, SLOPE,
                             .cause = "Distance is the greater of the horizontal and the vertical "
                                      "offset, so slanting rays get too little fog.",
                             "Use the length of the whole offset from the eye."},
    [CHECK_FORM_CAMERA_AT_ZERO] = {"camera-height", BOTH, SLOPE,
                                   .cause = "The camera's height is taken as 0.", use_eye},
    [CHECK_FORM_CAMERA_NEGATED] =
        {"camera-height", BOTH, HEIGHT,
         .cause = "The camera's height has the wrong sign, as a view matrix's translation does.",
         use_eye},
    [CHECK_FORM_BASE_IGNORED] = {"base-height", BOTH, HEIGHT,
                                 .cause = "The base is ignored: the fog is measured from height 0.",
                                 subtract_base},
    [CHECK_FORM_BASE_NEGATED] = {"base-height", BOTH, HEIGHT,
                                 .cause = "The base has the wrong sign.", subtract_base},
    [CHECK_FORM_SLOPE_OF_OFFSET] =
        {"direction-not-unit", BOTH, SLOPE,
         .cause =
             "The slope is the whole rise to the surface, from a direction that is not normalised.",
         normalize},
    [CHECK_FORM_SLOPE_OF_VIEW_RAY] =
        {"direction-not-unit", BOTH, SLOPE | DEPTH,
         .cause = "The slope comes from a view ray whose depth is 1, not its length.", normalize},
    [CHECK_FORM_CLAMPED_QUOTIENT] =
        {"level-ray", BOTH, SLOPE,
         .cause = "The quotient is clamped to the ray's length to hide its 0/0, so rays that go "
                  "down get the fog of level ones.",
         "Compute (1 - exp(-x)) / x with expm1 or a series near 0, and do not clamp it."},
    [CHECK_FORM_FLAT_GROUND] =
        {"flat-ground", BOTH, ANY,
         .cause = "The ground is taken as flat, so a level ray never climbs out of the fog.",
         "Measure height from the planet's centre, as fog_planet_optical_depth does."},
    [CHECK_FORM_UNIFORM] = {"height-ignored", BOTH, ANY, .cause = "The fog ignores height.",
                            "If it is distance fog alone, check with --falloff 0."},
    [CHECK_FORM_OTHER_PROFILE] = {"other-law",
                                  BOTH,
                                  HEIGHT,
                                  .cause = "Density follows another profile with height.",
                                  "Check with another --profile; fogmath fit says which.",
                                  {{1, 1, 2, 0}}},
    [CHECK_FORM_OTHER_POWER] =
        {"other-law", BOTH, ANY,
         .cause = "The fog follows the other of the exp and exp2 laws, which differ by a square.",
         other_law},
    [CHECK_FORM_OTHER_EASING] = {"other-law", BOTH, ANY,
                                 .cause =
                                     "The fog follows the other of the linear and smoothstep laws.",
                                 other_law},
    [CHECK_FORM_TONE] = {"tone-mapping",
                         FRAMES,
                         ANY,
                         .cause = "After the fog comes #.",
                         "Capture both frames before that, in linear light. Any other finding is "
                         "of the fog under it.",
                         {{FIT_PLAIN_LOOKS, FIT_PLAIN_LOOKS, FIT_LOOKS - 1, 0}}},
    [CHECK_FORM_ENCODING] = {"depth-encoding",
                             FRAMES,
                             ANY,
                             .cause = "The fog fits if depth is read as '#'.",
                             "If the depth image does hold that, try --depth-encoding #; otherwise "
                             "fix how the shader linearises depth.",
                             {{0, 0, FOG_DEPTH_ENCODING_LOG_OFFSET, 0}}},
    [CHECK_FORM_DEPTH_RANGE] =
        {"depth-encoding", FRAMES, ANY,
         .cause = "Depth from 0 to 1 is given OpenGL's 2 d - 1, and then read as if it still ran "
                  "from 0 to 1.",
         "Linearise the depth as it is stored, or use the projection that maps to -1..1."},
    [CHECK_FORM_DEPTH_BITS] = {"half-precision",
                               FRAMES,
                               ANY,
                               .cause = "Depth is sampled in # bits, so the fog comes in steps.",
                               keep_depth,
                               {{8, 6, 16, 0}, {0, 0, 1, 0}}},
    [CHECK_FORM_DEPTH_HALF] = {"half-precision",
                               FRAMES,
                               ANY,
                               .cause =
                                   "Depth is sampled as a 16-bit float, so the fog comes in steps.",
                               keep_depth,
                               {{0, 0, 1, 0}}},
    [CHECK_FORM_SKY_CLEAR] = {"sky-distance", FRAMES, ANY, .cause = "The sky is not fogged.",
                              "If that is meant, check with --sky clear."},
    [CHECK_FORM_SKY_FAR] =
        {"sky-distance", FRAMES, ANY, .cause = "The sky is fogged as a surface on the far plane.",
         "Give sky pixels an infinite ray or, if that is meant, check with --sky far."},
    [CHECK_FORM_SKY_FOG] = {"sky-distance", FRAMES, ANY,
                            .cause = "The sky is fogged along an infinite ray.",
                            "Check with --sky fog."},
    [CHECK_FORM_INVERTED] =
        {"inverted", BOTH, ANY, .cause = "The answers fit opacity, which is 1 - transmittance.",
         "Give the share of the surface that is still seen: 1 where there is no fog."},
    [CHECK_FORM_COLOR] = {"color", FRAMES, ANY, .cause = "The fog's colour is #.",
                          "Check which colour space the colour is given in, or correct --color."},
    [CHECK_FORM_SCALE] = {"density-scale",
                          BOTH,
                          ANY,
                          .cause = "The fog has the right shape, at # times the density.",
                          "Look for a change of units, a stray constant or a wrong near plane, or "
                          "divide the density by that factor.",
                          {{1, 1e-4, 1e4, 20}}},
    [CHECK_FORM_LAYERS_SCALE] = {"density-scale",
                                 BOTH,
                                 ANY,
                                 .cause =
                                     "The layers beside the main fog have # times their density.",
                                 "Look for a change of units or a stray constant in those layers.",
                                 {{1, 1e-4, 1e4, 20}}},
    [CHECK_FORM_POWER] =
        {"transmittance-power",
         BOTH,
         ANY,
         .cause = "Transmittance is raised to the power #, as if it were a colour to be converted.",
         "Blend by the transmittance as it is; only colours have a gamma.",
         {{1, 0.1, 10, 8}}},
    [CHECK_FORM_BASE] = {"base-height",
                         BOTH,
                         HEIGHT,
                         .cause = "The fog's base is off by #.",
                         subtract_base,
                         {{0, -1e4, 1e4, 40}}},
    [CHECK_FORM_FALLOFF] = {"falloff-scale",
                            BOTH,
                            HEIGHT,
                            .cause = "The falloff is multiplied by #.",
                            "Look for a change of units in the height or the falloff.",
                            {{1, 1e-3, 1e3, 16}}},
    [CHECK_FORM_START] = {"start-distance",
                          BOTH,
                          ANY,
                          .cause = "The fog has a start distance of #.",
                          "If that is meant, check with --start.",
                          {{0, -1e3, 1e4, 20}}},
    [CHECK_FORM_END] = {"end-distance",
                        BOTH,
                        ANY,
                        .cause = "The fog is solid from a distance of #.",
                        "If that is meant, check with --end.",
                        {{100, 0.1, 1e6, 16}}},
    [CHECK_FORM_MAX_OPACITY] = {"max-opacity",
                                BOTH,
                                ANY,
                                .cause = "The fog has a maximum opacity of #.",
                                "If that is meant, check with --max-opacity.",
                                {{0.9, 0, 1.01, 8}}},
    [CHECK_FORM_CUT] = {"sky-distance",
                        BOTH,
                        ANY,
                        .cause =
                            "Rays are cut off at #, so the sky has a distance and too little fog.",
                        "Let a ray that meets nothing be infinite; fog_optical_depth takes that.",
                        {{1e3, 10, 1e6, 16}}},
    [CHECK_FORM_SLOPE] = {"direction-not-unit",
                          BOTH,
                          SLOPE,
                          .cause = "The slope comes from a direction of length #.",
                          normalize,
                          {{1, 1e-2, 1e2, 10}}},
    /* In uniform fog this is a density. */
    [CHECK_FORM_LENGTH] =
        {"distance-scale",
         RAYS,
         SLOPE,
         .cause = "Rays are # times as long as they should be.",
         "Use one unit for distances and heights, and look for a wrong far plane.",
         {{1, 1e-4, 1e4, 20}}},
    [CHECK_FORM_PLANAR_FROM_NEAR] = {"planar-distance",
                                     BOTH,
                                     DEPTH,
                                     .cause = "Depth from a near plane at # stands in for "
                                              "distance, so fog changes as the camera turns.",
                                     use_length,
                                     {{0, -0.1, 2, 3}}},
    [CHECK_FORM_VERTEX] = {"vertex-distance",
                           BOTH,
                           ANY,
                           .cause = "Distance is interpolated between the corners of a floor about "
                                    "# across, which makes it too long near the eye.",
                           "Interpolate the position, and take its length for each fragment.",
                           {{200, 1, 1e4, 8}}},
    [CHECK_FORM_LENS] =
        {"projection",
         FRAMES,
         ANY,
         .cause = "Rays are made for another field of view, whose tangent is # times as large.",
         unproject,
         {{1, 0.1, 10, 8}}},
    [CHECK_FORM_FRUSTUM] =
        {"projection",
         FRAMES,
         ANY,
         .cause = "Rays are made for another frustum: its tangents are # and # times as large "
                  "across and up, and its middle is moved by # of the width and # of the height.",
         unproject,
         {{1, 0.1, 10, 5}, {1, 0.1, 10, 5}, {0, -2, 2, 6}, {0, -2, 2, 6}}},
    [CHECK_FORM_FAR_PLANE] =
        {"depth-encoding",
         FRAMES,
         ANY,
         .cause =
             "Depth is linearised with another far plane: the fog takes 1 / z to be 1 / z + #.",
         use_planes,
         {{0, -0.1, 0.1, 8}}},
    [CHECK_FORM_PLANES] =
        {"depth-encoding",
         FRAMES,
         ANY,
         .cause = "Depth is linearised with other planes: the fog takes 1 / z to be # / z + #.",
         use_planes,
         {{1, 1e-2, 1e2, 12}, {0, -0.1, 0.1, 8}}},
    [CHECK_FORM_LAW_EXP] = {"other-law",
                            BOTH,
                            ANY,
                            .cause = "The fog follows the exp law, with a density of #.",
                            other_law,
                            {{0.01, 1e-6, 10, 16}}},
    [CHECK_FORM_LAW_EXP2] = {"other-law",
                             BOTH,
                             ANY,
                             .cause = "The fog follows the exp2 law, with a density of #.",
                             other_law,
                             {{0.01, 1e-6, 10, 16}}},
    [CHECK_FORM_LAW_LINEAR] =
        {"other-law",
         BOTH,
         ANY,
         .cause = "The fog follows the linear law, with its end at # and its start at #.",
         other_law,
         {{100, 0.1, 1e6, 16}, {0, -1e3, 1e4, 12}}},
    [CHECK_FORM_LAW_SMOOTHSTEP] =
        {"other-law",
         BOTH,
         ANY,
         .cause = "The fog follows the smoothstep law, with its end at # and its start at #.",
         other_law,
         {{100, 0.1, 1e6, 16}, {0, -1e3, 1e4, 12}}},
    [CHECK_FORM_HALF_SQUARE] = {"half-precision", RAYS, ANY,
                                .cause =
                                    "Beyond a distance of 256 its square overflows a 16-bit float.",
                                "Keep positions and distances in highp."},
    [CHECK_FORM_LEVEL] =
        {"level-ray", BOTH, ANY,
         .cause = "The fog goes wrong where falloff times the ray's rise is near 0, which draws a "
                  "line on the horizon.",
         "Compute (1 - exp(-x)) / x with expm1 or a series near 0, and do not clamp the slope."},
    [CHECK_FORM_HALF] =
        {"half-precision", RAYS, ANY,
         .cause = "The errors are those of 16-bit floats, which keep 3 digits and end at 65504.",
         "Keep positions, distances and optical depth in highp."},
    [CHECK_FORM_SOLID] = {"solid-fog", BOTH, ANY, .cause = "The fog is solid everywhere.",
                          "Look for a density or a distance in the wrong unit, or for a distance "
                          "that is interpolated between far vertices."},
    [CHECK_FORM_NO_FOG] = {"no-fog", BOTH, ANY, .cause = "There is no fog on any ray.",
                           "Check that the density and the distance reach the formula, and that a "
                           "frame is the fogged one."},
};
