# Usage: awk -f table.awk results.csv performance.md
# Prints the page with the table after each marker rewritten from the results.
BEGIN {
    FS = ","
    heading["kernels"] = "Work | Ours | ns | Error | Against | ns | Error | Ratio"
    heading["looks"] = "Look | Lanes | ns | × mist | Error | Scalar | Marcher within 1e-3 | Marcher at our error"
    heading["growth"] = "Work | Lanes | ns for each pixel or cell, and the ratio to the case before"
}

function short(x) { return sprintf(x >= 999.5 ? "%.0f" : "%.3g", x) }
function error(x) { return x == "" ? "" : sprintf("%.2g", x) }

# Each table row is a list of cells, which results add to.
function add(table, key, first_cells, text) {
    if (!((table, key) in cells)) {
        keys[table, ++count[table]] = key
        cells[table, key] = first_cells
    }
    cells[table, key] = cells[table, key] text
}

NR == FNR {
    figures[$1, $3 " " $2, $13] = short($4) " | " error($5)
    if ($12 != 1) next
    kind = work = $1
    sub(/: .*/, "", kind)
    sub(/^[a-z]*: /, "", work)
    lanes = $2 ", " $13
    if (kind == "look" && $3 == "fogmath") {
        add("looks", $1 lanes, work " | " lanes, " | " short($4) " | " short($9) " | " error($5))
    } else if (kind == "look" && $3 == "scalar tracer") {
        add("looks", $1 lanes, "", " | " short($9) "×")
    } else if (kind == "look") {
        add("looks", $1 lanes, "", " | " short($9) "×, " $3 ", " error($5))
    } else if (kind == "growth") {
        add("growth", $1 lanes, work " | " lanes " |",
            ($8 == "" ? " " : "; ") $3 ": " short($4) ($8 == "" ? "" : " (" short($9) "×)"))
    } else {
        add("kernels", FNR, $1 " | " $8 ", " $13,
            sprintf(" | %s | %s %s | %s | %.2f (%.2f–%.2f)", figures[$1, $8, $13], $3, $2,
                    figures[$1, $3 " " $2, $13], $9, $10, $11))
    }
    next
}

/^<!-- end of results -->/ { skipping = 0 }
!skipping { print }
/^<!-- results: [a-z]+ -->/ {
    skipping = 1
    split($0, words, " ")
    table = words[3]
    rule = heading[table]
    columns = gsub(/[^|]+/, " --- ", rule)
    print "| " heading[table] " |\n|" rule "|"
    for (i = 1; i <= count[table]; i++) {
        row = "| " cells[table, keys[table, i]] " |"
        while (gsub(/\|/, "|", row) <= columns) row = row " |"
        print row
    }
}
