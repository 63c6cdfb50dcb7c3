#!/usr/bin/env bats
# A subtree that is smaller than a pixel is one dot, in the shade of what it stands for.

load player

# carpet LEAVES [TOP [CLAUSES]] <DEFINITIONS: compiles 256 by 256 copies of the instances LEAVES,
# which lie within -1..1. The group `top` holds them with CLAUSES, and the instances TOP. At 40x40
# they fill the picture, in dots of 16 copies.
carpet() {
    local level
    {
        cat
        echo "(Include square \"square.obj\") (G g0 $1)"
        for level in {1..8}; do
            echo "(G g$level"
            printf "(I i%s g$((level - 1)) (T %s 0) (S .5 .5 .5))" 1 '-1 -1' 2 '1 -1' 3 '-1 1' 4 '1 1'
            echo ')'
        done
        echo "(G top (I all g8 ${3-(S 21 21 21)}) ${2-}) (Render top)"
    } | compile
}

# lit_carpet LEAVES LIGHTS [CLAUSES] <DEFINITIONS: the same, seen by an orthographic camera.
lit_carpet() {
    {
        cat
        echo '(Camera eye (perspective 0) (l -20) (r 20) (b -20) (t 20) (n 1) (f 200))'
        echo '(Light air (type ambient) (color .25 .25 .25))'
        echo '(Light sun (type directional) (color .5 .5 .5))'
    } | carpet "$1" "(I eye eye (T 0 0 100)) $2" "(S 21 21 21) ${3-}"
}

# mean_shade IMAGE: of the pixels that are not black.
mean_shade() {
    convert "$1" -depth 8 rgb:- | od -An -v -tu1 -w3 |
        awk '$1 + $2 + $3 { r += $1; g += $2; b += $3; n++ } END { print r / n, g / n, b / n }'
}

shoot_dots() {
    shoot_counting dots.png --size 40x40
    assert_paths 'dots>999' solids=0 facets=0 painted=0
}

# assert_shade 'R G B' [TOLERANCE]: the dots have that mean shade, and so have their leaves.
assert_shade() {
    shoot_dots
    assert_near "$(mean_shade dots.png)" "$1" "${2:-1}"
    shoot_counting exact.png --size 40x40 --exact
    assert_paths dots=0
    assert_near "$(mean_shade exact.png)" "$1" "${2:-1}"
}

# assert_as_exact TOLERANCE: where no formula is short. The leaves are drawn large enough to count.
assert_as_exact() {
    shoot_dots
    shoot exact.png --size 701x701 --exact
    assert_near "$(mean_shade dots.png)" "$(mean_shade exact.png)" "$1"
}

@test "a dot glows, and takes each term of its material" {
    lit_carpet '(I a tile)' '(I air air)' <<<'(Include tile "square.obj" (material m))
        (Material m (color 1 .6 .2) (ka 4))'
    assert_shade '255 153 51'
    assert_equal "$(covered dots.png)" 1600
    # 0.4·0.25·C + 0.6·0.5·cos 60°·C + 0.8·0.5·cos² 60°
    lit_carpet '(I a tile)' '(I air air) (I sun sun (R 60 0 1 0))' <<<'
        (Include tile "square.obj" (material m))
        (Material m (color 1 .6 .2) (ka .4) (kd .6) (ks .8) (ksp 2))'
    assert_shade '89.25 63.75 38.25'
}

@test "a dot is lit as its faces are turned, inside it or above it" {
    lit_carpet '(I a square)' '(I sun sun)' </dev/null
    assert_shade '127.5 127.5 127.5'
    lit_carpet '(I a square (R 60 0 1 0))' '(I sun sun)' </dev/null
    assert_shade '63.75 63.75 63.75'
    lit_carpet '(I a square)' '(I sun sun (R 30 1 0 0))' '(R -30 1 0 0)' </dev/null
    assert_shade '63.75 63.75 63.75'
    lit_carpet '(I a ball (S 1 1 .0001))' '(I sun sun)' <<<'(Sphere ball)'
    assert_shade '127.5 127.5 127.5'
    write_cube
    lit_carpet '(I a cube)' '(I sun sun)' <<<'(Include cube "cube.obj")'
    assert_shade '127.5 127.5 127.5'
    printf '%s\n' 'v -1 -1 0' 'v 1 -1 0' 'v 0 1 0' 'vn 4 0 3' 'f 1//1 2//1 3//1' >leaning.obj
    lit_carpet '(I a leaning)' '(I sun sun)' <<<'(Include leaning "leaning.obj")'
    assert_shade '76.5 76.5 76.5'
}

@test "shiny balls and turned cubes are as bright as they are on average" {
    local turn
    for turn in 0 50 120; do
        lit_carpet '(I a ball)' "(I air air) (I sun sun (R $turn 1 2 0))" <<<'
            (Sphere ball (material m)) (Material m (color 1 .6 .2) (ka .5) (ks .9) (ksp 4))'
        assert_as_exact 3
    done
    write_cube
    lit_carpet '(I a cube (R 40 1 2 3))' '(I air air) (I sun sun (R 70 0 1 0))' <<<'(Include cube "cube.obj")'
    assert_as_exact 2
}

@test "point and spot lights fade across dots as across their leaves" {
    local light
    for light in '(type point) (color .8 .8 .8)' '(type point) (color 360 240 120) (falloff 2)' \
        '(type spot) (color 1 1 1) (angularfalloff 3)'; do
        lit_carpet '(I a tile)' '(I lamp lamp (T 4 2 24))' <<<"(Light lamp $light)
            (Include tile \"square.obj\" (material m)) (Material m (kd .7) (ks .3) (ksp 5))"
        shoot_dots
        shoot exact.png --size 40x40 --exact
        assert_alike dots.png exact.png 6 # a dot may be half a pixel from where the leaf is shaded
    done
}

@test "each part of a mixture is clamped by itself, and counts by its area" {
    # A quarter is white, however much it glows, and the rest is 0.25 of the inherited blue.
    lit_carpet '(I a lamp (S .25 1 1) (T -.75 0 0)) (I b square (S .75 1 1) (T .25 0 0))' \
        '(I air air)' '(color 0 0 1)' <<<'(Include lamp "square.obj" (material m))
        (Material m (color 1 1 1) (ka 40))'
    shoot_dots
    assert_near "$(mean_shade dots.png)" '63.75 63.75 111.6' 1
    carpet '(I a square (S .25 1) (T -.75 0) (color 9 0 0)) (I b square (S .75 1) (T .25 0))' '' \
        '(S 21 21) (color 0 0 1)' </dev/null
    shoot_dots
    assert_near "$(mean_shade dots.png)" '63.75 0 191.25' 1
}

@test "a dot has the mean of the part of a texture that shows" {
    convert -size 64x64 xc:red -size 64x64 xc:lime -append -size 64x128 xc:blue +append skin.png
    printf '%s\n' 'v -1 -1' 'v 1 -1' 'v 1 1' 'v -1 1' 'vt 0 .25' 'vt .5 .25' 'vt .5 1' 'vt 0 1' \
        'f 1/1 2/2 3/3 4/4' >tile.obj
    lit_carpet '(I a tile)' '(I air air)' <<<'(Include tile "tile.obj" (material m))
        (Material m (texture "skin.png") (ka 2))'
    shoot_dots
    assert_near "$(mean_shade dots.png)" '85 42.5 0' 1
}

@test "a dot has the mean of its faces' colours" {
    printf '%s\n' 'mesh m' 5 '0 0 0' '.004 0 0' '0 .001 0' '0 .004 0' '.004 .001 0' \
        2 '1 0 0 3 0 1 2' '0 0 1 3 2 4 3' 'group g' 'rotateX 0' 'm m m m m m m m' \
        'window w' 'size 9 9' 'lookat 0 0 9 0 0 0' 'perspective 30 1 20' g | compile
    shoot_counting dot.png
    assert_paths dots=1
    assert_pixel dot.png 4 4 '63.75 0 191.25' 1
}

@test "outlines, boxes, lines and points are unlit" {
    local leaf
    printf '%s\n' 'v -1 -1 0' 'v 1 1 0' 'l 1 2' >line.obj
    printf '%s\n' 'v -1 -1 0' 'v 1 1 0' 'p 1 2' >points.obj
    for leaf in 'square (lod 2)' 'square (lod 1)' 'ball (S .9 .9 .9) (lod 2)' line points; do
        lit_carpet "(I a $leaf)" '(I air air)' '(color 1 .6 .2)' <<<'(Sphere ball)
            (Include line "line.obj") (Include points "points.obj")'
        assert_shade '255 153 51'
    done
    lit_carpet '(I a square)' '(I air air)' '(color 1 .6 .2) (lod 2)' </dev/null
    assert_shade '255 153 51'
}

@test "an outline has its material's colour, and a box does not" {
    local definitions='(Include tile "square.obj" (material m)) (Material m (color 0 1 0))'
    lit_carpet '(I a tile (lod 2))' '(I air air)' '(color 1 0 0)' <<<"$definitions"
    assert_shade '0 255 0'
    lit_carpet '(I a tile (lod 1))' '(I air air)' '(color 1 0 0)' <<<"$definitions"
    assert_shade '255 0 0'
}

@test "a dot follows its contents from frame to frame" {
    lit_carpet '(I a tile (R {60t} 0 1 0))' '(I sun sun)' <<<'(Include tile "square.obj" (material m))
        (Material m (color 1 {t} 0))'
    shoot_counting 'frame%d.png' --size 40x40 --frames 0:1
    assert_paths 'dots>1999' facets=0
    assert_near "$(mean_shade frame0.png) $(mean_shade frame1.png)" '127.5 0 0 63.75 63.75 0' 1
}

@test "a dot can be picked only if its contents can" {
    local leaf area
    printf '%s\n' 'v -1 -1 0' 'v 1 1 0' 'l 1 2' 'p 1' >wire.obj
    for leaf in 'wire:' 'wire (lod 2):' 'wire (lod 1):top/all' 'square (lod 2):top/all' 'wire) (I b square:top/all'; do
        carpet "(I a ${leaf%:*})" <<<'(Include wire "wire.obj")'
        shoot_dots
        for area in 20,20 18,18,4,4; do
            run -0 sceneplay scene.bin --size 40x40 --pick "$area"
            assert_equal "${output:0:7}" "${leaf#*:}"
        done
    done
}

@test "a sheet of translucent dots is blended once in each pixel, and two sheets twice" {
    carpet '(I a square (opacity .5))' '' '(S 21 21) (opacity .8)' </dev/null
    assert_shade '102 102 102'
    assert_equal "$(count_color dots.png '#666')" 1600
    carpet '(I a square)' '(I more g8 (S 23 23) (R 25) (opacity .4))' '(S 21 21) (opacity .4)' </dev/null
    shoot_dots
    convert dots.png -shave 4x4 middle.png
    assert_equal "$(count_color middle.png '#a3a3a3')" 1024 # 1 − 0.6²
    lit_carpet '(I a square)' '(I sun sun) (I far g8 (S 23 23 1) (T 0 0 -50) (color 0 0 1) (opacity .8))' \
        '(color 1 0 0) (opacity .4)' </dev/null
    assert_shade '51 0 61.2'
}

@test "a dot takes the opacities of its contents, side by side or over one another" {
    carpet '(I a square (S .5 1) (T -.5 0) (color 1 0 0)) (I b square (S .5 1) (T .5 0) (color 0 1 0) (opacity .2))' </dev/null
    shoot_dots
    assert_near "$(mean_shade dots.png)" '127.5 25.5 0' 1
    carpet '(I a square (opacity .4)) (I b square (opacity .4))' </dev/null
    assert_shade '163.2 163.2 163.2'
}

@test "a lone translucent dot shows, even in front of others that are hidden" {
    lit_carpet '(I a square)' '(I sun sun) (I wall square (S 30 30 1) (T 0 0 10) (color 0 0 1))
        (I lone g2 (S .001 .001 1) (T .5 .5 30) (color 1 0 0) (opacity .4))' '(opacity .5)' </dev/null
    shoot_counting dots.png --size 40x40
    assert_paths 'dots>999' facets=1
    assert_pixel dots.png 20 19 '51 0 76.5' 1
    assert_pixel dots.png 21 19 '0 0 127.5' 1
}
