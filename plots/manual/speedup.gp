# A bar for each ratio that has a target. Takes `results`, the benchmark's CSV, and runs from the
# project's root.
set datafile separator comma
set datafile columnheaders
has_target(unused) = column('target') > 0
stats results using (has_target(0) ? column('ratio') >= column('target') : NaN) nooutput
count = STATS_records

format = 'svg'; width = 880; height = 18 * count + 130; note_top = 34
title = sprintf('Speed against its targets: %d of %d are met', STATS_sum, count)
note = "A bar is the median of the rival's time over fogmath's, and a tick its target. Orange falls short."
load 'plots/theme.gp'

rival(name) = name eq 'fogmath on ordinary' || name eq 'fogmath' ? 'itself on ordinary rays' : name
work(name) = name eq 'one call' && strcol('contender') eq 'fogmath' ? 'one call, mixed' : name
caption(unused) = sprintf('%s, %s: against %s', work(strcol('work')), \
    word(strcol('against'), words(strcol('against'))), rival(strcol('contender')))
next_row(unused) = has_target(0) ? (row = row + 1) : NaN
shade(unused) = column('ratio') >= column('target') ? 0x0a7cc2 : 0xd55e00
least = 0.25

set logscale x
set xrange [least:40]
set yrange [count + 0.7:0.3]
set xtics (0.25, 0.5, 1, 2, 4, 8, 16, 32) format '%g×'
set xlabel 'how many times as fast fogmath is' textcolor rgb ink offset 0, 0.8
unset ytics
set lmargin at screen across(400)
set rmargin at screen across(width - 24)
set tmargin at screen down(70)
set bmargin at screen down(height - 50)
set arrow from 1, graph 0 to 1, graph 1 nohead linecolor rgb ink
plot \
    row = 0, results using (1):(next_row(0)):(1):(column('ratio')):(row - 0.33):(row + 0.33):(shade(0)) \
        notitle with boxxyerror fillstyle solid noborder linecolor rgb variable, \
    row = 0, results using (column('target')):(next_row(0) - 0.48):(0):(0.96) \
        notitle with vectors nohead linewidth 2.5 linecolor rgb ink, \
    row = 0, results using (least):(next_row(0)):(caption(0)) \
        notitle with labels right offset -0.5, 0 textcolor rgb ink font 'Arial,12', \
    row = 0, results using (40):(next_row(0)):(sprintf('%.2f×', column('ratio'))) \
        notitle with labels right textcolor rgb ink font 'Arial,12'
