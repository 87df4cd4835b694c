# Places one panel, whose frame is `left`, `right`, `top` and `bottom` in pixels. Its tics are set
# already, and an axis with an empty `x_label` or `y_label` borrows a neighbour's.
if (!is_first) {
    unset label
    unset arrow
}
set lmargin at screen across(left)
set rmargin at screen across(right)
set tmargin at screen down(top)
set bmargin at screen down(bottom)
set xrange [0:1]
set yrange [0:1]
set label 3 panel_title at screen across(left), down(top - 12 - (has_one_key ? 0 : key_height)) \
    font bold textcolor rgb ink
set label 4 x_label at screen across((left + right) / 2), down(bottom + 35) center \
    textcolor rgb ink
set label 5 y_label at screen across(left - 58 - y_label_shift), down((top + bottom) / 2) center rotate by 90 \
    textcolor rgb ink
