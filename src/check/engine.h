/* A known engine as the fog under test. Each function takes a target that has an engine. */
#ifndef FOGMATH_CHECK_ENGINE_H
#define FOGMATH_CHECK_ENGINE_H

#include "check/target.h"

check_subject check_engine_subject(check_target *target);

/* The engine's settings for one probe, and the medium that they stand for. */
engine_settings check_engine_settings(const check_target *target, const check_probe *probe);
engine_medium check_engine_reference(const check_target *target, const check_probe *probe);

/* What the engine makes of a surface's colour, given the transmittance that it answered. */
fog_rgb check_engine_blend(const check_target *target, const check_probe *probe,
                           float transmittance, fog_rgb surface);

/* Whether a fog flag or its range asks for what the engine cannot do. `note` then says what. */
bool check_engine_lacks_setting(const check_target *target, io_error *note);

#endif
