#!/usr/bin/env bats
# The scene's window: its size, its clock and its keys.

load desktop

@test "a flat scene opens at 600x600 under its root's name, later painted over earlier" {
    write_pair | compile
    play pair
    has_size "$SCENE" 600x600
    shows 200 300 "$RED" 300 300 "$GREEN" 400 300 "$GREEN" 300 100 "$BLACK"
    shows_export
    is_gone Elements
}

@test "a CS4451 scene has its own title and size, and its aspect follows a resize" {
    write_shelf | compile
    play Shelf --no-panel
    has_size "$SCENE" 400x300
    shows 100 150 "$RED" 300 150 "$GREEN" 200 150 "$BLUE" 230 180 "$WHITE"

    # Twice as high: 40 pixels to the unit, both ways, so the ball's radius is 40.
    xdotool windowsize "$SCENE" 1000 600
    shows 300 300 "$RED" 700 300 "$GREEN" 535 300 "$BLUE" 545 300 "$WHITE" \
        500 335 "$BLUE" 500 345 "$WHITE"
    is_gone Elements
}

@test "--size, --background and --samples apply to the window" {
    write_shelf | compile
    local options=(--size 333x222 --background '0.2,0.4,0.6' --samples 4)
    play Shelf --no-panel "${options[@]}"
    has_size "$SCENE" 333x222
    shows 5 5 '51 102 153'
    shows_export "${options[@]}"
}

@test "an animated scene moves by itself" {
    write_clock | compile
    play clock
    shows 300 100 "$BLACK"
    for _ in 1 2 3; do
        shoot "$SCENE" before.ppm
        eventually is_unlike "$SCENE" before.ppm 10x10+300+300
    done
}

milliseconds() {
    date +%s%3N
}

# The player was surely playing between the inner readings of the clock, and surely not outside the
# outer ones. A pick's output shows that the key before it has been handled.
@test "frames follow the clock at 30 a second, even when the player is held up" {
    write_clock | compile
    play clock --json
    press "$SCENE" space Home
    eventually is_at_frame 0

    local outer_start inner_start inner_end outer_end low high frame
    outer_start=$(milliseconds)
    press "$SCENE" space
    click "$SCENE" 300 300
    printed clock/face
    inner_start=$(milliseconds)
    kill -STOP "$PLAYER"
    sleep 2
    kill -CONT "$PLAYER"
    inner_end=$(milliseconds)
    press "$SCENE" space
    click "$SCENE" 300 300
    printed clock/face clock/face
    outer_end=$(milliseconds)

    click "$SCENE" 300 100 # a miss, to lift the highlight
    eventually is_asleep
    shoot "$SCENE"
    read -r low high _ < <(pixel shot.ppm 300 300)
    frame=$((high * 256 + low))
    ((frame >= (inner_end - inner_start) * 30 / 1000 - 1))
    ((frame <= (outer_end - outer_start) * 30 / 1000 + 1))
}

@test "the arrows step and pause, never before frame 0, and Home restarts" {
    write_clock | compile
    play clock
    press "$SCENE" Left Home
    eventually is_at_frame 0
    shoot "$SCENE" first.ppm
    press "$SCENE" Right Right Right Left
    eventually is_at_frame 2
    is_unlike "$SCENE" first.ppm 200x40+400+560 # the frame number
    press "$SCENE" Left Left Left Left Right
    eventually is_at_frame 1
}

@test "-t sets the frame to start at" {
    compile <<<'(Include s "square.obj") (G late (I a s (color {step(1e6, t)} 0 1))) (Render late)'
    play late -t 1e6
    shows 300 300 '255 0 255'
    press "$SCENE" Home
    shows 300 300 "$BLUE"
}

@test "a still scene uses no CPU, with the element window open" {
    write_shelf | compile
    play Shelf
    eventually window Elements
    eventually is_asleep
}

@test "a paused scene uses no CPU, and a playing one does" {
    write_clock | compile
    play clock
    run ! is_asleep
    press "$SCENE" space
    eventually is_asleep
}

@test "b turns the level boxes off and on, with Caps Lock too" {
    write_pair | compile
    play pair
    sceneplay scene.bin -o boxes.png --boxes
    press "$SCENE" b
    shows_export --no-boxes
    is_unlike "$SCENE" boxes.png
    press "$SCENE" B
    shows_export --boxes
}

@test "h shows the help, and hides it again" {
    write_pair | compile
    play pair
    shows_export
    press "$SCENE" h
    eventually is_unlike "$SCENE" expected.png
    press "$SCENE" h
    shows_export
}

@test "Esc quits with status 0" {
    write_pair | compile
    play pair
    quit_with Escape
    assert_equal "$(cat stdout stderr)" ''
}

@test "with no display it says how to export instead" {
    write_pair | compile
    run -2 env -u DISPLAY sceneplay scene.bin
    [[ $output == *'error: cannot open a window: '[A-Za-z]* ]] # in GLFW's words
    assert_contains "$output" '-o shot.png'
}

@test "a scene past --max-nodes is refused before a window opens" {
    write_pair | compile
    run -1 sceneplay scene.bin --max-nodes 1
    assert_contains "$output" '--max-nodes'
}

@test "a later frame past --max-nodes pauses the scene, and the status tells of it" {
    compile <<'EOF'
(Include square "square.obj")
(G four (I a square) (I b square) (I c square) (I d square))
(G many (I a four) (I b four) (I c four) (I d four))
(G show (I one square) (I crowd many (lod {3 * step(5, t)})))
(Render show)
EOF
    play show --max-nodes 10 --no-boxes
    said --max-nodes
    eventually is_asleep
    press "$SCENE" q
    ends_with 1
}

@test "--jiggle moves a still scene by the frame, which then sleeps" {
    write_pair | compile
    play pair --no-boxes --jiggle over@0
    eventually is_asleep
    shows_export --no-boxes
    press "$SCENE" space Home Right Right Right
    CROP=600x550+0+0 shows_export --no-boxes --jiggle over@0 -t 3
}

@test "a window at the limit has its size, and one past it is scaled down" {
    write_pair | compile
    play pair --size 8192x8
    has_size "$SCENE" 8192x8
    quit_with q
    play pair --size 16384x32
    has_size "$SCENE" 8192x16
}
