# Usage: awk -f table.awk results.csv performance.md
# Prints the page with the table between its two markers rewritten from the results.
BEGIN { FS = "," }

NR == FNR {
    figures[$1, $3 " " $2] = sprintf("%.3g | %s", $4, $5 == "" ? "" : sprintf("%.2g", $5))
    if ($12 != "" && FNR > 1) {
        ours = $8
        rows = rows sprintf("| %s | %s | %s | %s %s | %s | %.2f (%.2f–%.2f) | %.2f%s |\n", $1, ours,
                            figures[$1, ours], $3, $2, figures[$1, $3 " " $2], $9, $10, $11, $12,
                            $9 >= $12 ? "" : ", **missed**")
    }
    next
}

/^<!-- end of results -->/ { skipping = 0 }
!skipping { print }
/^<!-- results -->/ {
    skipping = 1
    print "| Work | Ours | ns | Error | Against | ns | Error | Ratio | Target |"
    print "| --- | --- | --- | --- | --- | --- | --- | --- | --- |"
    printf "%s", rows
}
