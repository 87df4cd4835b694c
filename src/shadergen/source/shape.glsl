/* The shapes of volumes, in their own space: centred on the origin, with `size` their full extent.
 * A shape with a size that is not positive is empty, unless it is the world. */

bool fog_impl_is_bounded(fog_shape shape, vec3 size) {
    bool has_size = min(size.x, min(size.y, size.z)) > 0.0;
    return has_size && shape >= FOG_SHAPE_BOX && shape <= FOG_SHAPE_CONE;
}

/* Distance from a point to a shape's surface, negative inside. Exact for a box, a sphere, and a
 * round cylinder or cone; otherwise an estimate with the right sign. */
float fog_shape_signed_distance(fog_shape shape, vec3 size, vec3 local) {
    if (!fog_impl_is_bounded(shape, size)) {
        return shape == FOG_SHAPE_WORLD ? -FOG_INFINITY : FOG_INFINITY;
    }
    vec3 h = 0.5 * size;
    if (shape == FOG_SHAPE_BOX) {
        return fog_impl_box_distance(local.x, local.y, local.z, h.x, h.y, h.z);
    }
    if (shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_ellipsoid_distance(local.x, local.y, local.z, h.x, h.y, h.z);
    }
    if (shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_cylinder_distance(local.x, local.y, local.z, h.x, h.y, h.z);
    }
    return fog_impl_cone_distance(local.x, local.y, local.z, h.x, h.y, h.z);
}

float fog_impl_unit_coordinate(float size, float local) {
    return size > 0.0 ? clamp(0.5 + local / size, 0.0, 1.0) : 0.5;
}

/* Coordinates that run from 0 to 1 across a shape's size, and stay there beyond it. */
vec3 fog_shape_uvw(vec3 size, vec3 local) {
    return vec3(fog_impl_unit_coordinate(size.x, local.x),
                fog_impl_unit_coordinate(size.y, local.y),
                fog_impl_unit_coordinate(size.z, local.z));
}

export fog_soft_edge;

/* Where the whole line through a ray lies in a shape. */
fog_impl_span fog_impl_line_span(fog_shape shape, vec3 size, fog_ray ray) {
    if (!fog_impl_is_bounded(shape, size)) {
        return fog_impl_span_if(shape == FOG_SHAPE_WORLD, 0.0, FOG_INFINITY);
    }
    vec3 p = 2.0 * ray.origin / size;
    vec3 d = 2.0 * ray.direction / size;
    if (shape == FOG_SHAPE_BOX) {
        return fog_impl_box_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if (shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_ellipsoid_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if (shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_cylinder_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    return fog_impl_cone_span(p.x, p.y, p.z, d.x, d.y, d.z);
}

/* The part of a ray that lies in a shape. The ray may start inside. For uniform fog with a hard
 * edge, the optical depth is density * chord_length. */
fog_chord fog_shape_chord(fog_shape shape, vec3 size, fog_ray ray) {
    fog_impl_span crossing = fog_impl_line_span(shape, size, ray);
    float enter = max(crossing.enter, 0.0);
    float leave = min(crossing.leave, ray.ray_length);
    if (enter < leave) {
        return fog_chord(enter, leave, leave - enter);
    }
    return fog_chord(0.0, 0.0, 0.0);
}
