# --hide, --set, --jiggle, --orbit and --fit.

load player

# matrix_of PATH OPTION...: the top two rows of a leaf's matrix.
matrix_of() {
    sceneplay scene.bin --list --json "${@:2}" | jq -c --arg path "$1" 'select(.path == $path).matrix[:8]'
}

@test "--hide acts on exports, picks and lists alike" {
    compile_slider
    for name in post top/post; do
        shoot shot.png -t 10 --hide $name
        assert_pixel shot.png 300 300 '255 0 0'
        assert_equal "$(sceneplay scene.bin --list --hide $name | cut -d ' ' -f 1)" top/slider
        assert_equal "$(sceneplay scene.bin --pick 300,300 -t 10 --hide $name | cut -d ' ' -f 1)" top/slider
    done
    shoot shot.png --hide top/post --hide top/slider --boxes
    assert_equal "$(covered shot.png)" 0
}

@test "an unknown element is status 2" {
    compile_slider
    refused 2 "no element is named 'pots'" scene.bin --list --hide pots
    refused 2 "no element is named 'top/x'" scene.bin --list --set top/x=identity
    refused 2 "no element is named 'Post'" scene.bin -o shot.png --jiggle Post@0
}

@test "a name that two instances share is refused, with both" {
    compile <<<'(Sphere s) (G inner (I left s)) (G top (I left inner)) (Render top)'
    refused 2 "as in 'inner/left' or 'top/left'" scene.bin --list --hide left
}

@test "--set acts after an SCD instance's own transforms" {
    compile_slider
    assert_near "$(matrix_of top/slider --set 'top/slider = ROTATEZ  90 ')" '0 -4 0 0  4 0 0 -10' 1e-12
    shoot shot.png --hide post --set 'slider=translate 10 5 0'
    assert_equal "$(extent shot.png)" 120x120+240+165
}

@test "--jiggle swings for three seconds, and one during another is ignored" {
    compile_slider
    # At s = 0.25 the angle is 45 * 11/12 = 41.25 degrees, and it acts before the scale of 2 by 8.
    local swung='1.503680 -1.318692 0 0  5.274767 6.014718 0 0' rest='2 0 0 0  0 8 0 0'
    assert_near "$(matrix_of top/post --jiggle post@10 -t 17.5)" "$swung" 1e-5
    assert_near "$(matrix_of top/post --jiggle post@10 --jiggle post@12 -t 17.5)" "$swung" 1e-5
    assert_near "$(matrix_of top/post --jiggle post@10 -t 5)" "$rest" 0
    assert_near "$(matrix_of top/post --jiggle post@10 -t 107.5)" "$rest" 0
    shoot shot.png --hide slider --jiggle post@10 -t 17.5
    assert_near "$(extent shot.png | cut -d + -f 1 | tr x ' ')" '84.7 338.7' 5
}

@test "--orbit turns the scene about what the middle of the picture shows" {
    compile <<'END'
(Include square "square.obj") (Camera eye (perspective 0) (l -5) (r 5) (b -5) (t 5))
(G top (I eye eye (T 0 0 20)) (I s square (S 4 4 1)) (I near square (S 0.2 0.2 1) (T 0 4.5 2)))
(Render top)
END
    shoot yaw.png --size 100x100 --orbit 60,0 --hide near
    shoot pitch.png --size 100x100 --orbit 0,60 --hide near
    assert_equal "$(extent yaw.png) $(extent pitch.png)" '40x80+30+10 80x40+10+30'
    # What is two units nearer moves 2 sin 60 to the right.
    assert_contains "$(sceneplay scene.bin --size 100x100 --orbit 60,0 --pick 67,5)" top/near
}

@test "--orbit on a flat scene warns, and changes nothing" {
    compile_slider
    run -0 shoot turned.png --orbit 30,30
    assert_contains "$output" 'warning: --orbit does not turn a flat scene'
    shoot plain.png
    cmp plain.png turned.png
}

@test "--fit frames the whole range once, and leaves out what is hidden" {
    compile_slider
    # Over frames 0 to 20 the slider reaches from -14 to 14.
    shoot 'f%d.png' --fit=0:20 --frames 0:20:20 --hide post
    local width height x y
    IFS=x+ read -r width height x y <<<"$(extent f0.png)"
    [[ $x -ge 1 && $x -le 60 ]]
    assert_near "$width $height $y" "$(((600 - 2 * x) * 8 / 28)) $width $(((600 - width) / 2))" 1
    assert_near "$(extent f20.png | tr x+ '  ')" "$width $height $((600 - x - width)) $y" 1
    shoot alone.png --fit=0:0 --hide post
    [[ $(covered alone.png) -gt 250000 ]]
}
