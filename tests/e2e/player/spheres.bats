# Spheres and the shading formula, against a ray tracer that works in double precision.

load player

# compile_studio HALF INSTANCES: the eye is at the origin, and sees HALF each way at a distance of 1.
compile_studio() {
    compile <<END
(Material m (color 0.9 0.6 0.3) (ka 0.5) (kd 0.7) (ks 0.4) (ksp 9) (ksm 0.25))
(Sphere ball (material m))
(Camera eye (l -$1) (r $1) (b -$1) (t $1))
(Light sky (type ambient) (color 0.1 0.2 0.15))
(Light sun (type directional) (color 0.5 0.4 0.3))
(Light bulb (type point) (color 0.2 0.3 0.4))
(Light candle (type point) (color 3 1 1) (falloff 1.5) (deaddistance 0.5))
(Light torch (type spot) (color 1 2 3) (falloff 1) (angularfalloff 12))
(G top (I eye eye) (I sky sky) (I sky2 sky) (I sun sun (R -45 1 0 0)) (I bulb bulb (T 4 1 -1))
  (I candle candle (T -2 1 -3)) (I torch torch (T 0.5 0 -1)) $2)
(Render top)
END
}

# assert_traced HALF 'X Y Z A B C' [LIGHT...]: scene.bin shows that ellipsoid in the studio.
assert_traced() {
    printf '%s\n' "view 64 $1 1" "ellipsoid $2" 'material 0.9 0.6 0.3  0.5 0.7 0.4 9 0.25' \
        'ambient 0.2 0.4 0.3' 'directional 0.5 0.4 0.3  0 -1 -1' 'point 0.2 0.3 0.4  4 1 -1  0 0' \
        'point 3 1 1  -2 1 -3  1.5 0.5' 'spot 1 2 3  0.5 0 -1  1 0.1 12  0 0 -1' "${@:3}" |
        awk -f "$BATS_TEST_DIRNAME/trace.awk" >traced.ppm
    shoot shot.png --size 64x64
    assert_alike traced.ppm shot.png 1 2
}

@test "a sphere is shaded by the formula, under every kind of light" {
    compile_studio 0.33 '(I b ball (S 1.5 1.5 1.5) (T 0.3 -0.2 -6))'
    assert_traced 0.33 '0.3 -0.2 -6  1.5 1.5 1.5'
}

@test "an ellipsoid has its own normals, mirrored or not" {
    for scale in '2 0.7 1.2' '-2 0.7 1.2' '2 -0.7 -1.2'; do
        compile_studio 0.4 "(I b ball (S $scale) (T 0.3 -0.2 -6))"
        assert_traced 0.4 '0.3 -0.2 -6  2 0.7 1.2'
    done
}

@test "a sphere at the edge of a wide view is whole" {
    compile_studio 2 '(I b ball (T 3 -2.5 -2.5))'
    assert_traced 2 '3 -2.5 -2.5  1 1 1'
}

@test "from inside, a sphere is a room" {
    compile_studio 1 '(I b ball (S 9 7 8) (T 1 2 -1))'
    assert_traced 1 '1 2 -1  9 7 8'
}

@test "the near plane cuts a sphere open" {
    compile_studio 1 '(I b ball (T 0 0 -1.7))'
    assert_traced 1 '0 0 -1.7  1 1 1'
}

@test "a sphere of radius 100,000 is a smooth floor, from outside and from inside" {
    compile_studio 0.5 '(I b ball (S 1e5 1e5 1e5) (T 0 -100001 0))'
    assert_traced 0.5 '0 -100001 0  1e5 1e5 1e5'
    compile_studio 0.5 '(I b ball (S 1e5 1e5 1e5) (T 0 99999 0))'
    assert_traced 0.5 '0 99999 0  1e5 1e5 1e5'
}

@test "a sphere stays round when it is magnified a hundred thousand times" {
    compile_studio 0.000003 '(I b ball (S 0.002 0.002 0.002) (T 0.0004 0 -1000))'
    assert_traced 0.000003 '0.0004 0 -1000  0.002 0.002 0.002'
    compile_studio 0.000003 '(I b ball (T 0.6 0.8 -6))'
    assert_traced 0.000003 '0.6 0.8 -6  1 1 1'
}

@test "64 lights shine, counting each copy, and 65 are refused" {
    local instances='' lights=()
    for i in {1..58}; do
        instances+="(I c$i candle (T $((i - 29)) 60 0))"
        lights+=("point 3 1 1  $((i - 29)) 60 0  1.5 0.5")
    done
    compile_studio 0.33 "(I b ball (T 0 0 -5)) $instances"
    assert_traced 0.33 '0 0 -5  1 1 1' "${lights[@]}"
    compile_studio 0.33 "(I b ball (T 0 0 -5)) $instances (I more candle (lod {3 + t}))"
    refused 1 'more than 64 lights' scene.bin -o many.png
    [[ ! -e many.png ]]
}

@test "a wall of radius 100,000 hides what is a hundredth of a unit behind it" {
    compile <<'END'
(Include square "square.obj") (Sphere wall (radius 100000)) (Camera eye)
(Light sky (type ambient) (color 1 1 1))
(G top (I eye eye) (I sky sky) (I wall wall (T 0 0 -100020) (color 0 0 1))
  (I before square (T -2 0 -19.99) (color 0 1 0)) (I behind square (T 2 0 -20.01) (color 1 0 0)))
(Render top)
END
    shoot shot.png --size 66x66
    assert_equal "$(convert shot.png -format %c histogram:info: | awk '{ print $1, $NF }' | xargs)" \
        '4256: blue 100: lime'
}

@test "a sphere that is scaled flat is a disc" {
    compile <<'END'
(Sphere ball (radius 8)) (Camera eye (perspective 0) (l -10) (r 10) (b -10) (t 10))
(Light sun (type directional) (color 1 1 1))
(G top (I eye eye (T 0 0 20)) (I sun sun) (I disc ball (S 1 1 0) (R 60 0 1 0)))
(Render top)
END
    shoot shot.png --size 200x200
    assert_near "$(covered shot.png)" 10053 30 # pi * 80 * 40
    assert_pixel shot.png 110 60 '128 128 128' 1
}

@test "a projective matrix makes a sphere the ellipsoid that it should" {
    # With w = 1 + z/2, the unit sphere reaches from z = -2 to 2/3, and 2/sqrt(3) to each side.
    compile_studio 0.33 '(I b ball (Xform 1 0 0 0  0 1 0 0  0 0 1 0  0 0 0.5 1) (T 0 0 -5))'
    assert_traced 0.33 '0 0 -5.6666667  1.1547005 1.1547005 1.3333333'
}

@test "--samples softens a sphere's rim, and keeps its area" {
    compile <<'END'
(Sphere ball (radius 8)) (Camera eye (perspective 0) (l -10) (r 10) (b -10) (t 10))
(Light sky (type ambient) (color 1 1 1))
(G top (I eye eye (T 0 0 20)) (I sky sky) (I ball ball))
(Render top)
END
    shoot hard.png --size 100x100
    shoot soft.png --size 100x100 --samples 4
    assert_equal "$(identify -format %k hard.png)" 2
    [[ $(identify -format %k soft.png) -gt 3 ]]
    assert_near "$(identify -format '%[fx:mean*w*h]' soft.png)" 5026.5 40 # pi * 40^2
}

@test "the soft rim of a flat or thin sphere has the shade of its face, from either side" {
    for disc in '1 0 1/-' '1 0 1/' '1 1e-7 1/-' '-1 1e-4 1/' '1 2e-4 1/-' '1 -1e-3 1/-'; do
        compile <<END
(Sphere ball) (Light sun (type directional) (color 1 1 1)) (Camera eye)
(G top (I eye eye (T 0 0 4) (R ${disc#*/}30 1 0 0)) (I sun sun (R ${disc#*/}90 1 0 0)) (I disc ball (S ${disc%/*})))
(Render top)
END
        shoot black.png --size 200x200 --samples 4
        [[ $(identify -format %k black.png) -gt 2 ]]
        shoot white.png --size 200x200 --samples 4 --background 1,1,1
        assert_equal "$disc $(identify -format %k white.png)" "$disc 1"
    done
}

@test "with --samples, a sphere smaller than a pixel covers no more of it than its area" {
    compile <<'END'
(Sphere ball (radius {t/100})) (Camera eye (perspective 0) (l -5) (r 5) (b -5) (t 5))
(Light sky (type ambient) (color 1 1 1))
(G top (I eye eye (T 0 0 20)) (I sky sky) (I ball ball (T 0.5 0.5 0)))
(Render top)
END
    shoot tiny.png --size 10x10 --samples 4 -t 10
    shoot half.png --size 10x10 --samples 4 -t 40
    assert_pixel tiny.png 5 4 '8 8 8' 64 # pi * 0.1^2, to within a sample
    assert_pixel half.png 5 4 '128 128 128' 64 # pi * 0.4^2
}
