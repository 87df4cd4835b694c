# The look of every figure. Takes `format`; `width` and `height` in pixels; `title`; and `note`,
# which starts `note_top` pixels down. It may be given `is_for_paper`, `has_size` and `is_physical`.
#
# SVG and PDF have no background, and every ink but the black for paper has a contrast of 3 or more on both white and
# near-black. The hues are Okabe and Ito's for colour-blind readers, some of them darkened.
if (!exists('has_size')) {
    is_for_paper = has_size = is_physical = 0
}
set encoding utf8
zoom = is_physical ? 0.8 : 1.0
if (format eq 'svg') {
    eval 'set terminal svg size floor(zoom * width + 0.5),floor(zoom * height + 0.5) ' \
        .(has_size ? 'fixed' : 'dynamic')." noenhanced font 'Arial,13' fontscale zoom round"
}
if (format eq 'png') {
    zoom = is_physical ? 2.5 : has_size ? 1 : 2
    set terminal pngcairo size floor(zoom * width + 0.5),floor(zoom * height + 0.5) noenhanced \
        font 'Arial,13' fontscale 0.7 * zoom linewidth zoom pointscale zoom round
}
if (format eq 'pdf') {
    set terminal pdfcairo size zoom * width / 96,zoom * height / 96 noenhanced font 'Arial,13' \
        fontscale 0.53 * zoom linewidth 1.5 * zoom transparent round
}

heading = 'Arial Bold,16'
bold = 'Arial Bold,13'
ink = is_for_paper ? '#000000' : '#808080'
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
