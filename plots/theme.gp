# The look of every figure. Takes `format`; `width` and `height` in pixels; `title`; and `note`,
# which starts `note_top` pixels down.
#
# SVG and PDF have no background, and every ink has a contrast of 3 or more on both white and
# near-black. The hues are Okabe and Ito's for colour-blind readers, some of them darkened.
set encoding utf8
if (format eq 'svg') {
    set terminal svg size width,height dynamic noenhanced font 'Arial,13' round
}
if (format eq 'png') {
    set terminal pngcairo size 2*width,2*height noenhanced font 'Arial,13' fontscale 1.4 \
        linewidth 2 pointscale 2 round
}
if (format eq 'pdf') {
    set terminal pdfcairo size width/96.0,height/96.0 noenhanced font 'Arial,13' fontscale 0.53 \
        linewidth 1.5 transparent round
}

heading = 'Arial Bold,16'
bold = 'Arial Bold,13'
ink = '#808080'
faint = '#c8808080'
hue(i) = word('#d55e00 #0a7cc2 #009e73 #c06a9c #b08400 #808080', (i - 1) % 6 + 1)

# From pixels, measured from the top left, to the screen's coordinates.
across(pixels) = pixels / real(width)
down(pixels) = 1 - pixels / real(height)

set border 3 back linecolor rgb ink
set tics nomirror out scale 0.5 textcolor rgb ink
set grid linetype 1 linewidth 0.6 linecolor rgb faint
set xtics offset 0, 0.45
set ytics offset 0.6, 0
unset key
set label 1 title at screen across(12), down(18) font heading textcolor rgb ink
set label 2 note at screen across(12), down(note_top + 6) textcolor rgb ink
