#!/usr/bin/env bats
# The keys that export.

load desktop
load elements

@test "a writes the next 100 frames as BMPs from frame0000, without overlays or the highlight" {
    write_clock | compile
    play clock --json --size 120x90
    press "$SCENE" space Home Right Right Right Right Right Right Right h
    click "$SCENE" 60 45
    printed clock/face
    press "$SCENE" a
    said 'wrote 100 frames to export-1'

    assert_equal "$(ls -A export-1)" "$(seq -f 'frame%04g.bmp' 0 99)"
    assert_equal "$(identify -format '%m %wx%h\n' export-1/* | sort -u)" 'BMP3 120x90'
    assert_equal "$(convert export-1/* -crop 1x1+60+45 -depth 8 rgb:- | od -An -v -tu1 | xargs)" \
        "$(seq -f '%g 0 255' 7 106 | xargs)"
    sceneplay scene.bin -t 7 --size 120x90 -o expected.png
    assert_equal "$(differences export-1/frame0000.bmp expected.png)" 0

    # The window is where it was, and still works.
    click "$SCENE" 2 45
    press "$SCENE" h Right
    shows 60 45 '8 0 255'
}

@test "g writes them as one GIF, and each export has a new folder" {
    write_clock | compile
    mkdir export-1
    echo mine >export-1/film.gif
    play clock --size 120x90
    press "$SCENE" space Home g
    said 'wrote 100 frames to export-2/film.gif'
    assert_equal "$(<export-1/film.gif)" mine
    assert_equal "$(convert export-2/film.gif -coalesce -crop 1x1+60+45 -depth 8 rgb:- |
        od -An -v -tu1 | xargs)" "$(seq -f '%g 0 255' 0 99 | xargs)"
}

@test "an export has the window's view and size" {
    write_shelf | compile
    play Shelf --no-panel
    drag 3 100 100 160 100
    xdotool windowsize "$SCENE" 160 120
    shows_export --orbit 30,0 --size 160x120
    press "$SCENE" a
    said 'wrote 100 frames'
    assert_equal "$(differences export-1/frame0099.bmp expected.png)" 0
}

@test "an export that cannot be written is reported, and the window stays" {
    write_pair | compile
    mkdir doomed
    cd doomed
    SCENE_FILE=../scene.bin play pair
    mv stderr stdout ..
    enter_scratch
    rmdir doomed
    press "$SCENE" a
    said 'cannot make the folder export-1: No such file or directory'
    shows 200 300 "$RED"
}

@test "Esc cancels an export and removes it, and the next Esc quits" {
    { echo '(Scene (frames 0 999999) (size 120 90))' && write_clock; } | compile
    play clock
    press "$SCENE" space Home a
    eventually test -e export-1/frame0001.bmp
    press "$SCENE" Escape
    said 'the export was cancelled'
    [[ ! -e export-1 ]]
    press "$SCENE" Right
    shows 60 25 '1 0 255'
    press "$SCENE" g
    eventually test -d export-1
    press "$SCENE" Escape
    eventually test ! -e export-1
    quit_with Escape
}

# Left alone, each of these frames would take many minutes.
@test "Esc, in the element window too, cancels an export within a traced frame" {
    compile <<<'(Material m (ks 1) (kt 0.9)) (G g (For k 1 9 (I (Sphere (material m) (radius k))))) (Render g)'
    play g --panel --trace --size 1500x1300 --samples 64 --depth 100 --threads 1
    open_elements
    press "$SCENE" g
    eventually test -d export-1
    press "$ELEMENTS" Escape
    said 'the export was cancelled'
    [[ ! -e export-1 ]]
}

# While the player is stopped, the keys gather, and so they all arrive at one instant.
@test "a jiggle that is under way swings through the export, as --jiggle does" {
    write_pair | compile
    play pair --panel --size 120x120
    open_elements
    press "$SCENE" space Home
    kill -STOP "$PLAYER"
    press "$ELEMENTS" Down End j a
    kill -CONT "$PLAYER"
    said 'wrote 100 frames'
    sceneplay scene.bin --size 120x120 --jiggle over@0 -t 8 -o expected.png
    assert_equal "$(differences export-1/frame0008.bmp expected.png)" 0
    (($(differences export-1/frame0008.bmp export-1/frame0099.bmp) > 100))
}
