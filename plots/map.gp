# One heat map: $map has `rows` lines of `columns` positions on the colour scale, where 2 stands for
# NaN, 3 for a silhouette and -1 for a cell with no data. `heat` lists the colours of src/check/heat.h.
unset grid
set border 15 front
bar = height - head - 50 > 340 ? 340 : height - head - 50
band = bar > 200 ? 0.09 : 0.18
nan_from = 1 + band / 3
nan_to = nan_from + band
top_color = nan_to + has_silhouettes * band
tint(i) = "'".word(heat, i)."'"
beyond = 'nan_from '.tint(6).', nan_to '.tint(6)
if (has_silhouettes) {
    beyond = beyond.', nan_to '.tint(7).', top_color '.tint(7)
    set cbtics add ('edge' (nan_to + top_color) / 2)
}
if (threshold > 0 && threshold < 1) {
    eval 'set palette defined (0 '.tint(1).', threshold '.tint(2).', threshold '.tint(3) \
        .', (1 + threshold) / 2 '.tint(4).', 1 '.tint(5).', nan_from '.tint(5).', '.beyond.')'
    set cbtics add (threshold_label threshold)
} else {
    eval "set palette defined (0 '#46327e', 0.33 '#2d708e', 0.67 '#38b977', 1 '#fde725', " \
        ."nan_from '#fde725', ".beyond.')'
}
place(value) = value < 0 ? NaN : value >= 2 ? nan_from + (value - 1.5) * band : value
set cbrange [0:top_color]
set cbtics add ('NaN' (nan_from + nan_to) / 2) textcolor rgb ink
unset colorbox
if (is_first) {
    set colorbox user origin across(width - 104), down(head + bar) size across(14), 1 - down(bar)
    set label 6 value_label at screen across(width - 18 - value_label_shift), down(head + bar / 2) center rotate by 90 \
        textcolor rgb ink
}

# A viewer would blur a coarse image, so its cells are drawn one by one.
eval 'plot $map matrix using ($1 / (columns - 1)):($2 / (rows - 1)):(place($3)) notitle ' \
    .(columns * rows < 2000 ? 'with image pixels' : 'with image')
