#!/usr/bin/env bats
# The player follows its file.

load desktop
load elements

# write_tile 'R G B'
write_tile() {
    echo "(Include s \"square.obj\") (G tile (I a s (S 5 5) (color $1))) (Render tile)"
}

play_tile() {
    write_tile '0 1 0' | compile
    mv scene.bin green.bin
    write_tile '1 0 0' | compile
    cp scene.bin red.bin
    play tile
    shows 300 300 "$RED"
}

@test "a reload keeps the frame, the pause, the view and the boxes" {
    write_clock | compile
    play clock
    press "$SCENE" space Home Right Right Right b
    drag 2 300 300 400 300
    shows 300 300 '3 0 255' 200 300 "$BLACK"

    compile <<'EOF'
(Include square "square.obj")
(G dial (I face square (S 10 10) (color 1 {t / 255} 0)))
(Render dial)
EOF
    shows 300 300 '255 3 0' 249 300 "$BLACK" 250 300 '255 3 0' 549 300 '255 3 0' 550 300 "$BLACK"
    assert_equal "$(window dial)" "$SCENE"
    eventually is_asleep
}

@test "a reload keeps ticks, edits and dialogs by name, and closes those of what is gone" {
    write_shelf | compile
    play Shelf --hide wall
    open_elements
    tick 7 1
    tick 6 2
    edit 3 right
    edit 1 left
    fill "$DIALOG" 1 1 2
    shows 100 110 "$RED" 200 150 "$WHITE"

    write_shelf | sed 's/right/east/; s/^cube brick.*/cube brick 1 1 0/; s/^left east/east left/' | compile
    shows 100 110 '255 255 0' 200 150 "$WHITE" 300 150 "$GREEN"
    eventually is_gone 'Edit right'
    checkbox_is off 5 2 on 6 1 # the new branch is closed
    press "$DIALOG" BackSpace 4
    shows 100 70 '255 255 0'
}

@test "a new size in the file resizes the window" {
    write_shelf | compile
    play Shelf --no-panel
    write_shelf | sed 's/^size.*/size 500 150/' | compile
    eventually has_size "$SCENE" 500x150
    shows 200 75 "$RED" 300 75 "$GREEN"
}

@test "cp over the open file reloads it" {
    play_tile
    cp green.bin scene.bin
    shows 300 300 "$GREEN"
}

@test "after an empty, cut or foreign file the last good scene stays, and the next one loads" {
    play_tile
    : >scene.bin
    said 'scene.bin: not reloaded: damaged (it is empty)'
    head -c 200 green.bin >scene.bin
    eventually awk 'END { exit NR != 2 }' stderr
    cp scene.txt scene.bin
    said 'scene.bin: not reloaded: not a compiled scene'
    drag 2 300 300 400 300
    shows 450 300 "$RED"
    cp green.bin scene.bin
    shows 450 300 "$GREEN"
}

@test "a storm of copies ends on the last one" {
    play_tile
    for _ in {1..100}; do
        cp green.bin scene.bin
        cp red.bin scene.bin
    done
    cp green.bin scene.bin
    shows 300 300 "$GREEN"
}

@test "a file that cannot be drawn is not taken" {
    write_tile '1 0 0' | compile
    play tile --max-nodes 3
    compile <<<'(Include s "square.obj") (G g (I a s) (I b s) (I c s) (I d s)) (Render g)'
    said 'not reloaded: there are too many nodes'
    shows 350 300 "$RED"
}

@test "with scenec --watch, a save reaches the window, and a broken one does not" {
    write_tile '1 0 0' >scene.txt
    scenec --watch scene.txt -o scene.bin 2>compiler.log 3>&- &
    export HELPER=$!
    eventually test -s scene.bin
    play tile
    shows 300 300 "$RED"

    write_tile '0 1 0' >saved.txt
    mv saved.txt scene.txt
    shows 300 300 "$GREEN"

    write_tile '0 0' >scene.txt
    eventually grep -q 'error' compiler.log
    shows_now "$SCENE" 300 300 "$GREEN"

    write_tile '0 0 1' >scene.txt
    shows 300 300 "$BLUE" 420 300 "$BLACK"
    sed -i 's/^v 1 /v 2 /' square.obj
    shows 420 300 "$BLUE"
}

@test "the file is followed after its folder is removed and made again" {
    mkdir -p out/scenes
    write_tile '1 0 0' | compile
    mv scene.bin out/scenes
    SCENE_FILE=out/scenes/scene.bin play tile
    shows 300 300 "$RED"
    rm -r out
    mkdir -p out/scenes
    write_tile '0 1 0' | compile
    cp scene.bin out/scenes
    shows 300 300 "$GREEN"
}

@test "a symbolic link is followed, to a new file or a new target" {
    mkdir real
    ln -s real/scene.bin scene.bin
    : >real/scene.bin
    write_tile '1 0 0' | compile
    cp scene.bin red.bin
    play tile
    shows 300 300 "$RED"
    write_tile '0 1 0' | compile
    shows 300 300 "$GREEN"
    ln -sf red.bin scene.bin
    shows 300 300 "$RED"
}

@test "the file is followed when a folder on its way is renamed, or a link to one is changed" {
    mkdir -p one/scenes two/scenes
    write_tile '1 0 0' | compile
    mv scene.bin one/scenes
    write_tile '0 1 0' | compile
    mv scene.bin two/scenes
    ln -s one current
    SCENE_FILE=current/scenes/scene.bin play tile
    shows 300 300 "$RED"
    ln -sfn two current
    shows 300 300 "$GREEN"
    mv two old
    mv one two
    shows 300 300 "$RED"
}

@test "while the file is gone the scene stays, and the player sleeps and says nothing" {
    play_tile
    rm scene.bin
    eventually is_asleep
    shows 300 300 "$RED"
    cp green.bin scene.bin
    shows 300 300 "$GREEN"
    assert_equal "$(<stderr)" ''
}
