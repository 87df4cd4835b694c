#!/bin/sh
# Turns the shader on standard input into GLSL that an OpenGL driver takes, with its include filled
# in from include/fogmath/shaders. Run from the project's root:
#
#     to-glsl.sh glsl | godot | godot-defaults | hlsl | vulkan-vert | vulkan-frag
set -eu
shaders=include/fogmath/shaders

include() {
    sed -e "/^#include \"fogmath.$1\"/{" -e "r $shaders/fogmath.$1" -e d -e '}'
}

# The source's name tells glslang its stage; further arguments go to glslang.
through_spirv() {
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    source=$folder/$1
    shift
    cat >"$source"
    glslangValidator --quiet -V "-I$shaders" "$@" "$source" -o "$folder/spv" >&2
    spirv-val "$folder/spv"
    spirv-cross --version 450 --no-es "$folder/spv"
}

case $1 in
glsl) include glsl ;;
godot) include gdshaderinc | awk -f verify/shaders/godot-shim.awk ;;
godot-defaults) include gdshaderinc | awk -v keeps_defaults=1 -f verify/shaders/godot-shim.awk ;;
hlsl) through_spirv shader.frag -D -e main ;;
vulkan-vert | vulkan-frag) through_spirv "shader.${1#vulkan-}" ;;
*) echo "to-glsl.sh: unknown language $1" >&2 && exit 2 ;;
esac
