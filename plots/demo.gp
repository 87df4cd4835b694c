# Labels the demo's panels, pixel for pixel. It runs in the demo's folder, where rows count down from 0.
heading = "front textcolor '#ffffff' font 'Sans Bold,19'"
remark = "front textcolor '#dde4ee' font 'Sans,15'"
warning = "front textcolor '#ffa860' font 'Sans Bold,15'"
tag = "front center textcolor '#ffffff' font 'Sans,15'"
load 'labels.gp'
set terminal pngcairo size width,height noenhanced background '#000000'
set output 'demo.png'
set margins 0, 0, 0, 0
unset border
unset tics
unset key
plot [0:width] [-height:0] 'panels.png' binary filetype=png origin=(0.5,0.5-height) with rgbimage
