# Fails on an include that runs upward. A folder may include itself and the folders on lower lines.
# A types.h holds plain data, and may be included from anywhere.
BEGIN {
    lines = split("src/cli src/demo;" \
                  "src/plot src/convert src/shadergen;" \
                  "src/check src/godot_grid;" \
                  "src/fit src/runners;" \
                  "src/engines src/exact;" \
                  "src/scene;" \
                  "src/image;" \
                  "src/base;" \
                  "include/fogmath;" \
                  "include/fogmath/impl/backends;" \
                  "include/fogmath/impl/kernel;" \
                  "include/fogmath/impl/trace;" \
                  "include/fogmath/impl/scalar;" \
                  "include/fogmath/impl/dispatch;" \
                  "include/fogmath/impl/formula;" \
                  "include/fogmath/impl/lanes;" \
                  "include/fogmath/impl/lanes/tables", line, ";")
    for (i = 1; i <= lines; i++) {
        for (j = split(line[i], folders, " "); j > 0; j--) {
            depth[folders[j]] = i
        }
    }
}

function folder_of(path) {
    while (sub(/[^\/.]+\/\.\.\//, "", path)) {
    }
    sub(/\/[^\/]*$/, "", path)
    return path
}

function complain(problem) {
    print FILENAME ":" FNR ": " problem
    status = 1
}

FNR == 1 {
    here = folder_of(FILENAME)
    if (!(here in depth)) {
        complain(here " has no line in tools/layers.awk")
    }
}

$1 == "#include" && $2 ~ /^("|<fogmath\/)/ && $2 !~ /[\/"_]types\.h.$/ {
    name = substr($2, 2, length($2) - 2)
    root = $2 ~ /^</ ? "include" : here ~ /^src/ && name ~ /^[^.]*\// ? "src" : here
    there = folder_of(root "/" name)
    if (there != here && depth[there] <= depth[here]) {
        complain(here " may not include " there)
    }
}

END {
    exit status
}
