# Godot's shading language as GLSL ES, which it is close to. The shim drops what GLSL lacks, and
# copies two traits of Godot's compiler: it refuses a `const` local, which there must be a constant
# expression, and it prints float constants with as few as 6 digits or 14 decimals.

function shorten_constants(rest,    done, number) {
    while (match(rest, /[0-9]+\.[0-9]+(e-?[0-9]+)?|[0-9]+e-?[0-9]+/)) {
        number = sprintf("%.6g", substr(rest, RSTART, RLENGTH) + 0)
        done = done substr(rest, 1, RSTART - 1) sprintf("%.14f", number + 0)
        rest = substr(rest, RSTART + RLENGTH)
    }
    return done rest
}

{ sub(/\/\/.*/, "") }
/^(shader_type|render_mode) / { next }
/^[ \t]+const / { print "#error a const local"; next }

# With keeps_defaults set, a uniform is a constant of its default. Otherwise it loses that, and its
# hints.
/^uniform / && keeps_defaults { sub(/^uniform /, "const ") }
/^uniform / { sub(/ [:=] [^;]*/, "") }

{ print shorten_constants($0) }
