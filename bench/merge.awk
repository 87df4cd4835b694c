# Usage: awk -f merge.awk NEW.csv OLD.csv
# Prints the new rows, and the old ones of any work and back end that was not measured again. A
# rival's row belongs to the back end that it was timed against.
BEGIN { FS = "," }

FNR == 1 {
    if (NR == 1) print
    next
}

{
    lanes = $8 == "" ? $2 : $8
    sub(/.* /, "", lanes)
}

NR == FNR {
    measured[$1, lanes] = 1
    if (!($1 in fresh)) fresh_works[++fresh_count] = $1
    fresh[$1] = fresh[$1] $0 "\n"
    next
}

!($1 in kept) {
    works[++count] = $1
    kept[$1] = ""
}

!(($1, lanes) in measured) { kept[$1] = kept[$1] $0 "\n" }

END {
    for (i = 1; i <= fresh_count; i++) {
        if (!(fresh_works[i] in kept)) works[++count] = fresh_works[i]
    }
    for (i = 1; i <= count; i++) printf "%s%s", kept[works[i]], fresh[works[i]]
}
