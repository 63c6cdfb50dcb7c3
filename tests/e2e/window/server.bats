#!/usr/bin/env bats
# The X server fails the player.

load desktop

stop_server() {
    kill "$SERVER"
    wait "$SERVER" || true
    SERVER=
}

assert_lost() {
    ends_with 2
    assert_equal "$(<stderr)" 'sceneplay: error: lost the connection to the X server'
}

@test "losing the server while asleep is a failure of the system" {
    write_shelf | compile
    play Shelf
    shows 100 150 "$RED"
    stop_server
    assert_lost
}

@test "so is being cut off while playing" {
    write_clock | compile
    play clock
    xdotool windowkill "$SCENE"
    assert_lost
}

@test "so is a window that another program destroys" {
    write_clock | compile
    play clock
    xdotool windowclose "$SCENE"
    ends_with 2
    said 'error: the X server refused a request: '
}

has_temporary_file() {
    compgen -G 'export-1/.*.tmp' >/dev/null
}

# The pictures are large, so that the export is still under way when the player is stopped.
@test "an export that is under way leaves nothing behind" {
    write_clock | compile
    play clock --size 2000x1300
    press "$SCENE" space g
    eventually has_temporary_file
    kill -STOP "$PLAYER"
    stop_server
    kill -CONT "$PLAYER"
    assert_lost
    [[ ! -e export-1 ]]
}
