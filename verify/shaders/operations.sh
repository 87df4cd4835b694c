#!/bin/sh
# Prints the number of arithmetic instructions in one GLSL function and all that it calls, as SPIR-V
# after `spirv-opt -O`. Its arguments are uniforms. An operation on a vector counts once, and so does
# the body of a loop. Loads, stores, branches and the moving of components do not count.
#
#     fogmath shader --language glsl --function NAME | operations.sh NAME [PROFILE]
#
# With a PROFILE, such as FOG_PROFILE_CAPPED, each fog_layer has that as a constant.
set -eu
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

awk -v name="$1" -v profile="${2-}" '
    BEGIN { print "#version 450" }
    { print }
    $2 ~ "^" name "\\(" { type = $1; open = 1 }
    open { signature = signature $0; open = $NF != "{" }
    END {
        gsub(/^[^(]*\(|\) \{$|FOG_IMPL_HIGHP /, "", signature)
        count = split(signature, parameters, /, */)
        for (i = 1; i <= count; i++) {
            split(parameters[i], part, " ")
            argument = "given" i
            if (part[1] == "sampler3D") {
                print "layout(binding = " i ") uniform sampler3D " argument ";"
            } else {
                print "layout(binding = " i ") uniform Given" i " { " part[1] " " argument "; };"
            }
            if (part[1] == "fog_layer" && profile != "") {
                argument = "fog_layer(" argument ".density, " argument ".falloff, " \
                           argument ".base, " profile ")"
            }
            arguments = arguments (i > 1 ? ", " : "") argument
        }
        print "layout(binding = 0) buffer Result { " type " result; };"
        print "void main() { result = " name "(" arguments "); }"
    }' >"$folder/one.comp"

glslangValidator --quiet -V "$folder/one.comp" -o "$folder/one.spv" >&2
spirv-opt -O "$folder/one.spv" -o "$folder/optimised.spv"
spirv-dis "$folder/optimised.spv" | awk '
    $3 ~ /^Op(ExtInst$|[FISU][A-Z]|Select$|Logical|Dot|.*Times|Convert|Bit|Shift)/ { count++ }
    END { print count + 0 }'
