#!/usr/bin/env bats
# The CPU's rasteriser. Wherever a test of a flat scene counts OpenGL's paths, it compares the two
# pictures too.

load player

# compile_flat INSTANCES [DEFINITIONS]
compile_flat() {
    compile -w --view=flat <<<"${2-} (G top $1) (Render top)"
}

# Something of every kind that a flat scene can hold. An argument adds instances.
compile_medley() {
    convert -size 32x32 gradient:red-blue -alpha set -channel A -fx 'i/w' PNG32:fade.png
    convert -size 64x32 gradient:yellow-green map.png
    printf 'v -1 -1 0\nv 1 1 0\nv 0 1 0\nl 1 2\np 3\n' >wire.obj
    printf 'v -3 -1\nv 0 0\nv 1 1\nv -1 2\nf 1 2 3 4\n' >bent.obj
    write_cube
    compile_flat "(I (Circle (radius 6.01) (inner {2 + t})) (color 0 0.5 0)) (I wire (S 9.03 7.07))
        (I (Image \"fade.png\" (size 9)) (R 20) (T -9 9)) (I (Image \"map.png\") (R 70) (T -3 15) (opacity .7))
        (I (Image \"map.png\") (Xform 3 0 0 0  0 3 0 0  0 0 1 0  .4 0 0 1) (T 4 15))
        (I (Text \"ox\" (size 12)) (opacity .5) (color 1 1 0) (T 3 1)) (I (Text \"up\" (facing)) (R 50) (T 16 3))
        (I (Line (p -15 -15) (p 0 {t - 9}) (p 9 -15) (p -9 -9) (width 2.03)) (opacity .4))
        (I (Polygon (p 0 0) (p 5.1 1) (p 2 {5 + t})) (lod 2) (T 9.03 9.03) (opacity .6))
        (I (Patch (u 0 6 20) (v 0 6 20) (p u {v + sin(u + t)} 0) (color {u/6} {v/6} 1)) (T -19 -3))
        (I shape (S 2) (T 15 -9)) (I cube (S 4) (R 40 1 2 3) (T 15 -16) (opacity .5))
        (I (Sphere (radius 3) (material globe)) (R 30 1 0 0) (T 15 15)) (I (Sphere) (S 3 1 1) (R 30) (T -15 17))
        (I dust (lod 1) (T -15.03 -6.03)) (I gasket (S 4) (T -14 -14)) (I gasket (S 4) (T 5 -14) (opacity .5)) ${1-}" \
        '(Include wire "wire.obj") (Include shape "square.obj" (morph "bent.obj" {t/3})) (Include cube "cube.obj")
        (Material globe (texture "map.png")) (G dust (For k 0 8 (I (Rect) (T k 0))))
        (G gasket (params (n 9)) (If {n > 0} (For k 0 2 (I gasket (with (n {n - 1})) (T 0 1) (R {120 k}) (S .5)
            (hsv {k/3} 1 1))) (Else (I (Rect)))))'
}

# area IMAGE: how many pixels' worth of white it holds.
area() {
    convert "$1" -precision 12 -format '%[fx:mean.g*w*h]' info:
}

@test "everything that a flat scene can hold looks as OpenGL draws it" {
    compile_medley
    for options in '--samples 1 --boxes' '--samples 4 -t 2 --background .2,.3,.4'; do
        # shellcheck disable=SC2086
        shoot cpu.png --size 300x300 --renderer cpu $options
        # shellcheck disable=SC2086
        shoot opengl.png --size 300x300 --renderer opengl $options
        assert_alike opengl.png cpu.png 4 400 # most lie on the spheres' rims, which OpenGL blurs
    done
}

@test "a level box is drawn whole, though it lies outside its group's" {
    compile_flat '(I (G (I (Text "ab" (facing)))) (Xform -3.6 0 -7 -8.8  0 7.6 7.6 -7  0 7.8 -7.6 -3.4  .05 .02 0 1))'
    shoot cpu.png --size 97x61 --boxes
    shoot opengl.png --size 97x61 --boxes --renderer opengl
    assert_alike opengl.png cpu.png 0 4
}

@test "each of a wide group's children has its level box, however many they are" {
    # Each green box is 3 pixels a side. Its row's covers all but the middles of its upright sides,
    # and those too at the row's ends.
    for rows in 1 257; do
        compile_flat "(For j 1 $rows (I row (T -2045.5 {4j - 516.5})))" '(Scene (extent 520))
            (G row (For k 0 1023 (I (Rect) (T {4k} 0))))'
        shoot shot.ppm --size 4100x1040 --boxes --exact --samples 1
        assert_equal "$(count_color shot.ppm lime)" $((rows * (2 * 1024 - 2)))
    done
}

@test "a wide group's level boxes look as OpenGL draws them" {
    compile_flat '(For k 0 1099 (I (Circle) (S {.1 + rand(k)}) (R k) (T {50rand(k, 1) - 25} {50rand(k, 2) - 25})))'
    shoot cpu.png --size 300x300 --boxes
    shoot opengl.png --size 300x300 --boxes --renderer opengl
    assert_alike opengl.png cpu.png 0 90
}

@test "the outline of a large mesh is whole across tiles" {
    # 31 lines each way, 6 pixels apart, through pixels' centres. Each has 181 pixels.
    write_grid 30
    compile_flat '(I grid (S 18) (T .1 .1) (lod 2))' '(Include grid "grid.obj")'
    shoot shot.png --size 200x200
    assert_equal "$(covered shot.png)" $((2 * 31 * 181 - 31 * 31))
}

@test "a large morph keeps its area past either end" {
    write_grid 30
    awk '$1 == "v" { $2 = 2 * $2 + 1 } 1' grid.obj >wide.obj
    compile_flat '(I grid (S 2 15))' '(Include grid "grid.obj" (morph "wide.obj" t))'
    for t in -3 2; do # it is 4(1 + t) by 30, and a unit is 5 pixels
        shoot shot.png --size 200x200 -t $t
        assert_equal "$(covered shot.png)" $((3000 * (t < 0 ? -1 - t : 1 + t)))
    done
}

@test "the bytes are the same for any threads and instructions" {
    compile_medley
    for samples in 1 16; do
        set -- - --size 203x151 --samples $samples --frames 0:1 --boxes
        shoot "$@" --threads 1 >alone.ppm
        shoot "$@" --threads 3 | cmp - alone.ppm
        shoot "$@" --threads 1024 | cmp - alone.ppm
        GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2 shoot "$@" --threads 2 | cmp - alone.ppm
    done
}

@test "ThreadSanitizer finds no race, in drawing or in evaluating" {
    [[ -z ${SANITIZED-} ]] || skip 'it has a build of its own'
    compile_medley '(For j 0 49 (I (G (For k 0 99 (I (Rect) (S .2) (R {t j k}) (T {j - 25} {k/3 - 16})))
        (I (Rect) (S {1/(t - 2)})))))'
    setarch -R rasterise scene.bin # its shadow memory needs the usual layout
}

@test "antialiased shapes have their exact areas" {
    # A unit is 3 pixels. Their areas are 30 x 14, 400 - 100 and 75 pi.
    for shape in '(Rect (size 30 14)):3780' '(Polygon (p -10 -10) (p 10 -10) (p 10 10) (p 0 0) (p -10 10)):2700' \
        '(Circle (radius 10) (inner 5)):2120.58'; do
        compile_flat "(I ${shape%:*} (R 17) (T .13 .29))"
        shoot shot.png --size 120x120 --samples 64 --exact
        assert_near "$(area shot.png)" "${shape#*:}" 1
    done
}

@test "an upright edge covers its exact share of a pixel" {
    for samples in 4 8 16 32 64; do
        compile_flat "(I (Rect (size {2 + 2/$samples} {2 + 6/$samples})))"
        shoot shot.png --size 40x40 --samples $samples
        assert_near "$(pixel shot.png 21 20) $(pixel shot.png 20 21)" \
            "$(awk -v n=$samples 'BEGIN { print 255/n, 255/n, 255/n, 765/n, 765/n, 765/n }')" 0.5
    done
}

@test "shapes that abut show no seam, and translucent ones no overlap" {
    # Slices that reach far past the picture, and tiles of a few pixels, which take other paths.
    for shapes in '(For k 0 22 (I (Polygon (p 0 0) (p {999cos(tau k/23)} {999sin(tau k/23)})
            (p {999cos(tau (k + 1)/23)} {999sin(tau (k + 1)/23)}))))' \
        '(For j -20 20 (For k -20 20 (I (Rect) (T {2j} {2k}))))'; do
        compile_flat "(I (G $shapes) (R 13) (T .3 .1) (opacity .4))"
        for samples in 1 4 64; do
            shoot shot.png --size 70x70 --samples $samples
            assert_equal "$(count_color shot.png 'rgb(102,102,102)')" 4900
        done
    done
}

@test "huge and tiny coordinates give the same picture" {
    for scale in 1 1e-30 1e30; do
        compile_flat "(I (G (I (Text \"g\" (size 30))) (I (Rect (size 9 5)) (R 20) (T -12 9) (lod 2))
            (I (Sphere (radius 4)) (T 12 9))) (S $scale))" "(Scene (extent {20 * $scale}))"
        shoot "$scale.png" --size 100x100
        assert_alike 1.png "$scale.png" 0 2
    done
}

@test "a shape magnified 2^40 times keeps its edge, and one shrunk as much covers nothing" {
    printf 'v -1 -1\nv 1 1\nv 1 -1\nf 1 2 3\n' >half.obj
    for shape in 'half (S {2^40}) (R 9)' '(Sphere) (T 0 1) (S {2^40}) (R 9)'; do
        compile_flat "(I $shape) (I half (S {2^-40}) (color 1 0 0))" '(Include half "half.obj")'
        shoot shot.png --size 80x60 --samples 16
        assert_near "$(area shot.png)" 2400 1 # any line through the middle halves the picture
    done
}

@test "a large mesh that is stretched 2^70 times loses no tile" {
    # It is 20 pixels thick, and its outlines, under a pixel apart, add one. Each upright line passes
    # through the picture from a vertex that lies in it.
    write_grid 24
    for case in 3:2000 2:2100; do
        compile_flat "(I grid (S 4 {2^70}) (T 0 15) (lod ${case%:*}))" '(Include grid "grid.obj")'
        shoot shot.png --size 100x100 --samples 4
        assert_near "$(area shot.png)" "${case#*:}" 1
    done
}

@test "a picture may be as wide or as tall as the limit" {
    compile_flat '(I (Rect (size 1e6 1e6)) (T 5e5 5e5))'
    for size in 32768x2 2x32768; do
        shoot shot.ppm --size $size --samples 4
        assert_equal "$(tr -dc '\377' <shot.ppm | wc -c)" $((3 * 16384))
    done
}

@test "the first warning in tree order is the one given, and --max-nodes counts the picture once" {
    compile_flat '(I (Rect) (Xform 1 0 0 0  0 1 0 0  0 0 1 0  2 0 0 {1 + t}) (T 15 -15))
        (I (Rect) (Xform 1 0 0 0  0 1 0 0  0 0 1 0  2 0 0 {1 + t}) (T -15 15))
        (For k 1 7 (I (Rect (size 30 30)))) (I (G (For k 1 9 (I (Rect)))) (T 99 0))'
    run -0 shoot shot.png --threads 8 --max-nodes 11
    assert_contains "$output" ':1: warning: '
    refused 1 --max-nodes scene.bin --no-boxes -o shot.png --threads 8 --max-nodes 10
}

@test "a flat export loads no OpenGL, unless --renderer asks for that" {
    compile_slider
    LD_DEBUG=files shoot shot.png 2>loaded.txt
    run ! grep -E 'file=lib(EGL|GL|OpenGL)' loaded.txt
    LD_DEBUG=files shoot shot.png --renderer opengl 2>loaded.txt
    grep -q 'file=libEGL' loaded.txt
}

@test "--renderer cpu is refused for a 3D scene, as is an unknown name" {
    compile_balls
    refused 2 'only flat scenes' scene.bin -o shot.png --renderer cpu
    refused 2 "found 'gpu'" scene.bin -o shot.png --renderer gpu
    shoot shot.png --size 9x9 --renderer auto
}
