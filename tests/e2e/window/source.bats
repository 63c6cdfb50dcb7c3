#!/usr/bin/env bats
# The window follows a source.

load desktop
load elements

export SCENE_FILE=scene.scd
HEADER='70 36 38' # of the card of errors

# write_tile 'R G B'
write_tile() {
    echo "(G tile (I a (Rect (size 10)) (color $1))) (Render tile)"
}

play_tile() {
    write_tile '1 0 0' >scene.scd
    play tile
    shows 300 300 "$RED"
}

# count_pixels 'R G B' [CROP]: in the window.
count_pixels() {
    shoot "$SCENE"
    convert shot.ppm ${2:+-crop "$2"} -depth 8 -format %c histogram:info: |
        awk -v color="(${1// /,})" '$2 == color { count = $1 + 0 } END { print count + 0 }'
}

has_errors() {
    (($(count_pixels "$HEADER") > 10000))
}

has_no_errors() {
    (($(count_pixels "$HEADER") == 0))
}

@test "a save shows, however it is made" {
    play_tile
    write_tile '0 1 0' >scene.scd
    shows 300 300 "$GREEN"
    write_tile '0 0 1' >.new && mv .new scene.scd
    shows 300 300 "$BLUE"
    mv scene.scd scene.scd~ && write_tile '1 1 1' >scene.scd && rm scene.scd~
    shows 300 300 "$WHITE"
    { printf '\xEF\xBB\xBF(G tile\r\n' && sleep 0.2 && write_tile '0 1 0' | cut -c 8-; } >scene.scd
    shows 300 300 "$GREEN"
    for _ in {1..50}; do
        write_tile '1 0 0' >scene.scd
        write_tile '0 0 1' >scene.scd
    done
    shows 300 300 "$BLUE"
    eventually has_no_errors
    eventually is_asleep
}

@test "imports, models, their materials and textures are followed, even before they exist" {
    echo '(Scene (view flat)) (Import part "parts/part.scd") (G top (I part)) (Render top)' >scene.scd
    play scene.scd
    said 'cannot find "parts/part.scd"'
    mkdir parts
    echo '(Include m "model.obj" (materials)) (G g (I m (S 5))) (Render g)' >parts/part.scd
    said 'cannot find "model.obj"'
    { printf 'mtllib model.mtl\nusemtl a\nvt 0 0\n' && sed '/^f/ s,[1-4],&/1,g' square.obj; } >parts/model.obj
    said 'cannot find "model.mtl"'
    printf 'newmtl a\nKd 0 1 0\n' >parts/model.mtl
    shows 300 300 "$GREEN" 400 300 "$BLACK"
    assert_equal "$(window top)" "$SCENE"
    printf 'newmtl a\nKd 1 1 1\nmap_Kd SKIN.png\n' >parts/model.mtl
    said 'cannot find "SKIN.png"'
    convert -size 1x1 xc:blue skin.png && mv skin.png parts
    shows 300 300 "$BLUE"
    convert -size 1x1 xc:red parts/skin.png
    shows 300 300 "$RED"
    sed -i 's/^v 1 /v 2 /' parts/model.obj
    shows 400 300 "$RED"
}

@test "a font is followed, in a folder of -I" {
    echo '(Text word "I" (font "face.ttf") (size 30)) (Render word)' >scene.scd
    play scene.scd -I fonts
    eventually has_errors
    mkdir fonts
    cp /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf fonts/face.ttf
    eventually has_no_errors
    local thin
    thin=$(count_pixels "$WHITE")
    cp /usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf fonts/face.ttf
    is_bolder() { ((thin > 0 && $(count_pixels "$WHITE") > 3 * thin / 2)); }
    eventually is_bolder
}

@test "the time, the view, hidden elements and -D outlast an error" {
    write_dial() {
        echo "(Let red 0) (G dial (I face (Rect (size 10)) (color red $1 {t / 255}))
            (I lid (Rect (size 30))) (I spot (Rect (size 3)))) (Render dial)"
    }
    write_dial 0 >scene.scd
    play dial --hide lid --panel -D red=1 --no-boxes
    open_elements
    tick 3 1
    press "$SCENE" space Home Right Right Right
    drag 2 300 300 400 200
    shows 400 200 '255 0 3' 300 200 "$BLACK"
    write_dial green >scene.scd
    eventually has_errors
    shows 400 200 '255 0 3'
    write_dial 1 >scene.scd
    shows 400 200 '255 255 3' 300 200 "$BLACK"
    has_no_errors
    said 'scene.scd has no errors now'
}

@test "errors go to the terminal as scenec prints them, once, and quitting on them is status 1" {
    play_tile
    write_tile '0 0 blue' >new && mv new scene.scd
    eventually has_errors
    touch scene.scd
    eventually is_asleep
    assert_equal "$(<stderr)" "$(scenec scene.scd -o /dev/null 2>&1)"
    press "$SCENE" q
    ends_with 1
}

# The mark and its caret have the title's colour, and nothing else below the header does.
mark_place() {
    shoot "$SCENE"
    convert shot.ppm -crop 600x200+0+42 +repage -fuzz 8% -fill black +opaque 'rgb(255,128,116)' -format %@ info: |
        cut -d+ -f2
}

@test "the caret follows the fault along its line, and stays in sight on a long one" {
    echo '(Render oops)' >scene.scd
    play scene.scd
    eventually has_errors
    local near far
    near=$(mark_place)
    ((near > 100 && near < 140))
    echo '(Let wide 1) (Let b 2) (Render oops)' >scene.scd
    is_further() { far=$(mark_place) && ((far > near + 100 && far < 590)); }
    eventually is_further
    near=$far
    echo "(Let $(printf 'W%.0s' {1..100}) 1) (Render oops)" >scene.scd
    eventually is_further
    press "$SCENE" Escape
    ends_with 1
}

@test "a scene that is wrong from the start gets its title, size, options and elements when mended" {
    write_shelf | sed 's/^cube brick/cub brick/' >scene.scd
    play scene.scd --hide wall --orbit 30,0
    eventually has_errors
    eventually is_asleep
    write_shelf >scene.scd
    eventually has_size "$SCENE" 400x300
    assert_equal "$(window Shelf)" "$SCENE"
    scenec scene.scd -o scene.bin
    shows_export --hide wall --orbit 30,0
    eventually window Elements
}

@test "a source whose first frame is refused opens all the same" {
    echo '(G g (For k 1 9 (I (Rect)))) (Render g)' >scene.scd
    play g --max-nodes 5 --no-boxes
    said --max-nodes
    write_tile '0 1 0' >scene.scd
    shows 300 300 "$GREEN"
}

@test "wrong usage opens no window" {
    write_tile '1 0 0' >scene.scd
    run -2 sceneplay scene.scd -D nothing=1
    assert_contains "$output" nothing
    run -2 sceneplay scene.scd --hide nothing
    run -2 sceneplay absent.scd
    run -2 sceneplay "$ROOT/scenes/wave.scd" --renderer cpu
    assert_contains "$output" 'only flat scenes'
}

@test "a source that is removed is an error until it is back" {
    play_tile
    mv scene.scd away
    said 'cannot read scene.scd'
    eventually has_errors
    shows 300 300 "$RED"
    mv away scene.scd
    eventually has_no_errors
}

is_compiling() {
    (($(count_pixels "$BLACK" 60x10+520+15) == 0))
}

@test "a compile that never ends holds up neither input, nor the next save, nor quitting" {
    mkdir bin
    cp "$BUILD/sceneplay" bin
    cat >bin/scenec <<EOF
#!/bin/sh
! grep -q slow scene.scd || { echo \$\$ >pid; exec sleep 1000; }
exec "$BUILD/scenec" "\$@"
EOF
    chmod +x bin/scenec
    echo '# slow' >scene.scd
    PATH=$PWD/bin:$PATH play scene.scd --json
    write_tile '1 0 0' >scene.scd
    shows 300 300 "$RED"
    [[ ! -e /proc/$(<pid) ]]

    echo '# slow' >>scene.scd
    eventually is_compiling
    click "$SCENE" 300 300
    printed tile/a
    quit_with q
    [[ ! -e /proc/$(<pid) ]]
}

# The first reload is drawn as a draft first, and each hands its shaders on.
@test "after each reload the picture is the one that an export gives" {
    write_ball() {
        echo "(Scene (samples $1)) (G ball (I (Sphere) (color $2)) (I (Box) (T 1 0 0))) (Render ball)" >scene.scd
        scenec scene.scd -o scene.bin
    }
    write_ball 4 '1 0 0'
    play ball
    write_ball 4 '0 1 0'
    CROP=600x550+0+0 shows_export
    write_ball 1 '0 0 1'
    CROP=600x550+0+0 shows_export
    write_ball 4 '1 1 0'
    CROP=600x550+0+0 shows_export
}

@test "a pick follows its line through a save" {
    write_tile '1 0 0' >scene.scd
    play tile --json
    { echo && echo && write_tile '0 1 0'; } >scene.scd
    shows 300 300 "$GREEN"
    click "$SCENE" 300 300
    printed tile/a
    assert_equal "$(jq -r '"\(.file):\(.line)"' stdout)" scene.scd:3
}
