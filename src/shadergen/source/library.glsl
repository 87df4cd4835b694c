/* The names that a shader may ask for, with what it needs to know about each. The code is that of
 * the public headers, unless another source declares the name. What is `export`ed is in the four
 * shipped files, and what is `offer`ed is left to `fogmath shader --function`. */

export FOG_INFINITY;
export FOG_LARGEST;

/* Fog that depends on distance alone. */
section;
export fog_transmittance;
export fog_opacity;
/* Each law at full opacity. Set `start` and `max_opacity` on the result. */
export fog_fade_exp;
export fog_fade_exp2;
export fog_fade_linear;
export fog_fade_smoothstep;
/* Transmittance of distance fog. Give it the true length of the ray, not view depth, or the fog
 * will swim as the camera turns. */
export fog_fade_transmittance;
/* 1 - fog_fade_transmittance, accurate in thin fog too. */
export fog_fade_opacity;

/* Height fog. A ray starts at `height`, rises `slope` per unit length (the up component of its unit
 * direction) and runs for `ray_length`, which is FOG_INFINITY for the sky. */
section;
/* Extinction at a height, in 1/length. */
export fog_extinction;
/* The integral of a layer's extinction along a ray, and the light that passes it. */
export fog_optical_depth;
export fog_ray_transmittance;
/* The same for the part of the ray beyond `start`. Where C takes an array of layers, these take
 * one: add optical depths for more. */
export fog_layers_optical_depth;
export fog_layers_transmittance;
/* Distance fog and a layer together. The fade's start and maximum opacity apply to both. */
export fog_combined_transmittance;
/* Exponential height fog for the least arithmetic, to 5e-4. Give the sky a ray_length of 1e30. */
export fog_lite_transmittance;

/* Depth buffers. What one holds is not a distance, nor even view depth. */
section;
/* The distance along the view axis that a stored depth stands for. */
export fog_view_depth;
/* The inverse of fog_view_depth. */
export fog_stored_depth;
export fog_radial_distance;

/* From a pixel and its depth to a ray in the world. */
section;
export fog_camera_ray;
export fog_camera_is_sky;
/* The length of a ray by one of the FOG_DISTANCE_ measures. `up` need not have unit length. */
export fog_ray_distance;
export fog_pass_ray;
export fog_pass_ray_at_view_depth;

/* Putting fog over a surface. Every colour here is in linear light. */
section;
/* Fog that fades what is behind it toward `color`. */
export fog_segment_from_color;
/* Two stretches of one ray as one. `front` is nearer the eye. */
export fog_segment_compose;
/* A surface's colour as seen through a segment, ready for its usual blend state. The scene behind
 * it is fogged already, so it takes in-scatter only as far as it hides that scene. */
export fog_blend;

/* The sRGB curve. Input is clamped to [0, 1]. Encode once, last, and not if the target does. */
section;
export fog_srgb_encode;
export fog_srgb_decode;
export fog_srgb_encode_rgb;
export fog_srgb_decode_rgb;
/* Noise in (0, 1) for the pixel in column x and row y, well spread over any small block. */
export fog_dither_noise;
export fog_srgb_encode_dithered_rgb;

/* The shapes of volumes, in their own space: centred on the origin, with `size` their full extent.
 * A shape with a size that is not positive is empty, unless it is the world. */
section;
/* Distance from a point to a shape's surface, negative inside. Exact for a box, a sphere, and a
 * round cylinder or cone, and otherwise an estimate with the right sign. */
export fog_shape_signed_distance;
/* Coordinates that run from 0 to 1 across a shape's size, and stay there beyond it. */
export fog_shape_uvw;
export fog_soft_edge;
/* The part of a ray that lies in a shape. The ray may start inside. For uniform fog with a hard
 * edge, the optical depth is density * chord_length. */
export fog_shape_chord;

/* Light scattered once toward the eye. */
section;
export fog_henyey_greenstein;
export fog_rayleigh;
/* fog_sun_in_scatter for the part of the ray beyond `start`. */
export fog_layers_sun_in_scatter;
/* The share of the sun's light that a layer scatters along a ray, with the fog's own shadow:
 *
 *     in-scatter = albedo * phase * irradiance * fog_sun_in_scatter(...)
 *
 * `sun_slope` is the up component of the unit direction toward the sun. The result is 0 when the
 * way to the sun never leaves the fog, as in uniform fog. */
export fog_sun_in_scatter;
/* Extends a segment by one uniform step of a ray march, front to back. `source` is the light given
 * off per unit length. Uniform fog gives the same result at any step count. */
export fog_march_step;

/* Height fog over a sphere of `radius`, which is FOG_INFINITY for flat ground. `slope` holds at the
 * ray's origin. The ground does not stop a ray: its length does. */
offer fog_planet_optical_depth;
offer fog_planet_transmittance;
/* The distance to height 0, or FOG_INFINITY for a miss. */
offer fog_planet_ground_distance;

/* The view depth at a slice coordinate from 0 to 1. */
offer fog_slice_depth;
/* The inverse of fog_slice_depth. */
offer fog_slice_coordinate;
offer fog_froxel_lookup;
