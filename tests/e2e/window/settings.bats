#!/usr/bin/env bats
# The window follows a scene's own settings, and its loops, through reloads.

load desktop
load elements

# compile_clock KEY...
compile_clock() {
    { echo "(Scene $*)" && write_clock; } | compile
}

@test "the window goes round the scene's frames, and a exports them" {
    compile_clock '(frames 40 44) (title "Round we go")'
    play 'Round we go'
    press "$SCENE" space Home
    eventually is_at_frame 40
    press "$SCENE" Left
    eventually is_at_frame 44
    press "$SCENE" space
    eventually is_at_frame 42
    press "$SCENE" a
    said 'wrote 5 frames'
    assert_equal "$(pixel export-1/frame0000.bmp 300 300), $(pixel export-1/frame0004.bmp 300 300)" '40 0 255, 44 0 255'
}

@test "a reload follows the settings that no flag gives" {
    compile_clock '(frames 0 9) (samples 1) (background 1 0 0)'
    play clock
    press "$SCENE" space Home
    shows 300 300 "$BLUE" 100 300 "$RED"
    # The face's edge, at 10 units, now runs through the middle of pixel 300.
    compile_clock '(frames 70 79) (size 400 400) (background 0 1 0) (extent {2000 / 100.5})'
    eventually has_size "$SCENE" 400x400
    shows 200 200 '70 0 255' 301 200 "$GREEN" 300 200 '35 128 128'
    quit_with q

    play clock --background 1,1,1 --size 300x300
    press "$SCENE" space
    compile_clock '(frames 7 7) (size 500 500) (background 1 0 0)'
    shows 150 150 '7 0 255' 20 150 "$WHITE"
    has_size "$SCENE" 300x300
}

# compile_row LAST 'R G B': squares at pixels 300, 330 and on, and one of that colour above them.
compile_row() {
    compile <<<"(Include s \"square.obj\")
        (G top (For k 0 $1 (I p s (T {2k} 0))) (I mark s (T 0 4) (color $2))) (Render top)"
}

@test "--hide reaches the rounds that a reload adds, and a tick outlasts it" {
    compile_row 1 '1 0 0'
    play top --hide top/p --panel --no-boxes
    open_elements
    tick 2 1
    shows 300 300 "$BLACK" 330 300 "$WHITE"
    compile_row 2 '0 1 0'
    shows 300 240 "$GREEN" 300 300 "$BLACK" 330 300 "$WHITE" 360 300 "$BLACK"
}

@test "one row unticks a long loop, and a pick finds its row within that" {
    compile_row 4999 '1 0 0'
    play top --panel --no-boxes
    open_elements
    tick 1 1
    shows 300 240 "$RED" 300 300 "$BLACK" 570 300 "$BLACK"
    tick 1 1
    shows 570 300 "$WHITE"
    click "$SCENE" 390 300
    is_selected 5
}
