#version 450
// One triangle that covers the screen: vkCmdDraw(commands, 3, 1, 0, 0), with no vertex input and
// no culling.

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(4.0 * corner - 1.0, 0.0, 1.0);
}
