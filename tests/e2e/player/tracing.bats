# Ray-traced pictures: against closed forms, against OpenGL, and at their limits.

load player

# trace IMAGE [OPTION...]: 200 pixels square, unless an option says otherwise.
trace() {
    sceneplay scene.bin --trace --no-boxes --size 200x200 -o "$@"
}

# compile_bench INSTANCES [DEFINITIONS]: an orthographic camera looks down -z, and sees 10 each way.
compile_bench() {
    compile -w <<END
(Camera eye (perspective 0) (l -10) (r 10) (b -10) (t 10) (n 1))
(Light sky (type ambient) (color 1 1 1))
(Light lamp (type point) (color 1 1 1))
(Light sun (type directional) (color 1 1 1))
(Material matt (kd 1)) (Material glow (ka 1)) (Material glass (kt 0.9) (ktn 1.5))
(Rect floor (size 60 60) (material matt))
${2-}
(G top (I eye eye (T 0 0 50)) (I sky sky) $1)
(Render top)
END
}

# row IMAGE Y: prints the red of each pixel in a row.
row() {
    convert "$1" -crop "200x1+0+$2" -channel R -separate -depth 8 gray:- | od -An -v -tu1 | xargs
}

# ---- Shadows ----

# Out of sight, 10 above the floor, a screen ends at x = -12.
SCREEN='(I screen (Rect (size 20 200) (material screen)) (T -22 0 10))'

@test "a shadow's edge lies where similar triangles put it, and needs no OpenGL" {
    compile_bench "(I f floor) $SCREEN (I l lamp (T -20 0 20))" '(Material screen (kd 1))'
    __EGL_VENDOR_LIBRARY_FILENAMES=/dev/null trace shot.png
    assert_equal "$(extent shot.png)" 140x200+60+0
    assert_pixel shot.png 100 100 '180 180 180' 1 # 255 cos 45°
    trace shot.png --hide screen
    assert_equal "$(covered shot.png)" 40000
}

@test "a soft shadow is the mean over 27 points" {
    compile_bench "(I f floor) $SCREEN (I l (Light (type point) (color 1 1 1) (offset 1)) (T -20 0 20))" \
        '(Material screen (kd 1))'
    trace shot.png
    assert_near "$(row shot.png 100)" "$(awk 'BEGIN {
        for (i = 0; i < 200; i++) {
            x = i / 10 - 9.95; seen = 0
            for (a = -21; a <= -19; a++) for (z = 19; z <= 21; z++) seen += x > a + (-12 - a) * z / (z - 10)
            printf "%f ", 255 * seen / 9 * 20 / sqrt((x + 20)^2 + 400)
        } }')" 1
}

# shade_under INSTANCE [DEFINITIONS]: the floor's middle, which is 180 in the sun that slants past it.
shade_under() {
    compile_bench "(I f floor) (I s sun (R -45 0 1 0)) (I g (G $1) (T -20 0 20))" \
        "(Material pane (kt 0.5)) ${2-}"
    trace shot.png --size 1x1
    pixel shot.png 0 0 | cut -d ' ' -f 1
}

@test "light passes by kt at each surface, and by opacity once for each leaf" {
    assert_near "$(shade_under '(I (Rect (material pane)))')" 90 1 # through its diagonal, too
    assert_near "$(shade_under '(I (Sphere (material pane)))')" 45 1
    assert_near "$(shade_under '(I (Sphere) (opacity 0.25))')" 135 1
    assert_near "$(shade_under '(I (Sphere (material pane)) (opacity 0.5))')" 113 1
    assert_near "$(shade_under '(For k 0 5 (I (Sphere) (opacity 0.1) (T {-k} 0 k)))')" 96 1
    assert_near "$(shade_under '(I (Line (p 0 -3 0) (p 0 0 0) (p -3 0 3) (width 2)) (opacity 0.5))')" 90 1
}

@test "boxes and outlines cast no shadows, and nor does the headlight" {
    assert_near "$(shade_under '(I (Sphere))')" 0 0
    assert_near "$(shade_under '(I (Sphere) (lod 2)) (I (Sphere) (lod 1))')" 180 1
    echo '(G top (I (Box (size 9 9 1))) (I (Sphere) (T 0 0 3))) (Render top)' | compile
    shoot drawn.png --size 200x200 --orbit 0,0
    trace traced.png --orbit 0,0
    assert_alike drawn.png traced.png 2 10
}

@test "a coarse smooth ball has no steps along its terminator" {
    awk 'BEGIN {
        for (i = 0; i <= 8; i++) for (k = 0; k < 16; k++) {
            a = i * atan2(0, -1) / 8; b = k * atan2(0, -1) / 8
            p = sin(a) * cos(b) " " cos(a) " " sin(a) * sin(b); print "v", p; print "vn", p
        }
        for (i = 0; i < 8; i++) for (k = 0; k < 16; k++) {
            a = 16 * i + k + 1; b = 16 * i + (k + 1) % 16 + 1
            printf "f %d//%d %d//%d %d//%d %d//%d\n", a, a, b, b, b + 16, b + 16, a + 16, a + 16
        } }' >ball.obj
    compile_bench '(I b ball (S 9)) (I s sun (R 77 0.3 1 0))' '(Include ball "ball.obj" (material matt))'
    shoot drawn.png --size 200x200
    trace traced.png
    assert_alike drawn.png traced.png 8 10
}

# ---- Mirrors and glass ----

# The ray through x meets the mirror at z = -x, and goes on along +x.
compile_periscope() {
    compile_bench '(I m (Rect (size 40 40) (material mirror)) (R 45 0 1 0))
        (I b (Sphere (material glow)) (T 30 2 3))' "(Material mirror (color 1 0.5 0) $1)"
}

@test "a mirror image lies where the law of reflection puts it" {
    compile_periscope '(ks 0.6) (ksp 9)'
    trace shot.png
    assert_equal "$(extent shot.png)" 20x20+60+70
    assert_pixel shot.png 70 80 '153 153 153'
    trace shot.png --background 0,0,1
    assert_pixel shot.png 9 9 '0 0 153'
    trace shot.png --depth 0
    assert_equal "$(covered shot.png)" 0
}

@test "a mirror's strength is ks·S, or kr·S, or with Stanford's keys ms·C" {
    compile_periscope '(ks 0.8) (ksm 0.5)'
    trace shot.png
    assert_pixel shot.png 70 80 '204 153 102'
    compile_periscope '(ks 0.8) (kr 0.2)'
    trace shot.png
    assert_pixel shot.png 70 80 '51 51 51'
    compile_periscope '(ms 0.8)'
    trace shot.png
    assert_pixel shot.png 70 80 '204 102 0'
}

@test "the lights' numbering tells the keys' spelling, and only where it cannot does the file" {
    local key numbers color spellings
    for case in 'm stanford 0 0' 'k berkeley 204 0' 'k stanford 204 1' 'm berkeley 0 1'; do
        read -r key numbers color spellings <<<"$case"
        compile --light-numbers="$numbers" <<<"(Material m (color 1 1 0) (${key}s 0.8) (${key}sp 1))
            (G top (I (Light (type 1))) (I (Sphere (material m)))) (Render top)"
        trace shot.png --background 1,1,1
        assert_pixel shot.png 100 100 "204 204 $color"
        assert_equal "$(sceneplay scene.bin --info --json |
            jq -c '[.version, ([.sections[] | select(.name == "spellings")] | length)]')" "[1,$spellings]"
    done
}

# A slab 10 thick, at 45°, moves a ray aside by 10 sin(45° - r)/cos r, where sin r = sin 45°/1.5.
@test "a slab of glass moves an edge as Snell's law says, mirrored or not" {
    for scale in '1 1 1' '1 -1 1'; do
        compile_bench "(I slab (Box (size 80 80 10) (material glass)) (S $scale) (R 45 0 1 0))
            (I half (Rect (size 40 40) (material glow)) (T 20 0 -45))"
        trace shot.png --depth 2
        assert_equal "$(extent shot.png)" 67x200+133+0 # from x = 3.291
        assert_pixel shot.png 150 100 '207 207 207'    # 255 × 0.9²
    done
    trace shot.png --depth 1
    assert_equal "$(covered shot.png)" 0
}

@test "a prism reflects totally just when its index is above √2" {
    for case in '1.42 186 0 0' '1.41 0 0 207'; do
        compile_bench "(I p (Polygon (p -9 9) (p 9 9) (p 9 -9) (extrude 30) (material m)) (R 90 1 0 0))
            (I b (Sphere (radius 3) (material glow)) (T 30 0 0) (color 1 0 0))" \
            "(Material m (kt 0.9) (ktn ${case%% *}))"
        trace shot.png --background 0,0,1
        assert_pixel shot.png 100 100 "${case#* }"
    done
}

@test "the floor shows under glass that stands on it" {
    compile_bench '(I f (Rect (size 60 60) (material glow))) (I (Box (size 9 9 2) (material glass)) (T 0 0 1))'
    trace shot.png
    assert_equal "$(covered shot.png)" 40000
}

@test "an export without --trace says once that there is more to see" {
    compile_periscope '(ks 0.6)'
    run -0 sceneplay scene.bin --size 8x8 --frames 0:2 -o film.gif
    assert_equal "$output" 'sceneplay: note: this scene has glass or mirrors, which --trace would show'
    run -0 trace shot.png
    assert_equal "$output" ''
    compile_balls
    run -0 shoot shot.png --size 8x8
    assert_equal "$output" ''
}

# ---- Precision ----

# compile_room TRANSFORM: the walls are huge spheres, and the rest are round, stretched or flat.
compile_room() {
    compile <<END
(Material m (ka 1) (kd 1) (ks 0.2) (ksp 20)) (Material glass (ks 0.1) (ksp 20) (kt 0.9) (ktn 1.5))
(Sphere wall (radius 100000) (material m))
(G room (I eye (Camera) (T 0 0 20)) (I (Light (type point) (color 1 1 1)) (T 3 4 9))
    (I (Light (type ambient) (color 0.1 0.1 0.1)))
    (I wall (T 0 -100005 0)) (I wall (T 0 0 -100009)) (I wall (T -100006 0 0) (color 1 0 0))
    (I (Sphere (radius 2) (material glass)) (T -2 -3 3))
    (I (Sphere (material m)) (R 40 1 2 3) (S 900 0.3 1) (R 20 0 0 1) (T 0 3 0))
    (I (Torus (material m)) (S 2) (R 50 1 0 1) (T 3 -1 0))
    (I (G (I (Rect (size 4 4))) (I (Circle) (color 0 0 1))) (R 50 1 2 0) (T -3 2 3)))
(G top (I room $1))
(Render top)
END
}

@test "a room is the same at any scale, turned, and far from the origin" {
    compile_room ''
    trace home.png
    for transform in '(S 1e-30)' '(S 1e30)' '(R 70 1 2 3)' '(R 70 1 2 3) (T 1e9 -1e9 1e9)'; do
        compile_room "$transform"
        trace moved.png
        assert_alike home.png moved.png 2 20
    done
}

# compile_streamed SHAPES OFFSET TRANSFORM [MORE]: the offset replaces each @ in the shapes.
compile_streamed() {
    compile -w <<END
(Material m (ka 1) (kd 1) (ks 0.4) (ksp 20)) (Material glass (ks 0.1) (ksp 20) (kt 0.9) (ktn 1.5))
(Sphere wall (radius 100000) (material m)) (Sphere ball (material m))
(G room (I eye (Camera) (T 0 0 20) $2) (I (Light (type point) (color 1 1 1)) (T 3 4 9) $2)
    (I (Light (type point) (color 0.3 0.3 0.3) (offset 0.4)) (T -3 2 12) $2)
    (I (Light (type ambient) (color 0.1 0.1 0.1))) ${1//@/$2} ${4-})
(G top (I room (color 0.6 1 1) $3))
(Render top)
END
}

# More boxes than balls, out of every ray's reach, make the same scene one for lone rays.
@test "streams of rays give the picture of lone rays, at any scale and far from the origin" {
    local balls='(I wall (T 0 -100005 0) @) (I wall (T 0 0 -100009) @ (color 1 0 0))
        (I (Sphere (radius 2) (material glass)) (T -2 -3 3) @) (I (Box (material m)) (T 3 -4 4) @)
        (I ball (T 2 2 5) @ (color 0 0 1)) (I ball (T 2 2 5) @) (I ball (S 2) (T 3 -2 0) @)'
    local ring='(I (Torus (radius 6 3) (material MATERIAL)) (R 50 1 0 1) @)' far='(T 1e9 -1e9 1e9)'
    for shapes in "$balls" "${balls/(S 2)/(S 2) (opacity 0.5)}" "${ring/MATERIAL/m}" "${ring/MATERIAL/glass}"; do
        for placement in "$far|" '|(S 1e-30)' "|(R 70 1 2 3) $far" '|'; do
            compile_streamed "$shapes" "${placement%|*}" "${placement#*|}" \
                "(For k 1 7 (I (Box) (S 1e-6) (T {k} 0 -50) ${placement%|*}))"
            trace alone.png --size 100x100 --background 0.2,0.3,0.4
            compile_streamed "$shapes" "${placement%|*}" "${placement#*|}"
            trace streamed.png --size 100x100 --background 0.2,0.3,0.4
            assert_alike alone.png streamed.png 2 5
        done
        GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2 trace old.png --size 100x100 --background 0.2,0.3,0.4 --threads 3
        cmp old.png streamed.png
    done
}

@test "huge and stretched spheres do not shadow themselves" {
    for shape in '(S 100000) (T 0 0 -100000)' '(R 40 1 2 3) (S 10000 30 1) (R 20 0 0 1)'; do
        compile_bench "(I (Sphere (material matt)) $shape) (For k 1 5 (I floor (T {99 k} 0 0)))
            (I s sun (R 60 0 1 0))"
        trace shot.png
        assert_equal "$(covered shot.png)" 40000
    done
}

@test "no light leaks through the sides and corners that triangles share" {
    write_grid 100 # the rays through pixels' centres pass through its vertices
    compile_bench '(I f floor) (I s sun) (I g grid (S 10) (T 0.05 0.05 60))' '(Include grid "grid.obj")'
    trace shot.png
    convert shot.png -shave 1x1 inner.png
    assert_equal "$(covered inner.png)" 0
    trace shot.png --hide grid
    assert_equal "$(covered shot.png)" 40000
}

# ---- As OpenGL draws it ----

# assert_as_drawn LEVELS PIXELS [OPTION...]
assert_as_drawn() {
    shoot drawn.png --size 200x200 "${@:3}"
    trace traced.png "${@:3}"
    assert_alike drawn.png traced.png "$1" "$2"
}

# Shapes of every kind, with a texture, opacity, lines, a speck and levels of detail. Given more
# instances, it is 3D, and the disc lies behind the rest, lest the two fight in OpenGL.
compile_medley() {
    convert -size 32x32 gradient:red-blue -alpha set -channel A -fx 'i/w' PNG32:fade.png
    printf 'v -1 -1 0\nv 1 1 0\nv 0 1 0\nl 1 2\np 3\n' >wire.obj
    compile <<END
(Include wire "wire.obj")
(G dust (For k 0 8 (I (Rect) (T k 0))))
(G top (I (Circle (radius 6.01)) (color 0 0.5 0) (T 0.03 0 $(($# ? -2 : 0))))
    (I wire (S 9.03 7.07)) (I (Image "fade.png" (size 9)) (R 20) (T -9 9))
    (I (Text "ox" (size 12)) (opacity 0.5) (color 1 1 0) (T 3 1))
    (I (Line (p -15 -15) (p 0 {t - 9}) (p 9 -15) (p -9 -9) (width 2.03)) (opacity 0.4))
    (I (Polygon (p 0 0) (p 5.1 1) (p 2 {5 + t})) (lod 2) (T 9.03 9.03))
    (I dust (lod 1) (T -15.03 -4.03)) (I dust (S 0.001) (T 15.05 -3.05) (color 1 0 1)) ${1-})
(Render top)
END
}

@test "a flat scene is the same as drawn" {
    compile_medley
    assert_as_drawn 0 0 --boxes
    assert_as_drawn 0 0 -t 2 --samples 4 --background 0.2,0.3,0.4
    assert_pixel traced.png 175 115 '255 0 255'
}

@test "with no shadows, mirrors or glass, a 3D scene is as drawn" {
    compile_medley '(I (Sphere (radius 4) (material globe)) (T 12 -9 4)) (I (Torus) (S 4) (R 60 1 0 0) (T -9 -9 7))
        (I (Sphere) (S 3) (opacity 0.5) (T 0 9 5)) (I (Text "up" (size 6) (facing)) (T 0 17 3))
        (I (Box) (Xform 2 0 0 0  0 2 0 0  0 0 2 0  0.2 0 0 1) (T 15 3 4))
        (I (Patch (u 0 6 8) (v 0 6 8) (p u v {sin(u + t)}) (color {u/6} {v/6} 1)) (T -18 0 3)))
        (Material globe (texture "fade.png")'
    assert_as_drawn 8 40 --fit=0:0
    assert_as_drawn 8 40 -t 3 --orbit 40,-30 --hide wire --set 'dust=scale 1 2 1'
}

@test "a CS4451 scene is as drawn" {
    printf '%s\n' 'cube block 1 0.5 0' 'sphere ball 0 1 1' 'mesh sail' 4 '-2 0 0' '0 0 1' '0 2 0' '-2 2 -1' 2 \
        '1 0 0 3 0 1 2' '0 0 1 3 0 2 3' 'group head' 'translate 0.5 0.6 0' ball 'group all' 'rotateY 20' \
        'block head sail' 'window w' 'size 200 200' 'lookat 2 2 6 0 0.5 0' 'perspective 40 1 20' all | compile
    assert_as_drawn 3 20
}

@test "a gasket of 3^30 leaves is solid specks, and all but vanishes if exact" {
    compile <<'END'
(Scene (view 3d) (samples 1))
(G g (params (n 30)) (If {n > 0} (For k 0 2 (I g (with (n {n - 1})) (T 0 1) (R {120 k}) (S 0.5)))
    (Else (I (Sphere)))))
(Render g)
END
    assert_as_drawn 40 150
    trace exact.png --exact
    [[ $(covered traced.png) -gt 2000 && $(covered exact.png) -lt 200 ]]
}

@test "a speck keeps its own shade when its shadow ray passes a facing or a projected leaf" {
    for leaf in '(Text "o" (size 6) (facing)) (T 5 0 5)' \
        '(Torus (radius 2 0.2)) (R 90 1 0 0) (Xform 1 0 0 0  0 1 0 0  0 0 1 0  0.01 0 0 1) (T 5 0 5)'; do
        compile_bench "(I s sun (R 45 0 1 0)) (I dust (S 0.01) (T 0.04 0.04 0) (color 1 0 0)) (I ring $leaf)" \
            '(G dust (For k 0 8 (I (Rect (material matt)) (R -30 0 1 0) (T {k/9} 0 0))))'
        trace shot.png
        assert_pixel shot.png 100 99 '66 0 0' 1 # 255 cos 75°
    done
}

# ---- Exports and limits ----

@test "every kind of export is the same for any threads, and without AVX2" {
    compile_room '(R {9 t} 0 1 0)'
    trace frame%d.ppm --size 70x50 --samples 3 --frames 0:1 --threads 1
    trace - --size 70x50 --samples 3 --frames 0:1 --threads 1024 | cmp - <(cat frame{0,1}.ppm)
    GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2 trace old.ppm --size 70x50 --samples 3 -t 1 --threads 3
    cmp old.ppm frame1.ppm
    trace film.gif --size 70x50 --samples 3 --frames 0:1
    assert_alike frame0.ppm 'film.gif[0]' 24 10
}

@test "endless work is refused, and leaves no file" {
    compile_bench '(I (Box (size 30 30 4) (material m))) (I (Box (size 30 30 9) (material m)))' \
        '(Material m (ks 1) (kt 1))'
    trace shot.png --size 16x16
    refused 1 'frame 0 takes more than 200000 steps to trace in one part of the picture' \
        scene.bin --trace --depth 100 --max-nodes 200000 -o deep.png
    compile_bench '(I pile)' '(G pile (params (n 50)) (If n (For k 0 1 (I pile (with (n {n - 1})))) (Else (I floor))))'
    refused 1 'more than 20000000 steps' scene.bin --trace -o pile.png
    assert_equal "$(ls -A ./*.png)" ./shot.png
}

# compile_outlines OPACITY: 4,096 squares in one place.
compile_outlines() {
    compile_bench '(I pile (T 0.05 0.05 0))' "(G pile (params (n 12)) (If n (For k 0 1 (I pile (with (n {n - 1}))))
        (Else (I (Rect (size 4)) (lod 2) (opacity $1)))))"
}

@test "a pile of see-through outlines is finished once it is opaque, or else refused" {
    compile_outlines 0.5
    trace shot.png
    assert_pixel shot.png 120 100 '255 255 255'
    compile_outlines 0.0001
    refused 1 'more than 20000000 steps' scene.bin --trace --size 200x200 -o pile.png
}

@test "--depth and --threads have limits, and an export's --depth needs --trace" {
    compile_periscope '(ks 1)'
    trace shot.png --depth 100 --size 8x8
    refused 2 '--depth takes a whole number from 0 to 100' scene.bin --trace --depth 101 -o x.png
    refused 2 '--threads takes a whole number from 1 to 1024' scene.bin --trace --threads 1025 -o x.png
    refused 2 'add --trace' scene.bin --depth 1 -o x.png
}

@test "a long trace shows its progress, and an interrupt leaves the old file" {
    compile_room ''
    mkdir out && echo old >out/shot.png
    # shellcheck disable=SC2016
    script -qfc 'echo $$ >pid; exec sceneplay scene.bin --trace --size 3000x3000 --samples 64 --threads 1 -o out/shot.png' \
        terminal.txt >/dev/null 3>&- &
    local status=0
    eventually grep -q '] [0-9]*% of frame 0' terminal.txt || status=$?
    kill -TERM "$(<pid)"
    wait
    assert_equal "$status $(ls -A out) $(<out/shot.png)" '0 shot.png old'
}

@test "ThreadSanitizer finds no race among the tracer's threads, but does find a real one" {
    [[ -z ${SANITIZED-} ]] || skip 'it has a build of its own'
    compile_medley '(I (Sphere (radius 9) (material m)) (T 0 0 12)) (I (Light (type point) (color 1 1 1) (offset 1)) (T 9 9 40))
        (For k 0 9 (I dust (S 0.01) (T k -18 1)))) (Material m (ks 0.3) (kt 0.6) (ktn 1.2)'
    setarch -R race scene.bin # its shadow memory needs the usual layout
    run -66 setarch -R race scene.bin careless
    assert_contains "$output" 'data race'
}
