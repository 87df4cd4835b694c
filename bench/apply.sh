#!/usr/bin/env bash
# Usage: apply.sh FOGMATH SCRATCH_FOLDER
# Times `fogmath apply` on PFM frames of 1080p and of ten times the pixels, and prints its peak memory.
set -euo pipefail
export LC_ALL=C
fogmath=$1
folder=$2
rounds=7
sizes=('1920 1080' '6072 3415')

# Four bytes of "A" are the float 12.08, which serves as colour and as depth.
write_pfm() {
    printf '%s\n%s\n-1.0\n' "$1" "$2"
    head -c $((${2/ /*} * $3)) /dev/zero | tr '\0' A
}

mkdir -p "$folder"
trap 'rm -f "$folder"/*.pfm' EXIT
for i in 0 1; do
    write_pfm PF "${sizes[i]}" 12 > "$folder/color$i.pfm"
    write_pfm Pf "${sizes[i]}" 4 > "$folder/depth$i.pfm"
done

TIMEFORMAT='%3U %3S'
for ((round = 0; round < rounds; round++)); do
    for i in 0 1; do
        seconds=$({ time env time -f %M -o "$folder/memory" "$fogmath" apply "$folder/color$i.pfm" \
            --depth "$folder/depth$i.pfm" -o "$folder/out.pfm" --fovy 60 --density 0.02 --falloff 0.1 \
            --threads 1 2> /dev/null; } 2>&1)
        echo -n "$seconds $(< "$folder/memory") $((${sizes[i]/ /*} * 16)) "
    done
    echo
done | awk '{ print ($5 + $6) / ($1 + $2), $1 + $2, $5 + $6, $3 * 1024 / $4, $7 * 1024 / $8 }' | sort -g |
    awk -v middle=$((rounds / 2 + 1)) 'NR == middle {
        printf "\nfogmath apply on one thread, in processor time; the median of paired ratios\n"
        printf "  1080p %.3f s, ten times the pixels %.3f s: %.1fx\n", $2, $3, $1
        printf "  peak memory over the size of the images: %.2fx and %.2fx\n", $4, $5
    }'
