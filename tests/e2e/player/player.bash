# Shared by the player's tests.

load ../common

setup() {
    enter_scratch
    write_square
}

# shoot IMAGE [OPTION...]: exports scene.bin, without level boxes unless an option asks for them.
shoot() {
    sceneplay scene.bin --no-boxes -o "$@"
}

# shoot_counting IMAGE [OPTION...]: the same with OpenGL, and notes which paths that took. In a flat
# scene, the rasteriser must agree in all but $unlike pixels in 1,000, or else in all but 5.
shoot_counting() {
    count_paths scene.bin --no-boxes -o "$@" >paths.txt
    awk -v most="${unlike:-5}" '$1 == "compared" { all = $2 } $1 == "unlike" && 1000 * $2 > most * all {
        print "the rasteriser differs in", $2, "pixels of", all; exit 1 }' paths.txt
}

# assert_paths CONDITION...: each is NAME=COUNT or NAME>COUNT, of the last shoot_counting. The names
# are in player/render/gl/statistics.h.
assert_paths() {
    local condition count
    for condition; do
        count=$(sed -n "s/^${condition%[=>]*} //p" paths.txt)
        case $condition in
        *=*) [[ $count == "${condition#*=}" ]] ;;
        *) [[ $count -gt ${condition#*>} ]] ;;
        esac || {
            printf 'expected: %s\n  actual: %s\n' "$condition" "$(xargs <paths.txt)" >&2
            return 1
        }
    done
}

# assert_pixel IMAGE X Y 'R G B' [TOLERANCE]
assert_pixel() {
    assert_near "$(pixel "$1" "$2" "$3")" "$4" "${5:-0}"
}

# differences IMAGE IMAGE [LEVELS]: counts the pixels with a channel more than LEVELS of 255 apart.
differences() {
    convert "$1" "$2" -alpha off -compose difference -composite -separate -evaluate-sequence max \
        -threshold $((257 * ${3:-0} + 128)) -precision 12 -format '%[fx:round(mean*w*h)]' info:
}

# covered IMAGE: counts the pixels that are not black.
covered() {
    convert "$1" -alpha off -separate -evaluate-sequence max -threshold 0 -precision 12 \
        -format '%[fx:round(mean*w*h)]' info:
}

# count_color IMAGE COLOR: counts the pixels of exactly that colour.
count_color() {
    convert "$1" -alpha off -fill black +opaque "$2" miff:- | covered -
}

# extent IMAGE: prints WxH+X+Y of what is not black.
extent() {
    convert "$1" -bordercolor black -border 1 -trim -format '%wx%h+%[fx:page.x-1]+%[fx:page.y-1]' info:
}

# assert_alike IMAGE IMAGE [LEVELS [PIXELS]]: the first shows something, and the second differs from
# it by more than LEVELS in no more than PIXELS.
assert_alike() {
    [[ $(covered "$1") -gt 0 ]]
    assert_near "$(differences "$1" "$2" "${3:-0}")" 0 "${4:-0}"
}

# refused STATUS MESSAGE ARGUMENT...: sceneplay exits so, with one line that holds the message.
refused() {
    local expected=$1 message=$2 actual=0
    shift 2
    sceneplay "$@" >refused.out 2>refused.err || actual=$?
    assert_contains "$(<refused.err)" "$message"
    assert_equal "$actual $(wc -l <refused.err) $(wc -c <refused.out)" "$expected 1 0"
}

# write_grid N: writes grid.obj, which is square.obj cut into N by N cells.
write_grid() {
    awk -v n="$1" 'BEGIN {
        for (i = 0; i < (n + 1)^2; i++) print "v", i % (n + 1) * 2 / n - 1, int(i / (n + 1)) * 2 / n - 1
        for (i = 1; i < n * (n + 1); i++) if (i % (n + 1)) print "f", i, i + 1, i + n + 2, i + n + 1
    }' >grid.obj
}

# write_cube: writes cube.obj, one unit across, with faces wound every way.
write_cube() {
    printf 'v %s\n' {-.5,.5}\ {-.5,.5}\ {-.5,.5} >cube.obj
    printf 'f %s\n' '1 2 4 3' '5 6 8 7' '1 2 6 5' '3 4 8 7' '1 3 7 5' '2 4 8 6' >>cube.obj
}

# A red square that slides right, a unit a frame, under a green one that stays.
compile_slider() {
    compile <<'END'
(Include square "square.obj")
(G top
  (I slider square (S 4 4) (T {t - 10} 0) (color 1 0 0))
  (I post square (S 2 8) (color 0 1 0)))
(Render top)
END
}

# A shiny ball, of far more than 256 colours, that crosses in front of one that stays.
compile_balls() {
    compile <<'END'
(Material shiny (ka 0.3) (kd 0.8) (ks 0.5) (ksp 12))
(Sphere ball (material shiny))
(Camera eye)
(Light warm (type point) (color 1 0.7 0.3))
(Light cold (type directional) (color 0.2 0.5 1))
(G top
  (I eye eye (T 0 0 9)) (I warm warm (T -5 4 6)) (I cold cold (R 60 0 1 0))
  (I still ball (S 1.4 1.4 1.4) (T 0 1.4 0))
  (I moving ball (T {t/10 - 1.5} -1.5 0) (color {0.5 + 0.5*cos(t/5)} 0.6 {0.5 - 0.5*cos(t/5)})))
(Render top)
END
}
