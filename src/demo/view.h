/* A picture of a scene's fog over surfaces that may mirror it. */
#ifndef FOGMATH_DEMO_VIEW_H
#define FOGMATH_DEMO_VIEW_H

#include "image/image.h"
#include "vector.h"

#include <fogmath/volume_types.h>

typedef struct {
    double distance; /* infinite for the sky */
    fog_rgb color;
    double mirror; /* the share of light that it reflects */
    demo_vector reflected;
} demo_surface;

typedef struct {
    const char *title, *remark;
    fog_scene scene;
    demo_vector eye, ahead; /* Y is up */
    double fovy;            /* degrees */
    double exposure;
    demo_surface (*cast)(const fog_scene *scene, demo_vector from, demo_vector direction);
} demo_view;

demo_view view_of_lamps(void);
demo_view view_of_sunset(void);
demo_view view_from_orbit(void);

io_image view_render(const demo_view *subject, int32_t width, int32_t height);

/* Schlick's reflectance of water, and the reflected ray. */
demo_surface surface_wetted(demo_surface dry, demo_vector direction, demo_vector normal);

#endif
