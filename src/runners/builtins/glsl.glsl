// What GLSL declares in some stage or version. A uniform or a member with no value is unbound.
uniform highp vec4 gl_FragCoord = vec4(fog_check_screen_uv * fog_check_screen_size,
                                       fog_check_stored_depth, 1.0 / fog_check_view_depth);
uniform bool gl_FrontFacing = true;
vec4 gl_FragColor, gl_FragData[8], gl_Position;
float gl_FragDepth, gl_PointSize;

struct gl_FogParameters {
    vec4 color;
    float density = fog_check_density, start = fog_check_start, end = fog_check_end;
    float scale = 1.0 / (fog_check_end - fog_check_start);
};
uniform gl_FogParameters gl_Fog;
uniform float gl_FogFragCoord = fog_check_view_depth;
uniform vec4 gl_Color = vec4(fog_check_color.rgb, 1.0);
uniform vec4 gl_Vertex = vec4(fog_check_position, 1.0), gl_TexCoord[8];
uniform mat4 gl_ModelViewMatrix = fog_check_view_matrix;
uniform mat4 gl_ProjectionMatrix = fog_check_projection_matrix;
uniform mat4 gl_ModelViewProjectionMatrix = fog_check_projection_matrix * fog_check_view_matrix;

uniform int gl_VertexID, gl_InstanceID, gl_VertexIndex, gl_InstanceIndex;
uniform uvec3 gl_GlobalInvocationID = uvec3(fog_check_screen_uv * fog_check_screen_size, 0);
uniform uvec3 gl_LocalInvocationID, gl_WorkGroupID;
uniform uint gl_LocalInvocationIndex;
void barrier() {}

const ivec2 fog_check_texture_size = ivec2(1024);
