#!/usr/bin/env bats
# c prints the view, and what it prints gives the same picture.

load desktop

export SCENE_FILE=scene.scd

# write_world CAMERA: the root ends on a line of its own.
write_world() {
    cat >scene.scd <<EOF
(G world $1
    (I (Box (size 2)) (color 1 0 0)) (I (Sphere) (T 2 1 0) (color 0 1 0)) (I (Torus) (T -2 0 1) (color 0 0 1))
)
(Render world)
EOF
}

move_view() {
    drag 3 100 100 170 140
    drag 2 100 100 120 90
    click "$SCENE" 180 130 4
}

# Keeps the window's picture, with no notice over it, and then what c prints.
copy_view() {
    eventually is_asleep
    shoot "$SCENE" seen.ppm
    press "$SCENE" c
    eventually test -s stdout
}

paste_in_root() {
    sed -i '2r stdout' scene.scd
}

# Rounding may move a few pixels of the edges, where a wrong view moves thousands.
gives_same_picture() {
    sceneplay scene.scd -o pasted.png 2>said
    assert_equal "$(<said)" ''
    assert_equal "$(identify -format %wx%h pasted.png)" "$(identify -format %wx%h seen.ppm)"
    (($(differences seen.ppm pasted.png) < 60))
    (($(identify -format %k pasted.png) > 2))
}

# After a reload, which a new title shows.
keeps_its_view() {
    eventually window "$1"
    eventually is_asleep
    shoot "$SCENE"
    (($(differences shot.ppm seen.ppm 600x550+0+0) < 60))
}

@test "it goes to the clipboard too, and once it is pasted the window's view stays where it was" {
    write_world ''
    play world
    move_view
    copy_view
    [[ $(<stdout) == '(I (Camera (fov 35) (n '*')) (lookat '*'))' ]]
    assert_equal "$(xclip -o -selection clipboard)" "$(<stdout)"
    sed -i s/world/earth/ scene.scd
    keeps_its_view earth
    sed -i -e s/earth/moon/ -e '2r stdout' scene.scd
    keeps_its_view moon
    gives_same_picture
}

@test "an orthographic, lopsided, rolled or stretched camera is kept" {
    local camera
    for camera in '(Camera (perspective 0) (l -6) (r 6) (b -4) (t 4) (n 0)) (T 0 0 9)' \
        '(Camera (l -0.1) (r 0.3) (b -0.2) (t 0.1) (n 0.5) (f 12.3)) (R 30) (T 0 0 12)' \
        '(Camera) (S -1 1.5 1) (T 0 0 12)'; do
        write_world "(I eye $camera)"
        play world
        move_view
        copy_view
        quit_with q
        paste_in_root
        gives_same_picture
    done
}

@test "a view from straight above is kept, in a resized window" {
    write_world '(I eye (Camera (fov 40)) (T 0 0 12))'
    play world --orbit 25,90
    xdotool windowsize "$SCENE" 800 600
    eventually has_size "$SCENE" 800x600
    copy_view
    paste_in_root
    gives_same_picture
}

@test "a CS4451 scene gets its window's own lines" {
    write_shelf >scene.scd
    play Shelf --no-panel --fit
    move_view
    copy_view
    sed -i -e '/^lookat/d' -e '/^perspective/{r stdout' -e 'd}' scene.scd
    gives_same_picture
}

@test "a flat scene gets a new root, and with --json the text is one object" {
    { echo '(Scene (extent 15) (samples 1))' && write_pair; } >scene.scd
    play pair --json
    move_view
    copy_view
    { sed '$d' scene.scd && jq -j .camera stdout; } >pasted.scd
    mv pasted.scd scene.scd
    keeps_its_view pair_view
    gives_same_picture
}
