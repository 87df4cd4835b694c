#!/usr/bin/env bash
# Usage: arm_estimate.sh PROGRAM, where PROGRAM is arm_trace.c built for AArch64.
# Records the instructions that each NEON kernel executes, and prints llvm-mca's estimate of their
# cycles for each item. Fails if an inner loop spills vectors or does scalar floating-point work.
set -euo pipefail
program=$1
cores=(cortex-a55 cortex-a57)
aarch64-linux-gnu-objdump -d --no-show-raw-insn "$program" > "$program.text"

printf '%-18s %12s %12s %12s' kernel instructions 'stack moves' 'scalar float'
printf ' %12s' "${cores[@]}"
echo
status=0
for kernel in ray_transmittance optical_depth pass view_depth srgb_encode srgb8_encode; do
    count=$(qemu-aarch64 -singlestep -d exec,nochain -D "$program.trace" "$program" $kernel)

    # An instruction is in an inner loop if it runs at least once for every 16 items.
    awk -v count="$count" -v kernel=$kernel -v stream="$program.s" '
        NR == FNR {
            address = $1; sub(/:$/, "", address)
            $1 = ""; sub(/\/\/.*/, ""); sub(/[0-9a-f]+ <.*/, ".")
            text[address] = $0
            next
        }
        $NF == "trace_mark" { marks++; next }
        marks == 1 {
            split($4, fields, "/"); address = fields[2]; sub(/^0+/, "", address)
            runs[address]++; total++
            if (text[address] !~ /^ (bl|blr|ret|adrp)( |$)/) print text[address] > stream
        }
        END {
            for (address in runs) if (runs[address] * 16 >= count) {
                if (text[address] ~ / q[0-9]+,.*\[(sp|x29)/) stack += runs[address]
                if (text[address] ~ /^ f[a-z]+ [sd][0-9]/) scalar += runs[address]
            }
            printf "%-18s %12.1f %12.2f %12.2f", kernel, total / count, stack / count, scalar / count
            exit stack + scalar > 0
        }' "$program.text" "$program.trace" || status=1

    for core in "${cores[@]}"; do
        llvm-mca -mtriple=aarch64 -mcpu="$core" -iterations=1 -all-views=false -summary-view "$program.s" |
            awk -v count="$count" '/^Total Cycles/ { printf " %12.1f", $3 / count }'
    done
    echo
done
exit $status
