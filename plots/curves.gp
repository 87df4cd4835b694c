# One panel of `count` curves. Curve N has two blocks of data: $curveN, whose columns are x, the value
# and the exact value, and $nanN, the spans of x where it is NaN. The key has `entries`, each with a
# name[N] and a style[N]: the curves, and then the references, which are the exact values of series[N].
curve(i) = '$curve'.i
spans(i) = '$nan'.i
dashes(i) = word(is_for_paper ? '1 2 4 5 3' : '1 1 2 4 5', (i - 1) % 5 + 1) + 0
shade = '#b0808080'
band(i) = entries > count + 1 ? '#b0'.hue(series[i])[2:7] : shade

if (threshold >= 0 && threshold <= 1) {
    set arrow from 0, threshold to 1, threshold nohead linecolor rgb ink dashtype '.' linewidth 1.5
    set label threshold_label at 0, threshold offset 0.5, 0.5 textcolor rgb ink front
}

# The key is set by hand, in `key_columns` columns, since gnuplot's cannot be wider than a panel.
key_x(i) = left + (i - 1) % key_columns * key_step
key_y(i) = down((has_one_key ? key_top : top - key_height - 4) + (i - 1) / key_columns * 18 + 8)
sample = 'set arrow from screen across(key_x(i)), key_y(i) to screen across(key_x(i) + 24), key_y(i) nohead'
do for [i = 1:(has_one_key && !is_first ? 0 : entries)] {
    set label name[i] at screen across(key_x(i) + 32), key_y(i) \
        textcolor rgb ink
    kind = style[i]
    if (kind eq 'line') { eval sample.' linewidth 2 dashtype dashes(i) linecolor rgb hue(i)' }
    if (kind eq 'envelope') { eval sample.' linewidth 8 linecolor rgb shade' }
    if (kind eq 'reference') { eval sample.' linewidth 8 linecolor rgb band(i)' }
    if (kind eq 'dots') {
        set label '' at screen across(key_x(i) + 16), key_y(i) \
            point pointtype 7 pointsize 0.6 linecolor rgb hue(i)
    }
}

# Each layer is drawn for every curve, and those that lack it get a point out of sight.
$nothing << END
-9 -9 -9
END
plot \
    for [i = 1:count] (style[i] eq 'envelope' ? curve(i) : '$nothing') using 1:2 \
        notitle with filledcurves y=0 fillstyle transparent solid 0.25 noborder linecolor rgb ink, \
    for [i = 1:entries] (i > count ? curve(series[i]) : '$nothing') using 1:3 \
        notitle with lines linewidth 8 linecolor rgb band(i), \
    for [i = 1:count] (has_nan[i] ? spans(i) : '$nothing') using 1:(0):1:2:(0):(1) \
        notitle with boxxyerror fillstyle transparent solid 0.35 noborder linecolor rgb hue(i), \
    for [i = 1:count] (style[i] eq 'dots' ? curve(i) : '$nothing') using 1:2 \
        notitle with points pointtype 7 pointsize 0.3 linecolor rgb hue(i), \
    for [i = 1:count] (style[i] eq 'line' ? curve(i) : '$nothing') using 1:2 \
        notitle with lines linewidth 2 dashtype dashes(i) linecolor rgb hue(i), \
    for [i = 1:count] (has_nan[i] ? spans(i) : '$nothing') \
        using (($1 + $2) / 2):(0.9 - 0.06 * i):($0 == 0 || $2 - $1 > 0.06 ? 'NaN' : '') \
        notitle with labels font bold textcolor rgb (is_for_paper ? ink : hue(i))
