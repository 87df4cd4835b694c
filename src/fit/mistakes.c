/* What a report says about each mistake. */
#include "fit/hypothesis.h"

enum { RAYS = CHECK_IN_RAYS, FRAMES = CHECK_IN_FRAMES, BOTH = RAYS | FRAMES };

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

static const check_mistake mistakes[CHECK_FORM_COUNT] = {
    [CHECK_FORM_PLANAR] = {"planar-distance", BOTH,
                           "View depth stands in for distance, so fog changes as the camera turns.",
                           use_length},
    [CHECK_FORM_PLANAR_TO_SURFACE] = {"planar-distance", BOTH,
                                      "The heights are right, but view depth stands in for "
                                      "distance, so fog changes as the camera turns.",
                                      use_length},
    [CHECK_FORM_RADIAL] = {"planar-distance", BOTH,
                           "The fog uses radial distance, which is not what --distance says.",
                           "Check with --distance radial, which is the physical measure."},
    [CHECK_FORM_HORIZONTAL] = {"planar-distance", BOTH,
                               "Distance is measured in the ground plane, so steep rays get too "
                               "little fog.",
                               "Use the length of the whole offset from the eye."},
    [CHECK_FORM_BASE_2_DEPTH] = {"base-2", BOTH,
                                 "Optical depth goes through exp2, so the fog is 0.693 times as "
                                 "thick as its settings.",
                                 use_base_e},
    [CHECK_FORM_BASE_2_FALLOFF] = {"base-2", BOTH,
                                   "Height falloff goes through exp2, so the layer is 1.443 times "
                                   "as tall as its settings.",
                                   use_base_e},
    [CHECK_FORM_BASE_2_BOTH] = {"base-2", BOTH,
                                "With exp2 in place of exp, density and falloff are both 0.693 "
                                "times their settings.",
                                use_base_e},
    [CHECK_FORM_BASE_2_THRICE] = {"base-2", BOTH,
                                  "With exp2 in place of every exp, falloff is 0.693 and density "
                                  "0.480 times its setting.",
                                  use_base_e},
    [CHECK_FORM_BASE_2_CONVERTED] =
        {"base-2", BOTH,
         "Optical depth is 1.443 times too large, as if converted for "
         "exp2 and then given to exp.",
         "Multiply by log2(e) only what goes into exp2, and only once."},
    [CHECK_FORM_BASE_2_FOR_SQUARE] =
        {"base-2", BOTH, "The exp2 law is taken as base 2, but the name means squared.",
         "Use exp(-(density * distance)^2)."},
    [CHECK_FORM_OPACITY] = {"depth-as-opacity", BOTH,
                            "Optical depth itself is the blend weight, so fog closes in too soon.",
                            "Blend by 1 - exp(-optical depth)."},
    [CHECK_FORM_START_FROM_EYE] = {"start-not-clipped", BOTH,
                                   "The start distance is taken off the far end of the ray.",
                                   clip_ray},
    [CHECK_FORM_START_RESCALES] = {"start-not-clipped", BOTH,
                                   "The start distance shortens the ray, but density is still "
                                   "averaged from the eye.",
                                   clip_ray},
    [CHECK_FORM_START_SWITCHES] = {"start-not-clipped", BOTH,
                                   "At the start distance the fog of the whole ray switches on.",
                                   clip_ray},
    [CHECK_FORM_START_IGNORED] = {"start-not-clipped", BOTH, "The start distance is ignored.",
                                  clip_ray},
    [CHECK_FORM_AT_SURFACE] = {"endpoint-height", BOTH,
                               "The density at the surface's height is used for the whole ray.",
                               integrate},
    [CHECK_FORM_AT_SURFACE_CAPPED] =
        {"endpoint-height", BOTH,
         "The density at the surface's height, capped below the base, is used for the whole ray.",
         integrate},
    [CHECK_FORM_AT_SURFACE_SQUARED] = {"endpoint-height", BOTH,
                                       "The density at the surface's height goes into a squared "
                                       "law for the whole ray.",
                                       integrate},
    [CHECK_FORM_SURFACE_WEIGHT] = {"endpoint-height", BOTH,
                                   "Distance fog is weighted by the surface's height alone.",
                                   integrate},
    [CHECK_FORM_SURFACE_WEIGHT_SQUARED] = {"endpoint-height", BOTH,
                                           "Squared distance fog is weighted by the surface's "
                                           "height alone.",
                                           integrate},
    [CHECK_FORM_SURFACE_COLUMN] = {"endpoint-height", BOTH,
                                   "Height fog depends only on how deep the surface lies, as if "
                                   "seen from straight above.",
                                   integrate},
    [CHECK_FORM_SURFACE_BELOW_BASE] = {"endpoint-height", BOTH,
                                       "Uniform fog is joined by a term that depends only on how "
                                       "far below the base the surface lies.",
                                       integrate},
    [CHECK_FORM_AT_CAMERA] = {"endpoint-height", BOTH,
                              "The density at the camera's height is used for the whole ray.",
                              integrate},
    [CHECK_FORM_AT_MIDDLE] = {"endpoint-height", BOTH,
                              "The density half way to the surface is used for the whole ray.",
                              integrate},
    [CHECK_FORM_FLIPPED_SLOPE] = {"flipped-y", BOTH,
                                  "Rays that look up get the fog of rays that look down.",
                                  point_up},
    [CHECK_FORM_FLIPPED_FALLOFF] = {"flipped-y", BOTH, "The fog thickens upward.", point_up},
    [CHECK_FORM_FLIPPED_WORLD] = {"flipped-y", BOTH, "The height axis points down.", point_up},
    [CHECK_FORM_FLIPPED_RAYS] = {"flipped-y", FRAMES,
                                 "Each row is fogged along the ray of its mirror image.",
                                 match_rows},
    [CHECK_FORM_FLIPPED_DEPTH] = {"flipped-y", FRAMES,
                                  "The depth image is read upside down, here or by the renderer.",
                                  match_rows},
    [CHECK_FORM_FLIPPED_FRAME] = {"flipped-y", FRAMES,
                                  "The fogged frame is upside down beside the clear one.",
                                  match_rows},
    [CHECK_FORM_ENCODED_BLEND] = {"srgb-blend", FRAMES, "Fog is blended after sRGB encoding.",
                                  blend_linear},
    [CHECK_FORM_LINEAR_BLEND] = {"srgb-blend", FRAMES,
                                 "Fog is blended in linear light, which is not what --blend says.",
                                 "Check with --blend linear, which is the physical blend."},
    [CHECK_FORM_COLOR_NOT_DECODED] = {"srgb-blend", FRAMES,
                                      "The fog's sRGB colour is used as if it were linear.",
                                      "Decode the colour before blending in linear light."},
    [CHECK_FORM_ENCODED_WHITE_FOG] = {"srgb-blend", RAYS,
                                      "The answers are those of white fog blended after sRGB "
                                      "encoding.",
                                      blend_linear},
    [CHECK_FORM_ENCODED_BLACK_FOG] = {"srgb-blend", RAYS,
                                      "The answers are those of black fog blended after sRGB "
                                      "encoding.",
                                      blend_linear},
    [CHECK_FORM_ENCODING] = {"depth-encoding", FRAMES, "",
                             "If the depth image does hold that, say so with --depth-encoding; "
                             "otherwise fix how the shader linearises depth."},
    [CHECK_FORM_SCALE] = {"density-scale", BOTH, "",
                          "Look for a change of units or a stray constant, or divide the density "
                          "by that factor."},
    [CHECK_FORM_PLANAR_FROM_NEAR] = {"planar-distance", BOTH,
                                     "Depth from the near plane stands in for distance, so fog "
                                     "changes as the camera turns.",
                                     use_length},
    [CHECK_FORM_HALF_SQUARE] = {"half-precision", RAYS,
                                "Beyond a distance of 256 its square overflows a 16-bit float.",
                                "Keep positions and distances in highp."},
    [CHECK_FORM_LEVEL] = {"level-ray", BOTH,
                          "The fog goes wrong where falloff times the ray's rise is near 0, which "
                          "draws a line on the horizon.",
                          "Compute (1 - exp(-x)) / x with expm1 or a series near 0, and do not "
                          "clamp the slope."},
    [CHECK_FORM_HALF] = {"half-precision", RAYS,
                         "The errors are those of 16-bit floats, which keep 3 digits and end at "
                         "65504.",
                         "Keep positions, distances and optical depth in highp."},
    [CHECK_FORM_SOLID] = {"unexplained", BOTH, "The fog is solid everywhere.",
                          "Look for a density or a distance in the wrong unit."},
    [CHECK_FORM_NO_FOG] = {"unexplained", RAYS, "There is no fog on any ray.",
                           "Check that the density and the distance reach the formula."},
    [CHECK_FORM_INVERTED] = {"unexplained", BOTH,
                             "The answers fit opacity, which is 1 - transmittance.",
                             "Give the share of the surface that is still seen: 1 where there is "
                             "no fog."},
    [CHECK_FORM_UNIFORM] = {"unexplained", BOTH, "The answers fit fog that ignores height.",
                            "If it is distance fog alone, check with --falloff 0."},
    [CHECK_FORM_UNIFORM_EXP2] =
        {"unexplained", BOTH, "The answers fit the exp2 law.",
         "If exp(-(density * distance)^2) is meant, check with --law exp2."},
    [CHECK_FORM_BASE_IGNORED] = {"unexplained", BOTH,
                                 "The answers fit fog whose base is always at height 0.",
                                 "Subtract the base from the height, or check with --base 0."},
    [CHECK_FORM_OTHER_PROFILE] = {"unexplained", BOTH,
                                  "The answers fit another profile of density with height.",
                                  "Check with --profile capped if density is constant below the "
                                  "base, or with --profile exponential if it keeps rising."},
    [CHECK_FORM_OTHER_POWER] = {"unexplained", BOTH, "The answers fit the exp law, with no square.",
                                "If exp(-density * distance) is meant, check with --law exp."},
    [CHECK_FORM_OTHER_EASING] = {"unexplained", BOTH,
                                 "The answers fit the other of the linear and smoothstep laws.",
                                 "If that is meant, check with the other --law."},
    [CHECK_FORM_OTHER_FALLOFF] = {"unexplained", BOTH, "The answers fit a falloff multiplied by",
                                  "Look for a change of units in the height or the falloff."},
    [CHECK_FORM_OTHER_START] = {"unexplained", BOTH, "The answers fit a start distance of",
                                "If that is meant, check with --start."},
    [CHECK_FORM_OTHER_MAX_OPACITY] = {"unexplained", BOTH, "The answers fit a maximum opacity of",
                                      "If that is meant, check with --max-opacity."},
};

check_mistake check_mistake_of(check_form form) {
    const bool is_encoding = form > CHECK_FORM_ENCODING && form < CHECK_FORM_SCALE;
    return mistakes[is_encoding ? CHECK_FORM_ENCODING : form];
}
