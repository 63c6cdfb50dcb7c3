# Flat scenes, which have 15 pixels to a unit, with the origin between pixels 299 and 300.

load player

# compile_flat INSTANCES [DEFINITIONS [OPTION...]]
compile_flat() {
    compile "${@:3}" <<<"(Include square \"square.obj\") ${2:-} (G top $1) (Render top)"
}

# compile_sierpinski LEVELS
compile_sierpinski() {
    printf 'v -1 -1\nv 1 -1\nv 0 1\nf 1 2 3\n' >triangle.obj
    awk -v levels="$1" 'BEGIN {
        print "(Include g0 \"triangle.obj\")"
        for (i = 0; i < levels; i++)
            printf "(G g%d (I a g%d (T -1 -1) (S .5 .5)) (I b g%d (T 1 -1) (S .5 .5)) (I c g%d (T 0 1) (S .5 .5)))\n", i + 1, i, i, i
        print "(G top (I all g" levels " (S 19 19) (color 1 0.6 0.2))) (Render top)"
    }' | compile
}

@test "the picture is 600 by 600, from -20 to 20, with y up" {
    compile_flat '(I s square (S 2 1) (T 10 15) (color 1 0.6 2))'
    shoot shot.png
    assert_equal "$(identify -format %wx%h shot.png) $(extent shot.png)" '600x600 60x30+420+60'
    assert_pixel shot.png 450 75 '255 153 255'
}

@test "-20 to 20 runs along the shorter side" {
    compile_flat '(I s square (S 10 10))'
    shoot wide.png --size 300x100
    shoot tall.png --size 100x300
    assert_equal "$(extent wide.png) $(extent tall.png)" '50x50+125+25 50x50+25+125'
}

@test "later paints over earlier, across small meshes, large ones, outlines and spheres" {
    write_grid 40
    compile_flat '(I a square (S 9 9) (color 1 0 0)) (I b grid (S 7 7) (T 0 0 -3) (color 0 1 0))
        (I c square (S 5.5 3.5) (lod 2)) (I d square (S 5 5) (color 0 0 1)) (I e ball (color 1 1 0))
        (I f grid (S 2 2) (color 0 1 1)) (I g square (color 1 0 1))' \
        '(Include grid "grid.obj") (Sphere ball (radius 3))' --view=flat
    shoot shot.png
    assert_equal "$(for x in 420 390 382 360 340 320 300; do pixel shot.png "$x" 300; done | xargs)" \
        '255 0 0 0 255 0 255 255 255 0 0 255 255 255 0 0 255 255 255 0 255'
    assert_pixel shot.png 300 247 '0 0 255'
}

@test "a mesh's later faces paint over its earlier ones, however many it has" {
    local count image
    for count in 10 20 2000; do
        # Face i has a red of i % 256. They step to the left, and all cover the origin.
        awk -v n="$count" 'BEGIN {
            print "ply\nformat ascii 1.0\nelement vertex", 4 * n
            print "property float x\nproperty float y\nproperty float z\nelement face", n
            print "property list uchar int vertex_indices"
            print "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header"
            for (i = 0; i < n; i++) { x = -8 * i / n; print x - 1, "-5 0\n" x + 9, "-5 0\n" x + 9, "5 0\n" x - 1, "5 0" }
            for (i = 0; i < n; i++) print 4, 4 * i, 4 * i + 1, 4 * i + 2, 4 * i + 3, i % 256, 255, 0
        }' >pile.ply
        compile_flat '(I pile)' '(Include pile "pile.ply")'
        shoot cpu.png
        shoot_counting driver.png
        shoot traced.png --trace
        for image in cpu driver traced; do
            assert_pixel $image.png 300 290 "$(((count - 1) % 256)) 255 0"
        done
    done
}

@test "a large mesh, kept by the driver, fills the pixels that a small one does" {
    write_grid 40
    compile_flat '(I s square (S 13 9) (R 20) (color 0.2 0.4 0.6))'
    shoot_counting small.png
    assert_paths painted=1 solids=0
    compile_flat '(I s grid (S 13 9) (R 20) (color 0.2 0.4 0.6))' '(Include grid "grid.obj")'
    shoot_counting large.png
    assert_paths painted=0 solids=1 magnified=0
    assert_alike small.png large.png 0 8
}

@test "the order holds over many chunks" {
    compile_flat "$(awk 'BEGIN {
        for (i = 0; i < 12000; i++)
            printf "(I i%d square (S %g 1) (color %g 1 %g) (lod %d))\n", i, 20 - int(i / 40) / 15,
                i % 256 / 255, int(i / 256) / 255, i < 6000 && i % 2 == 0 ? 2 : 3
    }')"
    shoot shot.png
    assert_pixel shot.png 300 300 '223 255 46' # 11999
    assert_pixel shot.png 200 300 '103 255 31' # 8039
}

@test "a dot is one whole pixel, in its place in the order, with antialiasing too" {
    compile_flat '(I a dot (T 3 4)) (I b dot (T -19.99 19.99)) (I c dot (T 9 9))
        (I over square (T 9 9) (color 0 0 1)) (I d dot (T 9.5 9.5) (color 1 0 0))' \
        "(G dot $(printf '(I i%d square (S 0.001 0.001)) ' {1..8}))"
    for samples in 1 4; do
        shoot_counting driver.png --samples $samples
        assert_paths dots=4
        shoot shot.png --samples $samples
        assert_alike driver.png shot.png
        assert_equal "$(count_color shot.png white) $(count_color shot.png red) $(count_color shot.png blue)" '2 1 899'
    done
}

@test "lod 2 outlines faces with no diagonals, lod 1 is one box, and lod 0 is nothing" {
    compile_flat '(I a square (S 3.5 3.5) (T -10 0) (lod 2) (color 1 0 0))
        (I b pair (T 10 0) (lod 1) (color 0 0 1)) (I c square (lod 0))' \
        '(G pair (I l square (T -1.5 -1.5) (color 0 1 0)) (I r square (T 1.5 1.5)))'
    shoot shot.png
    convert -size 600x600 xc:black +antialias -fill none -stroke red -draw 'rectangle 97,247 202,352' \
        -stroke blue -draw 'rectangle 412,262 487,337' expected.png
    assert_alike expected.png shot.png 0 8
}

@test "level boxes go from red to magenta and round again, over the shapes" {
    local groups=''
    for level in {1..6}; do
        groups+="(G g$level (I edge square (S $((18 - 2 * level)).5 $((18 - 2 * level)).5) (lod 1))
            (I next g$((level + 1))))"
    done
    compile_flat '(I edge square (S 18.5 18.5) (color 0.2 0.2 0.2)) (I next g1)' "$groups (G g7 (I s square))"
    sceneplay scene.bin -o shot.png
    assert_equal "$(for x in 22 52 82 112 142 172 202; do pixel shot.png "$x" 300; done | xargs)" \
        '255 0 0 255 255 0 0 255 0 0 255 255 0 0 255 255 0 255 255 0 0'
    shoot plain.png
    assert_equal "$(identify -format %k plain.png)" 3
}

@test "a 3D scene has level boxes only if they are asked for" {
    compile_balls
    sceneplay scene.bin -o usual.png
    shoot off.png
    shoot on.png --boxes
    cmp usual.png off.png
    [[ $(differences on.png off.png) -gt 1000 ]]
}

@test "a morph blends the outline, and its box follows" {
    printf 'v -3 -1 0\nv 5 -1 0\nv 5 1 0\nv -3 1 0\nf 1 2 3 4\n' >wide.obj
    compile_flat '(I s shape)' '(Include shape "square.obj" (morph "wide.obj" {t/10}))'
    shoot shot.png -t 5
    assert_equal "$(extent shot.png)" 75x30+270+285
    shoot boxed.png -t 5 --boxes
    assert_near "$(extent boxed.png | tr x+ '  ')" '75 30 270 285' 1
}

@test "a billion leaves draw as dots, inside the outline of a coarser level" {
    compile_sierpinski 19
    shoot_counting dots.png
    assert_paths 'dots>19683'
    compile_sierpinski 5
    shoot coarse.png
    assert_equal "$(identify -format %k dots.png)" 2
    assert_near "$(extent dots.png | tr x+ '  ')" '570 570 15 15' 2
    convert coarse.png -morphology dilate square:2 dots.png -compose lighten -composite both.png
    convert coarse.png -morphology dilate square:2 cover.png
    assert_alike cover.png both.png
    [[ $(covered dots.png) -gt 19683 ]] # 3^9 of its parts are each larger than a pixel
}

@test "past --max-nodes a frame is refused, and leaves no file" {
    compile_sierpinski 19
    refused 1 --max-nodes scene.bin --exact --max-nodes 100000 -o shot.png
    refused 1 --max-nodes scene.bin --max-nodes 1000 -o film.gif
    refused 1 --max-nodes scene.bin --list
    [[ ! -e shot.png && ! -e film.gif ]]
}

@test "ordinary scenes have no dots, and so look the same with --exact" {
    for name in pond.scd robot.scd earth.scd checkerboard.txt blobby-man.txt; do
        scenec "$ROOT/scenes/$name" -o scene.bin
        shoot_counting usual.png -t 17
        assert_paths dots=0
        shoot exact.png -t 17 --exact --renderer opengl
        assert_alike usual.png exact.png
    done
}

@test "in 3D, a dot is lit as the ball that it stands for would be" {
    compile <<END
(Sphere ball (radius 0.001)) (G speck $(printf '(I i%s ball) ' {1..8}))
(Camera eye (perspective 0)) (Light sun (type directional) (color 0.9 0.9 0.9))
(G top (I eye eye (T 0 0 5)) (I sun sun) (I speck speck (color 1 0.5 0)))
(Render top)
END
    shoot_counting shot.png --size 11x11
    assert_paths dots=1 solids=0
    assert_equal "$(extent shot.png)" 1x1+5+5
    assert_pixel shot.png 5 5 '153 76.5 0' 1 # a ball lit from the front averages 2/3
}
