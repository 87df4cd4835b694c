"""Renders the open scene as clear.exr and fogged.exr, and writes its camera's flags to camera.txt.

    blender scene.blend --background --python capture.py

The fog is every object whose name starts with "Fog". The .blend file is left as it was.
"""
import math
import os

import bpy

scene = bpy.context.scene
render = scene.render
fog = [item for item in scene.objects if item.name.startswith("Fog")]
if not fog:
    raise SystemExit('no object has a name that starts with "Fog"')

bpy.context.view_layer.use_pass_z = True
render.image_settings.file_format = "OPEN_EXR_MULTILAYER"
render.image_settings.color_depth = "32"
render.image_settings.exr_codec = "ZIP"
render.use_compositing = render.use_motion_blur = False
scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
scene.cycles.volume_bounces = 0
scene.camera.data.dof.use_dof = False
scene.cycles.filter_width = 0.01  # Colour is then taken where depth is.
scene.camera.data.clip_start = 1e-4  # Cycles has no fog nearer than this.

# Fog would shade a lit surface and change its noise, so each is given a glow that only the camera sees.
glow = bpy.data.materials.new("Glow")
glow.use_nodes = True
tree = glow.node_tree
emission = tree.nodes.new("ShaderNodeEmission")
tree.links.new(tree.nodes.new("ShaderNodeLightPath").outputs["Is Camera Ray"], emission.inputs["Strength"])
tree.links.new(emission.outputs[0], tree.get_output_node("ALL").inputs["Surface"])
for item in scene.objects:
    if item not in fog and hasattr(item.data, "materials"):
        item.data.materials.clear()
        item.data.materials.append(glow)

for name, is_hidden in (("clear.exr", True), ("fogged.exr", False)):
    for item in fog:
        item.hide_render = is_hidden
    render.filepath = os.path.abspath(name)
    bpy.ops.render.render(write_still=True)

view = scene.camera.matrix_world.normalized().inverted()
projection = scene.camera.calc_matrix_camera(
    bpy.context.evaluated_depsgraph_get(),
    x=render.resolution_x, y=render.resolution_y,
    scale_x=render.pixel_aspect_x, scale_y=render.pixel_aspect_y)


def columns(matrix) -> str:
    return ",".join(f"{value:.9g}" for column in matrix.col for value in column)


with open("camera.txt", "w", encoding="utf-8") as flags:
    print(f"--up 0,0,1 --view={columns(view)} --projection={columns(projection)}", file=flags)
if scene.camera.data.type == "PERSP":
    print(f"The vertical field of view is {math.degrees(2 * math.atan(1 / projection[1][1])):.3f}")
