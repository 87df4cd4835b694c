/* A shader is handed inverse matrices, and cannot afford to take them apart in every pixel as
 * fog_camera_from_matrices does once. So its camera is its own. */

/* A renderer's own matrices, inverted. The projection may be off-centre, jittered, oblique,
 * orthographic, reversed or infinite, and of either handedness. `origin` is where v is 0. */
typedef struct {
    mat4 inverse_view;
    mat4 inverse_projection;
    fog_clip clip;
    fog_origin origin;
} fog_camera;

/* The pixel's point in view space, before the division by w. */
vec4 fog_impl_unproject(fog_camera camera, float u, float v, float stored) {
    bool flips = (camera.clip == FOG_CLIP_VULKAN) != (camera.origin == FOG_ORIGIN_TOP_LEFT);
    float y = flips ? 1.0 - 2.0 * v : 2.0 * v - 1.0;
    float depth = clamp(stored, 0.0, 1.0);
    float z = camera.clip == FOG_CLIP_OPENGL ? 2.0 * depth - 1.0 : depth;
    return mul(camera.inverse_projection, vec4(2.0 * u - 1.0, y, z, 1.0));
}

/* How that point moves as the stored depth grows. */
vec4 fog_impl_depth_step(fog_camera camera) {
    return mul(camera.inverse_projection, vec4(0.0, 0.0, 1.0, 0.0));
}

/* Depth moves z in an orthographic camera, and w in a perspective one. The other is 0, but for the
 * rounding of the inverse. */
bool fog_impl_is_orthographic(fog_camera camera) {
    vec4 growth = fog_impl_depth_step(camera);
    return abs(growth.w) < abs(growth.z);
}

/* 1 if an orthographic camera looks along +z, and -1 if along -z. It is taken to look toward the
 * middle of its depth range, or toward greater depth if that middle is at the eye. */
float fog_impl_facing(fog_camera camera) {
    float middle = fog_impl_unproject(camera, 0.5, 0.5, 0.5).z;
    return sign(middle != 0.0 ? middle : fog_impl_depth_step(camera).z);
}

/* The ray to the surface at (u, v), each from 0 to 1 across the image, where the depth buffer holds
 * `stored`. On an infinite far plane its length is FOG_INFINITY, and its direction still holds. */
fog_ray fog_camera_ray(fog_camera camera, float u, float v, float stored) {
    vec4 seen = fog_impl_unproject(camera, u, v, stored);
    if (fog_impl_is_orthographic(camera)) {
        float facing = fog_impl_facing(camera);
        vec3 foot = mul(camera.inverse_view, vec4(seen.xy / seen.w, 0.0, 1.0)).xyz;
        vec3 axis = mul(camera.inverse_view, vec4(0.0, 0.0, facing, 0.0)).xyz;
        float ahead = max(facing * seen.z / seen.w, 0.0) * length(axis);
        return fog_ray(foot, normalize(axis), ahead, ahead);
    }
    vec3 eye = mul(camera.inverse_view, vec4(0.0, 0.0, 0.0, 1.0)).xyz;
    vec3 toward = mul(camera.inverse_view, vec4(seen.xyz, 0.0)).xyz;
    bool is_finite = length(toward) < seen.w * FOG_LARGEST;
    float ray_length = is_finite ? length(toward) / seen.w : FOG_INFINITY;
    float view_depth = is_finite ? ray_length * abs(normalize(seen.xyz).z) : FOG_INFINITY;
    return fog_ray(eye, normalize(toward), ray_length, view_depth);
}

/* What the depth buffer holds on the far plane. */
float fog_impl_stored_far(fog_camera camera) {
    vec4 growth = fog_impl_depth_step(camera);
    float outward =
        fog_impl_is_orthographic(camera) ? growth.z * fog_impl_facing(camera) : -growth.w;
    return outward < 0.0 ? 0.0 : 1.0;
}

/* Whether the pixel lies on the far plane, as it does where nothing was drawn. */
bool fog_camera_is_sky(fog_camera camera, float u, float v, float stored) {
    bool is_far = fog_impl_stored_far(camera) < 0.5 ? stored <= 0.0 : stored >= 1.0;
    return is_far || fog_impl_unproject(camera, u, v, stored).w <= 0.0;
}

/* fog_camera_ray for a post pass: where the pixel is sky, the length is as `sky_rule` says. */
fog_ray fog_pass_ray(fog_camera camera, fog_sky sky_rule, float u, float v, float stored) {
    fog_ray ray = fog_camera_ray(camera, u, v, stored);
    if (sky_rule == FOG_SKY_FAR || !fog_camera_is_sky(camera, u, v, stored)) {
        return ray;
    }
    float reach = sky_rule == FOG_SKY_CLEAR ? 0.0 : FOG_INFINITY;
    return fog_ray(ray.origin, ray.direction, reach, reach);
}

/* fog_pass_ray from a distance along the view axis, or a view-space z of either sign, in place of
 * the depth buffer's value. The sky is where that is 0, or within 0.1% of the far plane or beyond. */
fog_ray fog_pass_ray_at_view_depth(fog_camera camera, fog_sky sky_rule, float u, float v,
                                   float view_depth) {
    float stored_far = fog_impl_stored_far(camera);
    fog_ray sky = fog_pass_ray(camera, sky_rule, u, v, stored_far);
    vec4 far = fog_impl_unproject(camera, u, v, stored_far);
    float ahead = abs(view_depth);
    if (ahead == 0.0 || ahead >= 1e10 || ahead * far.w >= 0.999 * abs(far.z)) {
        return sky;
    }
    vec3 stride = fog_impl_is_orthographic(camera) ? vec3(0.0, 0.0, 1.0) : far.xyz / far.z;
    float stretch = length(mul(camera.inverse_view, vec4(stride, 0.0)).xyz);
    return fog_ray(sky.origin, sky.direction, ahead * stretch, ahead);
}
