# Speed against error, for the transmittance of height fog. Takes `results`, the benchmark's CSV,
# and runs from the project's root.
format = 'svg'; width = 880; height = 440; note_top = 34
title = 'Time and error for the transmittance of height fog'
note = 'Lower left is better. One core, arrays in cache. The mix adds level, infinite and far-off rays.'
load 'plots/theme.gp'
set datafile separator comma
set datafile columnheaders

array works = ['ordinary rays', 'mixed rays']
array families = ['textbook', 'fogmath', 'stable']
array names = ['textbook formula', 'fogmath', 'stable, on SLEEF']
array lanes = ['avx512', 'avx2', 'neon', 'portable']
array marks = [7, 5, 13, 9]

is_family(f) = strcol('work') eq works[w] && word(strcol('contender'), 1) eq families[f] \
    && strcol('contender') ne 'fogmath on ordinary'
time_if(wanted) = wanted ? column('ns_per_item') : NaN
worst(error) = error < 1 ? error : 1
do for [l = 1:|lanes|] {
    stats results using (strcol('lanes') eq lanes[l] && strcol('work') eq works[1] \
        ? (machine = strcol('machine'), 1) : 0) nooutput
    if (STATS_sum > 0) {
        entry = exists('entry') ? entry + 1 : 0
        set label lanes[l].', '.machine at screen across(86 + 220 * entry), down(66) textcolor rgb ink \
            point pointtype marks[l] pointsize 0.9 linecolor rgb ink offset 0.8, -0.3
    }
}

set multiplot
do for [w = 1:2] {
    unset logscale
    set autoscale
    do for [f = 1:3] {
        stats results using (time_if(is_family(f))) nooutput
        fastest = STATS_min
        stats results using (is_family(f) ? worst(column('error')) : NaN) nooutput
        error = STATS_max
        stats results using (is_family(f) ? column('nan_share') : NaN) nooutput
        caption = names[f].(STATS_max > 0 ? sprintf(', %.0f%% NaN', 100 * STATS_max) : '')
        place = error > 0.1 ? 'right offset -1.2, 0' : f == 2 ? 'offset -1, -1.1' : 'offset -1, 0.9'
        eval 'set label caption at fastest, error textcolor rgb hue(f) '.place
    }
    set logscale xy
    set xrange [0.2:30]
    set yrange [3e-9:3]
    set xtics (0.2, 0.5, 1, 2, 5, 10, 20)
    if (w == 1) { set ytics ('1e-8' 1e-8, '1e-6' 1e-6, '1e-4' 1e-4, '0.01' 0.01, '1' 1) }
    if (w == 2) { set ytics 1e-8, 100, 1 format '' }
    unset mytics
    set lmargin at screen across(w == 1 ? 76 : 483)
    set rmargin at screen across(w == 1 ? 449 : 856)
    set tmargin at screen down(105)
    set bmargin at screen down(height - 50)
    set label works[w] at graph 0, 1 offset 0, 0.7 font bold textcolor rgb ink
    set xlabel 'time for one ray (ns)' textcolor rgb ink offset 0, 0.8
    set ylabel (w == 1 ? 'largest error in transmittance' : '') textcolor rgb ink offset 0.5, 0
    set arrow 1 from graph 0, first 1 / 255.0 to graph 1, first 1 / 255.0 nohead \
        linecolor rgb ink dashtype '.' linewidth 1.5
    set label 'visible: 1/255' at graph 0, first 1 / 255.0 offset 0.5, 0.5 textcolor rgb ink
    plot for [f = 1:3] for [l = 1:|lanes|] results \
        using (time_if(is_family(f) && strcol('lanes') eq lanes[l])):(worst(column('error'))) \
        notitle with points pointtype marks[l] pointsize 1.1 linecolor rgb hue(f)
    unset label
}
unset multiplot
