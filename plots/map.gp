# One heat map: $map has `rows` lines of `columns` positions on the colour scale, where 2 stands for
# NaN and -1 for a cell with no data. Errors are blue below the threshold, and yellow to red above.
unset grid
set border 15 front
nan_from = 1.03
top_color = 1.12
if (threshold > 0 && threshold < 1) {
    set palette defined (0 '#dfeaf4', threshold '#6aa5d0', threshold '#ffe27a', \
        (1 + threshold) / 2 '#e8801a', 1 '#9c1c1c', nan_from '#9c1c1c', nan_from '#000000', \
        top_color '#000000')
    set cbtics add (threshold_label threshold)
} else {
    set palette defined (0 '#46327e', 0.33 '#2d708e', 0.67 '#38b977', 1 '#fde725', \
        nan_from '#fde725', nan_from '#000000', top_color '#000000')
}
set cbrange [0:top_color]
set cbtics add ('NaN' (nan_from + top_color) / 2) textcolor rgb ink
unset colorbox
if (is_first) {
    bar = height - head - 50 > 340 ? 340 : height - head - 50
    set colorbox user origin across(width - 104), down(head + bar) size across(14), 1 - down(bar)
    set label 6 value_label at screen across(width - 18), down(head + bar / 2) center rotate by 90 \
        textcolor rgb ink
}

# A viewer would blur a coarse image, so its cells are drawn one by one.
eval 'plot $map matrix using ($1 / (columns - 1)):($2 / (rows - 1)):($3 < 0 ? NaN : $3) notitle ' \
    .(columns * rows < 2000 ? 'with image pixels' : 'with image')
