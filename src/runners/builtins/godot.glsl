// Godot's built-ins, as its fragment() sees them for a mesh at the world's origin. A uniform with
// no value is unbound, and one with the hint NAME takes the value of fog_check_hint_NAME.
const float PI = 3.14159265358979, TAU = 2.0 * PI, E = 2.71828182845905;
const ivec2 fog_check_texture_size = ivec2(1024);

uniform vec4 fog_check_hint_hint_screen_texture = vec4(fog_check_color.rgb, 1.0);
uniform vec4 fog_check_hint_hint_depth_texture = vec4(fog_check_stored_depth);
uniform vec4 SCREEN_TEXTURE = vec4(fog_check_color.rgb, 1.0);
uniform vec4 DEPTH_TEXTURE = vec4(fog_check_stored_depth);

uniform vec3 VERTEX = fog_check_view_position, fog_check_mesh_vertex = fog_check_position;
uniform vec3 VIEW = -normalize(fog_check_view_position);
uniform vec4 FRAGCOORD = vec4(fog_check_screen_uv * fog_check_screen_size, fog_check_stored_depth,
                              1.0 / fog_check_view_depth);
uniform vec2 SCREEN_UV = fog_check_screen_uv, VIEWPORT_SIZE = fog_check_screen_size;
uniform vec2 SCREEN_PIXEL_SIZE = 1.0 / fog_check_screen_size;
uniform vec3 CAMERA_POSITION_WORLD = fog_check_eye, EYE_OFFSET = vec3(0.0);
uniform vec3 CAMERA_DIRECTION_WORLD = fog_check_inverse_view_matrix[2].xyz;
uniform vec3 NODE_POSITION_WORLD = vec3(0.0), EYEDIR = fog_check_direction;
uniform mat4 VIEW_MATRIX = fog_check_view_matrix, MODELVIEW_MATRIX = fog_check_view_matrix;
uniform mat4 INV_VIEW_MATRIX = fog_check_inverse_view_matrix;
uniform mat4 CAMERA_MATRIX = fog_check_inverse_view_matrix;
uniform mat4 PROJECTION_MATRIX = fog_check_projection_matrix;
uniform mat4 INV_PROJECTION_MATRIX = fog_check_inverse_projection_matrix;
uniform mat4 MODEL_MATRIX = mat4(1.0), WORLD_MATRIX = mat4(1.0);
uniform bool FRONT_FACING = true, OUTPUT_IS_SRGB = false;
uniform float CLIP_SPACE_FAR = 0.0;
uniform int VIEW_INDEX = 0;
uniform float TIME;
uniform vec2 UV, UV2;
uniform vec3 NORMAL, TANGENT, BINORMAL;
uniform vec4 COLOR, TEXTURE;

vec3 ALBEDO = vec3(1.0), EMISSION = vec3(0.0), NORMAL_MAP;
vec4 FOG = vec4(0.0), POSITION;
float ALPHA = 1.0, ALPHA_SCISSOR_THRESHOLD, METALLIC, ROUGHNESS, SPECULAR, AO, DEPTH;

// A default that is marked source_color is written in sRGB.
vec3 fog_check_linear(vec3 encoded) {
    return mix(pow((encoded + 0.055) / 1.055, vec3(2.4)), encoded / 12.92,
               lessThan(encoded, vec3(0.04045)));
}

// A fog volume's shader is run at the surface's point.
uniform vec3 WORLD_POSITION = fog_check_position, OBJECT_POSITION = vec3(0.0), UVW, SIZE;
uniform float SDF;
float DENSITY = 0.0;
