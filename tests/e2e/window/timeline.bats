#!/usr/bin/env bats
# The timeline, which in a window of 600 by 600 lies at y = 578.

load desktop

# play_clock KEY...: paused at its first frame.
play_clock() {
    { echo "(Scene (samples 1) $*)" && write_clock; } | compile
    play clock --json
    press "$SCENE" space Home
}

knob_is_between() {
    shoot "$SCENE"
    local left
    left=$(convert shot.ppm -crop 470x3+40+573 +repage -fuzz 5% -fill black +opaque 'rgb(228,231,236)' \
        -bordercolor black -border 1 -format %@ info: | cut -d+ -f2)
    ((left + 40 >= $1 && left + 40 <= $2))
}

@test "a click goes to a frame of the scene's range, and picks nothing" {
    play_clock '(frames 10 14)'
    eventually is_at_frame 10
    click "$SCENE" 275 578
    eventually is_at_frame 12
    click "$SCENE" 480 578
    eventually is_at_frame 14
    click "$SCENE" 170 598
    eventually is_at_frame 11
    click "$SCENE" 560 578 # the frame's number
    click "$SCENE" 300 300
    printed clock/face
}

@test "the knob shows the frame" {
    play_clock '(frames 10 14)'
    eventually knob_is_between 60 80
    press "$SCENE" Right Right
    eventually knob_is_between 260 285
}

@test "a drag holds a playing scene, reaches past both ends, and then lets it play on" {
    play_clock '(frames -5 900)'
    press "$SCENE" space
    xdotool mousemove --window "$SCENE" 200 578 mousedown 1 mousemove --window "$SCENE" 599 100
    eventually is_at_frame 900
    eventually is_asleep
    xdotool mousemove --window "$SCENE" 0 300
    shows 300 300 '251 0 255'
    xdotool mouseup 1
    run ! is_asleep
    assert_equal "$(<stdout)" ''
}

@test "its button pauses and plays" {
    play_clock
    eventually is_asleep
    click "$SCENE" 24 578
    run ! is_asleep
    click "$SCENE" 24 578
    eventually is_asleep
}

@test "with no frames of its own a scene has 0 to 99, and twice as many when it has run past them" {
    play_clock '(frames 0 1)'
    write_clock | sed 's/clock/dial/' | compile
    eventually window dial
    drag 1 200 578 599 578
    eventually is_at_frame 99
    press "$SCENE" Right
    drag 1 200 578 599 578
    eventually is_at_frame 199
}
