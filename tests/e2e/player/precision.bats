# Pictures that floats would spoil: very small, very large, far away or deeply zoomed.

load player

# Each of these is square.obj, or has it as its front, and takes another path through the renderer.
SHAPES='(Material gloss (ka 1) (kd 1) (ks 0.001)) (Include matt "square.obj") (Include shiny "square.obj" (material gloss))
    (Include fine "grid.obj") (Material image (ka 1) (kd 1) (texture "white.png"))
    (Include mapped "mapped.obj" (material image))'

WIDE_CAMERA='(Camera eye (l -1) (r 1) (b -1) (t 1))'

setup() {
    enter_scratch
    write_square
    write_grid 32
    convert -size 2x2 xc:white white.png
    printf 'vt 0 0\nf 1/1 2/1 3/1 4/1\n' | cat <(grep '^v ' square.obj) - >mapped.obj
}

# with_and_without_clip_control COMMAND...: the command ends with a shoot_counting.
with_and_without_clip_control() {
    "$@"
    MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control "$@"
    assert_paths clip_control=0
}

# ---- Depth ----

# assert_posters_whole CAMERA PLACE SHAPE...: for each shape, a green one, 0.02 in front of a larger
# red one, covers the pixels that it does alone, in whichever order they come.
assert_posters_whole() {
    local shape poster wall order
    for shape in "${@:3}"; do
        poster="(I poster $shape (S 100 100 1) (T 0 0 0.02) $2 (color 0 1 0))"
        wall="(I wall $shape (S ${WALL:-300} ${WALL:-300} 1) $2 (color 1 0 0))"
        for order in "$poster $wall" "$wall $poster"; do
            compile -w <<<"$SHAPES (Sphere ball) (G disc (I flat ball (S 1 1 0))) (Camera eye $1)
                (Light sky (type ambient) (color 1 1 1)) (G top (I eye eye) (I sky sky) $order
                  (I near matt (S 0.1 0.1 1) (T 0.5 0.5 -2) (color 0 0 1))
                  (I far matt (S 30 30 1) (T 0 0 -1e7) (color 0 0 1))) (Render top)"
            shoot alone.ppm --size 200x200 --hide top/wall
            shoot_counting both.ppm --size 200x200
            [[ $(count_color alone.ppm lime) -gt 200 ]]
            assert_equal "$shape $(count_color both.ppm lime)" "$shape $(count_color alone.ppm lime)"
        done
    done
}

@test "a poster 0.02 in front of a wall is whole at a distance of 1,000" {
    with_and_without_clip_control assert_posters_whole '' '(R 30 1 1 0) (T 0 0 -1000)' matt shiny fine disc
}

@test "it is whole with a far plane, or on a wall that passes behind the eye" {
    with_and_without_clip_control assert_posters_whole '(f 2000)' '(R 30 1 1 0) (T 0 0 -1000)' shiny
    WALL=1e7 with_and_without_clip_control assert_posters_whole '' '(R 30 1 1 0) (T 0 0 -1000)' matt shiny
}

@test "it is whole in an orthographic view that is ten million deep" {
    with_and_without_clip_control assert_posters_whole '(perspective 0) (l -400) (r 400) (b -400) (t 400)' \
        '(R 30 1 1 0) (T 0 0 -1000)' matt shiny disc
}

# assert_cut_at_both_planes PERSPECTIVE
assert_cut_at_both_planes() {
    local shape
    for shape in matt shiny; do
        # A ramp rises from a distance of 0 to 8. It shows from 2 to 4: in perspective, that is where
        # y/distance runs from -1/2 to 0, and otherwise where y runs from -1 to 0.
        compile -w <<<"$SHAPES (Camera eye (perspective $1) (l -2) (r 2) (b -2) (t 2) (n 2) (f 4))
            (G top (I eye eye) (I ramp $shape (Xform 9 0 0 0  0 2 0 0  0 -4 1 -4  0 0 0 1))) (Render top)"
        shoot_counting shot.ppm --size 100x100
        assert_equal "$(extent shot.ppm)" 100x25+0+50
    done
}

@test "the near and far planes cut where the camera says" {
    with_and_without_clip_control assert_cut_at_both_planes 1
    with_and_without_clip_control assert_cut_at_both_planes 0
}

# ---- Scale ----

# compile_scaled SCALE CAMERA_SCALE PERSPECTIVE: one scene, with every length times SCALE, seen by a
# camera whose own lengths are times CAMERA_SCALE. A light that fades is as bright as it must be.
compile_scaled() {
    awk -v s="$1" 'BEGIN {
        print "v 0 0 0\nv", s, "0 0\nv 0", s, "0\nv 0 0", s "\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4" >"tetra.obj"
        print "v", -s, -s, "0\nv", s, -s, "0\nv 0", s, "0\nvn -1 0 1\nvn 1 0 1\nvn 0 0 0\nf 1//1 2//2 3//3" >"curved.obj"
    }'
    local s="$1 $1 $1" c=$2
    compile --view=3d <<END
(Material gloss (kd 0.7) (ks 0.4) (ksp 9))
(Include tetra "tetra.obj") (Include curved "curved.obj" (material gloss)) (Include square "square.obj" (material gloss))
(Sphere ball (radius $1) (material gloss)) (Sphere unit (material gloss))
(Camera eye (perspective $3) (n {$c}) (l {-$c*(4 - 3.5*$3)}) (r {$c*(4 - 3.5*$3)}) (b {-$c*(4 - 3.5*$3)}) (t {$c*(4 - 3.5*$3)}))
(Light sun (type directional) (color 0.4 0.3 0.2)) (Light bulb (type point) (color 0.2 0.3 0.4))
(Light candle (type point) (color {6*$1*$1} {2*$1*$1} 0) (falloff 2) (deaddistance $1))
(G top (I eye eye (S {$1/$c} {$1/$c} {$1/$c}) (T 0 0 {8*$1})) (I sun sun (R -30 1 1 0))
  (I bulb bulb (T {3*$1} $1 {4*$1})) (I candle candle (T {-2*$1} 0 {3*$1}))
  (I tetra tetra (S 2 2 2) (R 140 1 2 0) (T {-2*$1} {2*$1} 0)) (I curved curved (T {2*$1} {2*$1} 0))
  (I ball ball (T 0 {-2*$1} 0)) (I disc unit (S 1 0 1) (R 50 1 0 0) (S $s) (T {-2.5*$1} {-2*$1} 0))
  (I blade square (R 70 0 1 0) (S $s) (T {0.5*$1} {-2*$1} 0) (color 0 1 0))
  (I wire square (S $s) (T {2.52*$1} {-1.03*$1} 0) (lod 2)) (I wall square (S 99 99 1) (S $s) (T 0 0 {-3*$1})))
(Render top)
END
}

@test "a scene looks the same at any scale, whether its camera is small or is scaled with it" {
    for perspective in 0 1; do
        compile_scaled 1 1 $perspective
        shoot usual.ppm --size 120x120
        shoot steady.ppm --size 120x120 --hide candle --hide bulb
        [[ $(identify -format %k usual.ppm) -gt 1000 ]]
        for scale in 1e-30 1e-20 1e20 1e30; do
            for camera in 1 "$scale"; do
                compile_scaled "$scale" "$camera" $perspective
                shoot scaled.ppm --size 120x120
                assert_alike usual.ppm scaled.ppm 1 3
            done
            shoot_counting scaled.ppm --size 120x120 --hide candle --hide bulb
            assert_alike steady.ppm scaled.ppm 1 3
            assert_paths facets=1 magnified=1
        done
    done
}

@test "the default view frames and lights a shape of any size" {
    for scale in 1 1e-20 1e20; do
        compile --view=3d <<<"$SHAPES (Sphere ball)
            (G all (I a matt (R 40 0 1 0)) (I b shiny (R -30 0 1 0)) (I c ball (T 1 1 0)))
            (G top (I all all (S $scale $scale $scale))) (Render top)" -w
        shoot "$scale.ppm" --size 100x100
        assert_alike 1.ppm "$scale.ppm" 1 3
    done
}

# assert_lit_from_afar: things 1e20 times as far as the near plane look as they do nearby.
assert_lit_from_afar() {
    local scale
    for scale in 1 1e20; do
        compile -w <<<"$SHAPES (Sphere ball (material gloss)) (Camera eye) (Light bulb (type point) (color 1 1 1))
            (G all (I a matt (R 40 0 1 0) (T 0 0 -3)) (I b shiny (R -30 0 1 0) (T 0 0 -3) (color 1 0 0))
              (I c ball (T 1 1 -3)) (I bulb bulb (T -1 2 0)))
            (G top (I eye eye) (I all all (S $scale $scale $scale))) (Render top)"
        shoot_counting "$scale.ppm" --size 100x100
    done
    assert_alike 1.ppm 1e20.ppm 1 3
}

@test "shading and depth hold 1e20 times as far away as the near plane" {
    with_and_without_clip_control assert_lit_from_afar
}

# ---- Zoom ----

# assert_half_planes FILE FRAMES: each 60x60 frame is lit above a line through its centre at 30°,
# and black below. Pixels within a twentieth of one of the line may be either.
assert_half_planes() {
    convert "$1" -depth 8 -channel R -separate gray:- | od -An -v -tu1 -w60 | awk -v frames="$2" '
        { for (x = 0; x < 60; x++) {
              above = (29.5 - (NR - 1) % 60) * sqrt(3) / 2 - (x - 29.5) / 2
              if (above^2 > 0.05^2 && (above > 0) != ($(x + 1) > 0)) wrong[int((NR - 1) / 60)]++ } }
        END { for (frame in wrong) { print "picture", frame, "has", wrong[frame], "wrong pixels"; failed = 1 }
              exit failed || NR != 60 * frames }'
}

@test "an edge of a flat shape stays put as it is magnified 2^40 times" {
    for shape in matt:painted fine:magnified mapped:magnified; do
        compile -w --view=flat <<<"$SHAPES (G top (I a ${shape%:*} (T 0.3 1) (S {2^t} {2^t}) (R 30))) (Render top)"
        shoot_counting last.ppm --size 60x60 -t 40
        assert_paths "${shape#*:}=1"
        shoot - --size 60x60 --frames 10:40 >zoom.ppm
        assert_half_planes zoom.ppm 31
    done
}

@test "so does the rim of a sphere, and an edge in 3D, seen in either projection" {
    for perspective in 0 1; do
        for shape in matt shiny fine; do
            compile -w <<<"$SHAPES (Camera eye (perspective $perspective))
                (G top (I eye eye) (I a $shape (T 0.3 1 0) (S {2^t} {2^t} 1) (R 30) (T 0 0 -5))) (Render top)"
            shoot - --size 60x60 --frames 10:40 >zoom.ppm
            assert_half_planes zoom.ppm 31
        done
    done
    compile --view=flat <<<'(Sphere ball) (G top (I a ball (T 0 1) (S {2^t} {2^t} {2^t}) (R 30))) (Render top)'
    shoot - --size 60x60 --frames 16:40 >zoom.ppm
    assert_half_planes zoom.ppm 25
}

@test "so does an edge under a lens that narrows, on a camera that is turned" {
    for shape in matt shiny fine; do
        compile -w <<<"$SHAPES (Camera eye (l {-1/2^t}) (r {1/2^t}) (b {-1/2^t}) (t {1/2^t}))
            (G pair (I eye eye) (I a $shape (T 0.3 1 0) (R 20 1 0 0) (R 30) (T 0 0 -5)))
            (G top (I pair pair (R 50 1 2 3))) (Render top)"
        shoot - --size 60x60 --frames 5:35:3 >zoom.ppm
        assert_half_planes zoom.ppm 11
        # Its shade is 0.25 + 0.75 cos 20° throughout, or 243.5.
        assert_near "$(convert zoom.ppm -append -format %c histogram:info: | awk '!/black/ { print $2 }' |
            tr '(,)' '\n' | sort -nu | grep . | sed -n '1p;$p')" '243.5 243.5' 1
    done
}

@test "so do an outline and a level box" {
    compile <<<'(Include s "square.obj") (G top (I a s (T 0.3 1) (S {2^t} {2^t}) (R 30) (lod 2))) (Render top)'
    for boxes in --no-boxes --boxes; do
        shoot shot.ppm --size 61x61 -t 40 $boxes
        # The line climbs 60·tan(30°) = 34.6 pixels, about the middle one.
        assert_equal "$(extent shot.ppm) $(covered shot.ppm)" '61x35+0+13 61'
    done
}

@test "a floor that reaches a trillion units meets the horizon, and is lit where the lamp is" {
    for shape in matt fine; do
        compile -w <<<"$SHAPES $WIDE_CAMERA (Light bulb (type point) (color 1 1 1))
            (G top (I eye eye) (I bulb bulb (T 0 1 -2)) (I floor $shape (S 1e12 1e12 1) (R 25) (R 90 1 0 0) (T 0 -1 0)))
            (Render top)"
        shoot shot.ppm --size 100x100
        assert_equal "$(extent shot.ppm)" 100x50+0+50
        assert_pixel shot.ppm 50 75 '255 255 255' 1
        assert_pixel shot.ppm 50 62 '180.2 180.2 180.2' 1 # at z = -4, so the light comes in at 45°
    done
}

@test "a mesh that the CPU clips is shaded as one that the driver clips" {
    convert -size 16x16 gradient:red-blue ramp.png
    printf 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 2.5\nvn -1 0 1\nvn 0 1 1\nvn 0 0 0\n' >a.obj
    echo 'f 1/1/1 2/1/2 3/2/3 4/2/1' >>a.obj
    sed 's/^v 1 1 0/v 1 1.5 0/; s/^vn 0 1 1/vn 0 0 0/' a.obj >b.obj
    for matrix in '' '(Xform 1 0 0 0  0 1 0 0  0 0 1 0  0.1 0 0 1)'; do
        for form in a b; do # a distant point swells the mesh's box, and changes no pixel
            printf 'v 0 0 900\np 5\n' | cat $form.obj - >wide-$form.obj
        done
        for kind in '' wide-; do
            compile -w <<<"(Material m (texture \"ramp.png\") (kd 1) (ks 0.3) (ksp 5)) $WIDE_CAMERA
                (Include s \"${kind}a.obj\" (material m) (morph \"${kind}b.obj\" 0.25)) (Light bulb (type point) (color 1 1 1))
                (G top (I eye eye) (I bulb bulb (T 1 2 0)) (I s s $matrix (S -6 4 1) (R -60 1 0 0) (T 0 0 -3))) (Render top)"
            shoot_counting "${kind}shot.ppm" --size 100x100
            assert_paths "magnified=$((${#kind} > 0))"
        done
        # A projective matrix turns normals at the vertices, of which clipping makes more.
        assert_alike shot.ppm wide-shot.ppm $((${#matrix} > 0 ? 4 : 1)) 6
    done
}
