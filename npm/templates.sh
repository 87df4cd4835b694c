#!/bin/sh
# templates.sh FOGMATH LANGUAGE...
# Prints a JavaScript module with the shader of each scene in templates/, whose numbers are
# uniforms. The shaders share most of their paragraphs, so each of those is stored once, and
# comments are left out.
set -eu
fogmath=$1
shift
texts=$(for scene in "$(dirname "$0")"/templates/*.json; do
    printf '\n@scene %s\n\n' "$(tr -d ' \n' <"$scene")"
    for language; do
        printf '\n@language %s\n\n' "$language"
        "$fogmath" shader --language "$language" --scene "$scene" --uniforms \
            --function fog_srgb_encode_rgb --function fog_srgb_decode_rgb
    done
done)
printf '%s\n' "$texts" | sed -e '/^ *\/\//d' -e 's/[`$\\]/\\&/g' | awk -v RS= '
BEGIN {
    print "// Written by npm/templates.sh.\n/** @type {string[]} */\nexport const PARAGRAPHS = ["
}
$1 == "@scene" { list = list ending "    {scene: " $2 ", code: {"; ending = ""; next }
$1 == "@language" { list = list (ending ? "]," : "") "\n        " $2 ": ["; ending = "]}},\n"; next }
!($0 in number) { number[$0] = count++; print "`" $0 "`," }
{ list = list number[$0] "," }
END {
    print "];\n/** @type {{scene: object, code: Record<string, number[]>}[]} */"
    print "export const TEMPLATES = [\n" list ending "];"
}'
