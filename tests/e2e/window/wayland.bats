#!/usr/bin/env bats
# The windows under a Wayland compositor, on a screen of twice the density. Debian 12's GLFW is built
# for X11 alone, so these are skipped unless GLFW has Wayland and sway and grim are installed.

load desktop

# sway will not run as root, so root runs it as nobody, in a folder that nobody can reach.
setup() {
    enter_scratch
    grep -q libwayland-client "$(ldd "$BUILD/sceneplay" | awk '/libglfw/ { print $3 }')" ||
        skip 'this GLFW has no Wayland'
    hash sway grim || skip 'it needs sway and grim'
    write_square
    local as_user=()
    COMPOSITOR_HOME=$(mktemp -d)
    export XDG_RUNTIME_DIR=$COMPOSITOR_HOME XDG_SESSION_TYPE=wayland WAYLAND_DISPLAY=wayland-1
    printf '%s\n' 'output * resolution 1600x1300 scale 2' 'xwayland disable' 'swaybg_command -' \
        'for_window [title=".*"] floating enable, border none' >"$COMPOSITOR_HOME/config"
    if ((EUID == 0)); then
        chown -R nobody "$COMPOSITOR_HOME"
        as_user=(setpriv --reuid=nobody --regid=nogroup --clear-groups)
    fi
    WLR_BACKENDS=headless WLR_RENDERER=pixman "${as_user[@]}" \
        sway --config "$COMPOSITOR_HOME/config" 2>compositor.log 3>&- &
    SERVER=$!
    export SWAYSOCK
    eventually finds_compositor
}

finds_compositor() {
    SWAYSOCK=$(compgen -G "$COMPOSITOR_HOME/sway-ipc.*") && swaymsg -qt get_version
}

teardown() {
    local status=0 process
    if [[ -n ${PLAYER-} ]]; then
        { tell "$SCENE" kill && ends_with 0; } || status=$?
    fi
    for process in ${PLAYER-} ${SERVER-}; do
        kill "$process" 2>/dev/null || true
        wait "$process" || true
    done
    [[ -z ${COMPOSITOR_HOME-} ]] || rm -r "$COMPOSITOR_HOME"
    [[ ! -s stderr ]] || cat stderr
    return "$status"
}

# tell TITLE COMMAND: has the compositor act on a window.
tell() {
    swaymsg -q "[title=\"^$1\$\"] $2"
}

# shoot TITLE: the window as the screen has it, pixel for pixel.
shoot() {
    local place
    place=$(swaymsg -t get_tree | jq -er --arg title "$1" \
        '.. | objects | select(.name == $title and .visible).rect | "\(.x),\(.y) \(.width)x\(.height)"') &&
        grim -t ppm -g "$place" shot.ppm
}

has_size() {
    shoot "$1" && assert_equal "$(identify -format %wx%h shot.ppm)" "$2"
}

play() {
    sceneplay scene.bin "${@:2}" >stdout 2>stderr 3>&- &
    PLAYER=$!
    export SCENE=$1
    eventually shoot "$1"
}

@test "on Wayland, --size is in pixels" {
    write_shelf | compile
    play Shelf --no-panel --size 500x300
    eventually has_size Shelf 500x300
    shows_export --size 500x300
}

@test "on Wayland, a scene's own size is in points, after a reload too" {
    write_shelf | compile
    play Shelf --no-panel
    eventually has_size Shelf 800x600
    shows_export --size 800x600
    write_shelf | sed 's/^size.*/size 500 150/' | compile
    eventually has_size Shelf 1000x300
    shows 400 150 "$RED" 600 150 "$GREEN"
}

# The scratchpad is sway's way to minimise. Each reload draws the scene, and adds a row to the list,
# whose checkbox is looked for.
@test "on Wayland, the element window goes on while the scene is out of sight" {
    write_clock | compile
    play clock --panel
    eventually shoot Elements
    tell clock 'move scratchpad'
    local row instances='(I face square)'
    for row in 2 3 4; do
        instances+=" (I row$row square)"
        compile <<<"(Include square \"square.obj\") (G clock $instances) (Render clock)"
        eventually shows_now Elements 96 $((2 * (14 + 24 * row))) '72 140 240'
    done
}

@test "losing the Wayland compositor is a failure of the system" {
    write_clock | compile
    play clock --panel
    kill -KILL "$SERVER"
    ends_with 2
    said 'error: lost the connection to the Wayland compositor'
}
