#!/usr/bin/env bats
# Each leaf is blended by itself, once a pixel; in 3D, farthest first. Pictures are 40x40, and show
# -20..20. An opacity of 0.4 is 102 of 255.

load player

write_shapes() {
    printf 'v %s\n' '1 0 0' '0 1 0' '-1 0 0' '0 -1 0' '0 0 1' '0 0 -2' >gem.obj
    printf 'f %s\n' '1 2 5' '2 3 5' '3 4 5' '4 1 5' '2 1 6' '3 2 6' '4 3 6' '1 4 6' >>gem.obj
    write_cube
    write_grid 24
    printf '%s\n' 'v -1 -1' 'v 1 -1' 'v 1 1' 'v 0 -.5' 'v -1 1' 'f 1 2 3 4 5' >dent.obj
    printf '%s\n' 'v 0 1' 'v -.6 -.8' 'v .95 .3' 'v -.95 .3' 'v .6 -.8' 'f 1 2 3 4 5' >star.obj
    printf '%s\n' 'v -1 -1' 'v 1 -1' 'v 1 1' 'v -1 1' 'f 1 2 3' 'f 1 2 4' 'f 1 2 3' 'l 1 3 4 2' 'p 1 1 3' >heap.obj
}

# flat INSTANCES [DEFINITIONS]
flat() {
    compile -w <<END
$(for name in square cube grid dent star heap; do echo "(Include $name \"$name.obj\")"; done)
${2-} (G top $1) (Render top)
END
}

# solid INSTANCES [DEFINITIONS]: the same in 3D, where `sky` or `sun` lights what faces the camera
# in its own colour.
solid() {
    flat "(I eye eye (T 0 0 100)) $1" "${2-} (Sphere ball)
        (Camera eye (perspective 0) (l -20) (r 20) (b -20) (t 20) (n 1) (f 200))
        (Light sky (type ambient) (color 1 1 1)) (Light sun (type directional) (color 1 1 1))"
}

snap() {
    shoot_counting "$1" --size 40x40 "${@:2}"
}

# assert_faded SCENE INSTANCES CLAUSES [DEFINITIONS]: INSTANCES ends within the one that CLAUSES
# complete. On black, it gives 0.4 of its opaque picture, with and without antialiasing, in all
# but $strays pixels.
assert_faded() {
    local samples
    for samples in 1 4; do
        "$1" "$2 $3)" "${4-}"
        snap opaque.png --samples "$samples"
        convert opaque.png -evaluate multiply 0.4 expected.png
        "$1" "$2 $3 (opacity .4))" "${4-}"
        snap faded.png --samples "$samples"
        assert_alike faded.png expected.png 1 "${strays:-0}"
    done
}

@test "a flat scene is blended in order, and opacities multiply" {
    write_shapes
    flat '(I a square (S 10 10) (color 1 0 0)) (I b pair (opacity .5)) (I c square (S 2 2) (color 0 1 0))
        (I d square (S 1 20) (T 1 0) (opacity .2))' \
        '(G pair (I a square (S 10 10) (T 5 0) (color 0 0 1) (opacity .8))
                 (I b square (S 10 2) (T 5 0) (color 0 1 0)))'
    snap shot.png
    assert_pixel shot.png 12 15 '255 0 0'
    assert_pixel shot.png 25 15 '153 0 102'
    assert_pixel shot.png 33 15 '0 0 102'
    assert_pixel shot.png 25 20 '76.5 127.5 51' 1
    assert_pixel shot.png 18 20 '0 255 0'
    assert_pixel shot.png 21 20 '51 255 51'
}

@test "a flat leaf is blended once, however its parts overlap" {
    local leaf
    write_shapes
    for leaf in square dent star heap grid 'grid (lod 2)' 'heap (lod 2)' 'star (lod 1)'; do
        assert_faded flat '(I a' "${leaf%% *} (S 14 14) (R 20) (color 1 .6 .2) ${leaf#"${leaf%% *}"}"
    done
    assert_paths blended=0 masked=1
    assert_faded flat '(I a' 'dent (S 14 14)'
    assert_paths blended=1 masked=0
}

@test "a solid is blended once, with its nearest surface" {
    local leaf lights='(I sun sun (R 30 1 1 0)) (I a'
    write_shapes
    # The far triangles come first, then last, and two of them pass through each other.
    printf '%s\n' 'v -1 -1 -1' 'v 1 -1 1' 'v 0 1 0' 'v -1 -1 1' 'v 1 -1 -1' 'v 0 1 -.5' 'v 0 1 -2' \
        'f 1 5 7' 'f 1 2 3' 'f 4 5 6' 'f 1 5 7' >knot.obj
    for leaf in cube shiny knot heap grid 'cube (lod 2)' 'ball (lod 2)' 'cube (lod 1)'; do
        assert_faded solid "$lights" "${leaf%% *} (S 12 12 12) (R 25 1 2 3) (color 1 .6 .2) ${leaf#"${leaf%% *}"}" \
            '(Include knot "knot.obj") (Include shiny "cube.obj" (material m))
            (Material m (kd .7) (ks .3) (ksp 3))'
    done
    assert_faded solid "$lights" 'cube (S 12 12 12) (R 25 1 2 3)'
    assert_paths facets=1 blended=1
    assert_faded solid "$lights" 'cube (S 12 12 0) (R 25)'
    assert_faded solid "$lights" 'cube (S 12 12 12) (R 25 1 2 3) (T 0 0 96)' # the near plane cuts it
}

@test "a convex solid takes one pass, however it is wound or mirrored, and a near miss takes more" {
    local file scale lights='(I sun sun (R 30 1 1 0)) (I a' material='(Material m (kd .7) (ks .3) (ksp 3))'
    local strays=3 # when it is opaque, its back wins a sample of the silhouette here and there
    write_shapes
    sed 's/f 1 2 5/f 5 2 1/; s/f 3 2 6/f 6 2 3/' gem.obj >mixed.obj
    sed '/f 1 2 5/d' gem.obj >open.obj
    sed '/f 1 2 5/p' gem.obj >doubled.obj
    sed 's/v 0 0 1/v 0 0 -1/' gem.obj >hollow.obj
    for file in gem:0 mixed:0 open:1 doubled:1 hollow:1; do
        for scale in 9 -9; do
            assert_faded solid "$lights" "gem (S $scale 9 9) (R 55 1 2 3)" \
                "(Include gem \"${file%:*}.obj\" (material m)) $material"
            assert_paths facets=0 "masked=${file#*:}"
        done
    done
}

@test "in perspective too, and through a camera that mirrors, the front of a convex solid shows" {
    local mirror
    write_shapes
    for mirror in 1 -1; do
        assert_faded flat "(I eye eye (S $mirror 1 1) (T 1 0 6)) (I a" 'gem (R 55 1 2 3)' \
            '(Camera eye) (Include gem "gem.obj" (material m)) (Material m (ka 1) (kd .7) (ks .3) (ksp 3))'
        assert_paths solids=1 blended=1
    done
    assert_faded solid '(I sun sun (R 30 1 1 0)) (I a' 'shiny (S 9000 9 9) (R 55 1 0 0)' \
        '(Include shiny "cube.obj" (material m)) (Material m (kd .7) (ks .3) (ksp 3))'
    assert_paths magnified=1 blended=1
}

@test "it is so too without clip control" {
    write_shapes
    sed '/f 1 2 5/d' gem.obj >open.obj
    export MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control
    assert_faded solid '(I sun sun (R 30 1 1 0)) (I a' 'open (S 9 9 9) (R 25 1 2 3)' \
        '(Include open "open.obj" (material m)) (Material m (kd .7) (ks .3) (ksp 3))'
    assert_paths clip_control=0 masked=1
}

@test "a sphere is blended once, and its rim is soft" {
    write_shapes
    solid '(I sky sky) (I a ball (S 15 15 15) (opacity .4))'
    snap shot.png
    assert_equal "$(identify -format %k shot.png)" 2
    assert_pixel shot.png 20 20 '102 102 102'
    snap shot.png --samples 4
    assert_pixel shot.png 20 20 '102 102 102'
    assert_near "$(convert shot.png -format '%[fx:mean*w*h]' info:)" 282.7 2 # 0.4·π·15²
}

@test "textures, morphs and what the CPU clips are blended once" {
    write_shapes
    convert -size 8x8 gradient:red-blue skin.png
    printf '%s\n' 'v -1 -1' 'v 1 -1' 'v 1 1' 'v -1 1' 'vt 0 0' 'vt 1 0' 'vt 1 1' \
        'f 1/1 2/2 3/3' 'f 1/3 2/3 4/1' >fold.obj
    sed 's/v 1 1/v -1 1.5/' square.obj >folded.obj
    local shapes='(Include fold "fold.obj" (material m)) (Material m (texture "skin.png"))
        (Include bent "square.obj" (morph "folded.obj" .9))'
    assert_faded solid '(I sky sky) (I a' 'fold (S 15 15 1)' "$shapes"
    assert_faded solid '(I sky sky) (I a' 'fold (S 1e9 1e9 1) (T 0 3 0)' "$shapes"
    assert_paths 'magnified>0' masked=1
    assert_faded solid '(I sky sky) (I a' 'bent (S 9 9 1)' "$shapes"
    assert_faded flat '(I a' 'bent (S 9 9)' "$shapes"
    assert_paths masked=1
    assert_faded flat '(I a' 'heap (S 1e12 1e12) (R 30)'
}

@test "where a leaf's faces lie in one plane, the last is on top, as when it is opaque" {
    write_shapes
    convert xc:red xc:blue +append skin.png
    printf '%s\n' 'v -1 -1' 'v 1 -1' 'v 0 1' 'vt .25 .5' 'vt .75 .5' 'f 1/1 2/1 3/1' 'f 1/2 2/2 3/2' >twice.obj
    echo '(Include twice "twice.obj" (material m)) (Material m (texture "skin.png"))
        (G top (I a twice (S 15 15) (opacity .4))) (Render top)' | compile --view=flat
    snap shot.png
    assert_pixel shot.png 20 20 '0 0 102'
}

@test "in 3D, the farthest is blended first, and only what is opaque hides" {
    local leaf samples
    write_shapes
    for leaf in square heap ball cube; do
        solid "(I sky sky) (I near $leaf (S 16 16 1) (T 0 0 20) (color 1 0 0) (opacity .4))
            (I far $leaf (S 16 16 1) (T 0 0 -20) (color 0 0 1) (opacity .8))
            (I between square (S 1 20 1) (T 3 0 0) (color 0 1 0))
            (I before ball (S 2 2 2) (T -4 -4 40))"
        for samples in 1 4; do
            snap shot.png --samples "$samples"
            assert_pixel shot.png 20 25 '102 0 122.4' 1
            assert_pixel shot.png 23 25 '102 153 0' 1
            assert_pixel shot.png 16 24 '255 255 255'
        done
    done
}

@test "translucent leaves that pass through each other both show on both sides" {
    write_shapes
    solid '(I sky sky) (I a heap (S 20 20 1) (R 45 0 1 0) (T 0 0 1) (color 1 0 0) (opacity .4))
        (I b grid (S 20 20 1) (R -45 0 1 0) (color 0 0 1) (opacity .8))'
    snap shot.png
    assert_pixel shot.png 12 35 '102 0 122.4' 1
    assert_pixel shot.png 28 35 '102 0 122.4' 1
}

@test "the rim of an opaque sphere takes nothing from a leaf behind it" {
    write_shapes
    solid '(I sky sky) (I a ball (S 9 9 9) (color 0 0 1))
        (I b grid (S 30 30 1) (T 0 0 -20) (color 1 0 0) (opacity .4))'
    snap shot.png --samples 4
    # Each sample is either all blue, or 0.4 red.
    assert_near "$(convert shot.png -fx 'abs(r / 0.4 + b - 1)' -format '%[fx:maxima]' info:)" 0 0.02
}

@test "a flat scene keeps its order round a translucent leaf" {
    write_shapes
    flat '(I back square (S 30 30) (color 0 0 1)) (I under crowd (color 1 0 0))
        (I veil square (S 30 {10 + t}) (color 0 1 0) (opacity .4)) (I over crowd (T 10 0))' \
        "(G crowd $(printf '(I i%s square (S 2 2))' {1..99}))"
    snap 'frame%d.png' --frames 0:2
    assert_paths 'blended>0'
    assert_pixel frame2.png 20 20 '153 102 0'
    assert_pixel frame2.png 30 20 '255 255 255'
}

@test "100,000 translucent leaves take a few passes" {
    local leaf rows
    write_shapes
    rows="(G ten $(for i in {0..9}; do echo "(I i$i leaf (T 0 0 $i))"; done))
        (G row $(for i in {0..99}; do echo "(I i$i ten (T {($i - 49.5) * .4} 0 0))"; done))
        (G all $(for i in {0..99}; do echo "(I i$i row (T 0 {($i - 49.5) * .4} 0))"; done))"
    for leaf in cube gem ball square heap; do
        solid '(I sky sky) (I all all (opacity .2))' "$rows (G leaf (I a $leaf (S .1 .1 .1)))
            (Include gem \"gem.obj\" (material m)) (Material m (ka 1) (ks 1))"
        shoot_counting shot.png --size 1000x1000
        if [[ $leaf == heap ]]; then
            assert_paths masked=100000 passes=30
        else
            assert_paths blended=100000 passes=1
        fi
        assert_pixel shot.png 504 505 '227.6 227.6 227.6' 2 # 1 − 0.8¹⁰
    done
}

@test "a leaf fades in from nothing to opaque, and its opacity is clamped" {
    local frame shades=(0 0 102 204 255)
    write_shapes
    flat '(I a heap (S 10 10) (opacity {0.4 * (t - 1)}))'
    snap 'frame%d.png' --frames 0:4
    for frame in "${!shades[@]}"; do
        assert_pixel "frame$frame.png" 20 26 "${shades[frame]} ${shades[frame]} ${shades[frame]}"
    done
}
