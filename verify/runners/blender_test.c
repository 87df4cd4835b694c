/* The steps of docs/blender.md, where Blender is installed. */
#include "support/run.h"

#include <criterion/criterion.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* A lit floor and cube, seen from inside an absorbing box by Blender's default 50 mm lens. */
static const char scene[] =
    "import bpy, math\n"
    "bpy.ops.wm.read_factory_settings(use_empty=True)\n"
    "scene = bpy.context.scene\n"
    "scene.render.engine = 'CYCLES'\n"
    "scene.render.resolution_x, scene.render.resolution_y, scene.cycles.samples = 96, 54, 16\n"
    "bpy.ops.mesh.primitive_plane_add(size=60, location=(0, 0, -1))\n"
    "bpy.ops.mesh.primitive_cube_add()\n"
    "bpy.ops.object.light_add(type='SUN', rotation=(0.5, 0.3, 0))\n"
    "bpy.ops.object.camera_add(location=(0, -8, 2), rotation=(math.atan2(8, 2), 0, 0))\n"
    "scene.camera = bpy.context.object\n"
    "bpy.ops.mesh.primitive_cube_add(size=90)\n"
    "bpy.context.object.name = 'Fog'\n"
    "material = bpy.data.materials.new('Fog')\n"
    "material.use_nodes = True\n"
    "tree = material.node_tree\n"
    "tree.links.clear()\n"
    "node = tree.nodes.new('ShaderNodeVolumeAbsorption')\n"
    "node.inputs['Color'].default_value, node.inputs['Density'].default_value = (0, 0, 0, 1), "
    "0.05\n"
    "tree.links.new(node.outputs[0], tree.nodes['Material Output'].inputs['Volume'])\n"
    "bpy.context.object.data.materials.append(material)\n";

#define CHECK "fogmath check --frame fogged.exr --clear clear.exr --color '#000000' "

Test(blender, the_manuals_steps_give_a_frame_that_passes) {
    if (run_shell("command -v blender").status != 0) {
        cr_skip_test("Blender is not installed");
    }
    char script[PATH_MAX];
    cr_assert_not_null(realpath("docs/examples/blender/capture.py", script));
    scratch_write("scene.py", scene);
    const run_result rendered = run_ok(
        "HOME=$PWD blender --background --python-exit-code 1 --python scene.py --python '%s'",
        script);
    cr_assert_not_null(strstr(rendered.out, "field of view is 22.895"), "%s", rendered.out);
    run_ok(CHECK "--density 0.05 $(cat camera.txt)");
    run_ok(CHECK "--density 0.05 --up 0,0,1 --eye 0,-8,2 --target 0,0,0 --fovy 22.895");
    cr_assert_eq(run_shell(CHECK "--density 0.055 $(cat camera.txt)").status, 1);
}
