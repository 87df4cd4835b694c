/* Reads a scene out of fog_numbers. ../bake.c writes that table, and the FOG_SCENE_ constants that
 * say how long its lists are and which looks it has. */

inline int FOG_SCENE_FIRST_LAYER = 5;
inline int FOG_SCENE_FIRST_LIGHT = FOG_SCENE_FIRST_LAYER + 4 * FOG_SCENE_LAYERS;
inline int FOG_SCENE_FIRST_VOLUME = FOG_SCENE_FIRST_LIGHT + 3 * FOG_SCENE_LIGHTS;
inline int FOG_SCENE_FIRST_TEXTURE = FOG_SCENE_FIRST_VOLUME + 8 * FOG_SCENE_VOLUMES;

inline vec3 FOG_SCENE_UP = fog_numbers[0].xyz;
inline float FOG_SCENE_START = fog_numbers[0].w;
inline vec3 FOG_SCENE_AMBIENT = fog_numbers[1].xyz;
inline float FOG_SCENE_ANISOTROPY = fog_numbers[1].w;
inline vec3 FOG_SCENE_SUN = fog_numbers[2].xyz;
inline bool FOG_SCENE_SHADOWS = FOG_SCENE_HAS_SHADOWS && fog_numbers[2].w > 0.5;
inline vec3 FOG_SCENE_IRRADIANCE = fog_numbers[3].xyz;
inline float FOG_SCENE_RADIUS = fog_numbers[3].w;

fog_fade fog_impl_fade_in_scene() {
    vec4 row = fog_numbers[4];
    return fog_fade(row.x, FOG_SCENE_START, row.y, row.z, int(row.w));
}

fog_layer fog_impl_layer_in_row(int at) {
    vec4 row = fog_numbers[at];
    return fog_layer(row.x, row.y, row.z, int(row.w));
}

inline fog_layer fog_impl_layer_at(int i) {
    return fog_impl_layer_in_row(FOG_SCENE_FIRST_LAYER + 4 * i);
}

fog_layer_material fog_impl_material_at(int i) {
    int at = FOG_SCENE_FIRST_LAYER + 4 * i;
    return fog_layer_material(fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
                              fog_numbers[at + 3].xyz, int(fog_numbers[at + 1].w),
                              fog_numbers[at + 2].w);
}

/* A lamp is a spot that shines every way. An angle's versine is 1 less its cosine. */
typedef struct {
    vec3 position, intensity, axis;
    float radius, versine, inner_versine;
} fog_impl_lamp;

fog_impl_lamp fog_impl_lamp_at(int i) {
    int at = FOG_SCENE_FIRST_LIGHT + 3 * i;
    return fog_impl_lamp(fog_numbers[at].xyz, fog_numbers[at + 1].xyz,
                         normalize(fog_numbers[at + 2].xyz), fog_numbers[at].w,
                         1.0 - fog_numbers[at + 1].w, 1.0 - fog_numbers[at + 2].w);
}

/* A volume. Its axes are the rows of the matrix from the world to its own space. */
typedef struct {
    vec3 center, axis_x, axis_y, axis_z, half_size;
    fog_layer layer;
    vec3 extinction, albedo, emission;
    fog_shape shape;
    float soft_edge, edge_fade;
    int texture_index; /* negative for none */
} fog_impl_body;

fog_impl_body fog_impl_body_at(int i) {
    int at = FOG_SCENE_FIRST_VOLUME + 8 * i;
    vec3 size = vec3(fog_numbers[at + 1].w, fog_numbers[at + 2].w, fog_numbers[at + 3].w);
    return fog_impl_body(fog_numbers[at].xyz, fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
                         fog_numbers[at + 3].xyz, 0.5 * size, fog_impl_layer_in_row(at + 4),
                         fog_numbers[at + 5].xyz, fog_numbers[at + 6].xyz, fog_numbers[at + 7].xyz,
                         int(fog_numbers[at].w), fog_numbers[at + 5].w, fog_numbers[at + 6].w,
                         int(fog_numbers[at + 7].w));
}

/* A density texture, whose values are in fog_texels from `first` on. */
typedef struct {
    vec3 size, scale, offset;
    int first;
    bool repeats;
} fog_impl_pattern;

fog_impl_pattern fog_impl_pattern_at(int i) {
    int at = FOG_SCENE_FIRST_TEXTURE + 3 * i;
    return fog_impl_pattern(fog_numbers[at].xyz, fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
                            int(fog_numbers[at].w), fog_numbers[at + 1].w > 0.5);
}
