# Gives each test an X server of its own, and ways to work the player as a user would. Nothing here
# waits for a fixed time: a check on what the player shows or prints is repeated until it holds.

# shellcheck source=tests/e2e/common.bash
source "$BATS_TEST_DIRNAME/../common.bash"

RED='255 0 0' GREEN='0 255 0' BLUE='0 0 255' WHITE='255 255 255' BLACK='0 0 0'
export RED GREEN BLUE WHITE BLACK

# The server takes the first free display, and writes its number once it is ready. -r turns off key
# repeat, which a slow moment between a press and its release would set off.
setup() {
    enter_scratch
    write_square
    mkfifo display
    Xvfb -displayfd 4 -screen 0 2200x1400x24 -nolisten tcp -noreset -r 4>display 2>/dev/null 3>&- &
    SERVER=$!
    read -r DISPLAY <display
    export DISPLAY=:$DISPLAY
}

# Every test ends by quitting, so that a crash or a sanitizer's finding fails it.
teardown() {
    local status=0 process
    [[ -z ${PLAYER-} ]] || quit_with q || status=$?
    for process in ${PLAYER-} ${HELPER-} ${SERVER-}; do
        kill "$process" 2>/dev/null || true
        wait "$process" || true
    done
    [[ ! -s stderr ]] || cat stderr
    return "$status"
}

# ---- The player and its windows ----

# window TITLE: prints the id of the one window that has that title.
window() {
    xdotool search --onlyvisible --name "^$1\$"
}

is_gone() {
    ! window "$1" >/dev/null
}

has_focus() {
    assert_equal "$(xdotool getwindowfocus getwindowname)" "$1"
}

# play TITLE [OPTION...]: plays scene.bin, and sets SCENE to the window, which must have that title.
play() {
    sceneplay "${SCENE_FILE:-scene.bin}" "${@:2}" >stdout 2>stderr 3>&- &
    PLAYER=$!
    eventually has_focus "$1"
    SCENE=$(window "$1")
}

has_ended() {
    ! kill -0 "$PLAYER" 2>/dev/null
}

# ends_with STATUS
ends_with() {
    local status=0
    eventually has_ended || return 1
    wait "$PLAYER" || status=$?
    PLAYER=
    assert_equal "$status" "$1"
}

quit_with() {
    press "$SCENE" "$1"
    ends_with 0
}

has_size() {
    assert_equal "$(xdotool getwindowgeometry "$1" | sed -n 's/.*Geometry: //p')" "$2"
}

is_asleep() {
    is_idle "$PLAYER"
}

# ---- Input ----

# press WINDOW KEY...
press() {
    xdotool windowfocus --sync "$1" key "${@:2}"
}

# enter WINDOW TEXT
enter() {
    xdotool windowfocus --sync "$1" type -- "$2"
}

# click WINDOW X Y [BUTTON]
click() {
    xdotool mousemove --window "$1" "$2" "$3" click --delay 0 "${4:-1}"
}

# drag BUTTON X Y TO_X TO_Y: in the scene.
drag() {
    xdotool mousemove --window "$SCENE" "$2" "$3" mousedown "$1" \
        mousemove --window "$SCENE" "$4" "$5" mouseup "$1"
}

# ---- What is on the screen ----

# shoot WINDOW [FILE]
shoot() {
    import -silent -depth 8 -window "$1" "${2:-shot.ppm}"
}

# has_pixels PPM X Y 'R G B' [X Y 'R G B']...: each channel within 1. The file is read where the
# pixel lies, since starting ImageMagick for each would take most of a test's time.
has_pixels() {
    local image=$1 magic width height most red green blue r g b
    { read -r magic && read -r width height && read -r most; } <"$image"
    local header="$magic $width $height $most " size=$((most > 255 ? 2 : 1))
    shift
    while (($# > 0)); do
        (($1 < width && $2 < height)) || return
        read -r r g b <<<"$(od -An --endian=big -tu$size -N$((3 * size)) \
            -j$((${#header} + 3 * size * ($2 * width + $1))) "$image")"
        [[ $magic == P6 && -n $b ]] || return
        r=$((r * 255 / most)) g=$((g * 255 / most)) b=$((b * 255 / most))
        read -r red green blue <<<"$3"
        (((r - red) ** 2 <= 1 && (g - green) ** 2 <= 1 && (b - blue) ** 2 <= 1)) ||
            assert_equal "$r $g $b at $1,$2" "$3 at $1,$2" || return
        shift 3
    done
}

shows_now() {
    shoot "$1" && has_pixels shot.ppm "${@:2}"
}

# shows X Y 'R G B' [X Y 'R G B']...: in the scene, all at once.
shows() {
    eventually shows_now "$SCENE" "$@"
}

# differences IMAGE IMAGE [CROP]: prints how many pixels differ.
differences() {
    convert "$1" "$2" ${3:+-crop "$3" +repage} -fuzz 1% -metric AE -compare -format '%[distortion]' info:
}

# is_like WINDOW IMAGE [CROP]
is_like() {
    shoot "$1" && assert_equal "$(differences shot.ppm "$2" "${3-}")" 0
}

# is_unlike WINDOW IMAGE [CROP]
is_unlike() {
    shoot "$1" && (($(differences shot.ppm "$2" "${3-}") > 0))
}

# shows_export [OPTION...]: the scene looks as it does when exported with those options.
shows_export() {
    sceneplay scene.bin -o expected.png "$@"
    eventually is_like "$SCENE" expected.png "${CROP-}"
}

has_printed() {
    assert_equal "$(jq -r .path stdout | xargs)" "$*"
}

# printed PATH...: the hits of all the picks so far, when the player was given --json.
printed() {
    eventually has_printed "$@"
}

# said TEXT: on stderr.
said() {
    eventually grep -qF -- "$1" stderr
}

# ---- Scenes ----

# A flat scene has 15 pixels to the unit. Red covers pixels 150..329 across and green 270..449,
# both 210..389 down; green is painted later.
write_pair() {
    cat <<'EOF'
(Include square "square.obj")
(G pair
    (I under square (S 6 6) (T -4 0) (color 1 0 0))
    (I over square (S 6 6) (T 4 0) (color 0 1 0)))
(Render pair)
EOF
}

# The middle of the picture tells the frame: its red is t mod 256, and its green t / 256.
write_clock() {
    cat <<'EOF'
(Include square "square.obj")
(G clock (I face square (S 10 10) (color {mod(t, 256) / 255} {floor(t / 256) / 255} 1)))
(Render clock)
EOF
}

is_at_frame() {
    shoot "$SCENE" && assert_equal "$(pixel shot.ppm 300 300)" "$(($1 % 256)) $(($1 / 256)) 255"
}

# Seen from +z in white ambient light, with 20 pixels to the unit at z = 0. The red cube is at pixel
# 100,150 and the green one at 300,150; the blue ball is at 200,150, before the white wall.
write_shelf() {
    cat <<'EOF'
ambientlight glow 1 1 1
cube brick 1 0 0
cube leaf 0 1 0
sphere ball 0 0 1
polygon wall 1 1 1
4
-2 -2 -1
2 -2 -1
2 2 -1
-2 2 -1
group left
translate -5 0 0
brick
group right
translate 5 0 0
leaf
group middle
scale 2 2 1
ball
group shelf
identity
left right middle wall glow
window Shelf
size 400 300
lookat 0 0 75 0 0 0
perspective 11.42118627 1 200
shelf
EOF
}
