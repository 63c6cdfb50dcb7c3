#!/bin/bash
# screenshot.sh WAVE.SCD OUTPUT: the window, with a pick and a mistake, on an X server of its own.
set -eu
output=$(realpath "$2")
folder=$(mktemp -d)
cp "$1" "$folder/wave.scd"
cd "$folder"
trap 'jobs -p | tac | xargs kill; rm -r "$folder"' EXIT

mkfifo display
Xvfb -displayfd 4 -screen 0 800x800x24 -nolisten tcp 4>display &
read -r DISPLAY <display
export DISPLAY=:$DISPLAY XDG_SESSION_TYPE=x11
sceneplay wave.scd >/dev/null 2>errors &
window=$(xdotool search --sync --onlyvisible --name '^wave$')
xdotool windowfocus --sync "$window" key space mousemove 200 578 click 1 \
    mousemove 200 250 mousedown 2 mousemove 200 160 mouseup 2 mousemove 300 215 click 1
sed -i 's/radius/radios/' wave.scd
until grep -q error errors; do
    sleep 0.1
done
sleep 1
import -window "$window" -strip "$output"
