#!/usr/bin/env bats
# The mouse in the scene's window.

load desktop

# Of the flat pair: each square with a margin, and the corner where the result is written.
UNDER=100x200+140+200 OVER=100x200+360+200 CORNER=200x60+0+0

@test "a click where one shape covers another prints both, and highlights only the top one" {
    write_pair | compile
    play pair --json --no-boxes
    shows_export --no-boxes
    click "$SCENE" 300 300
    printed pair/over pair/under
    eventually is_unlike "$SCENE" expected.png "$OVER"
    is_like "$SCENE" expected.png "$UNDER"
    is_unlike "$SCENE" expected.png "$CORNER"

    click "$SCENE" 200 300
    printed pair/over pair/under pair/under
    eventually is_unlike "$SCENE" expected.png "$UNDER"
}

@test "in 3D the nearest hit comes first, and the records are those of --pick" {
    write_shelf | compile
    play Shelf --json --no-panel
    click "$SCENE" 205 145
    printed shelf/middle/ball shelf/wall
    assert_equal "$(<stdout)" "$(sceneplay scene.bin --pick 205,145 --json)"
}

@test "a miss says so, prints nothing and lifts the highlight" {
    write_pair | compile
    play pair --json --no-boxes
    shows_export --no-boxes
    click "$SCENE" 400 300
    eventually is_unlike "$SCENE" expected.png "$OVER"
    shoot "$SCENE" hit.ppm
    click "$SCENE" 300 500
    eventually is_like "$SCENE" expected.png "$OVER"
    is_unlike "$SCENE" expected.png "$CORNER"
    is_unlike "$SCENE" hit.ppm "$CORNER"
    printed pair/over
}

@test "a miss by one pixel still picks, and one by three does not" {
    write_pair | compile
    play pair --json
    click "$SCENE" 147 300
    click "$SCENE" 450 300
    printed pair/over
}

@test "a drag shows its rectangle, then picks and highlights all that is in it" {
    write_pair | compile
    play pair --json --no-boxes
    shows_export --no-boxes
    xdotool mousemove --window "$SCENE" 420 230 mousedown 1 mousemove --window "$SCENE" 180 100
    eventually is_unlike "$SCENE" expected.png 10x10+300+150
    xdotool mouseup 1
    printed pair/over pair/under
    eventually is_like "$SCENE" expected.png 10x10+300+150
    is_unlike "$SCENE" expected.png "$UNDER"
    is_unlike "$SCENE" expected.png "$OVER"

    drag 1 400 300 900 900 # it ends outside the window
    printed pair/over pair/under pair/over
}

@test "a right drag orbits by half a degree a pixel, picks follow, and r resets" {
    write_shelf | compile
    play Shelf --json --no-panel
    drag 3 20 50 380 50
    shows 100 150 "$GREEN" 300 150 "$RED" 200 150 "$WHITE"
    click "$SCENE" 200 150
    printed shelf/wall shelf/middle/ball
    click "$SCENE" 200 280

    press "$SCENE" r
    shows 100 150 "$RED" 200 150 "$BLUE"
    drag 3 100 100 160 140
    CROP=400x240+0+60 shows_export --orbit 30,20
}

@test "a middle drag pans, and so does a right drag in a flat scene" {
    write_pair | compile
    play pair --no-boxes
    drag 2 300 300 400 300
    shows 249 300 "$BLACK" 250 300 "$RED" 549 300 "$GREEN" 550 300 "$BLACK"
    drag 3 300 300 300 200
    shows 300 109 "$BLACK" 300 110 "$RED" 300 289 "$RED" 300 290 "$BLACK"
}

@test "the wheel zooms about the pointer, and f fits" {
    write_pair | compile
    play pair --no-boxes
    click "$SCENE" 150 300 4 # by 1.2: the pair's 300 pixels become 360
    shows 148 300 "$BLACK" 152 300 "$RED" 508 300 "$GREEN" 512 300 "$BLACK"
    press "$SCENE" f
    shows_export --no-boxes --fit
}

@test "a pick is right after a resize" {
    write_pair | compile
    play pair --json --no-boxes
    xdotool windowsize "$SCENE" 900 300
    shows 380 150 "$RED" 520 150 "$GREEN"
    click "$SCENE" 380 150
    printed pair/under
}

@test "on a screen of twice the density, windows are twice the size and clicks still land" {
    xprop -root -format RESOURCE_MANAGER 8s -set RESOURCE_MANAGER 'Xft.dpi: 192'
    write_shelf | compile
    play Shelf --json
    has_size "$SCENE" 800x600
    shows 200 300 "$RED" 600 300 "$GREEN"
    eventually window Elements
    click "$(window Elements)" 102 84 # the checkbox of "left"
    shows 200 300 "$BLACK" 600 300 "$GREEN"
    click "$SCENE" 600 300
    printed shelf/right/leaf
}

@test "a pick that cannot be printed is an error" {
    write_pair | compile
    ln -s /dev/full stdout
    play pair
    click "$SCENE" 300 300
    ends_with 2
    said 'No space left on device'
}
