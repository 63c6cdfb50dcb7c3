#!/usr/bin/env bats
# SVG as librsvg draws it, which is its first frame. tests/web has its animation.

load player

# assert_drawn_alike PIXELS [OPTION...]: all but so many pixels are near our own picture's.
assert_drawn_alike() {
    sceneplay scene.bin -o figure.svg "${@:2}"
    rsvg-convert figure.svg -o theirs.png
    sceneplay scene.bin --samples 4 -o ours.png "${@:2}"
    assert_alike ours.png theirs.png 100 "$1"
}

@test "the flat samples look as we draw them" {
    for name in clock pendulums epicycles pond; do
        scenec "$ROOT/scenes/$name.scd" -o scene.bin
        assert_drawn_alike 150 -t 37 --no-boxes
    done
}

@test "a film's base values are its first frame, and one moment has no animation" {
    compile_slider
    sceneplay scene.bin --no-boxes --frames 5:20 -o film.svg
    rsvg-convert film.svg -o theirs.png
    shoot ours.png -t 5
    assert_alike ours.png theirs.png
    grep -q '<animate' film.svg
    shoot moment.svg -t 5
    run -1 grep -q '<animate' moment.svg
}

@test "opacity multiplies down the path, and each leaf is blended once" {
    compile <<'END'
(Scene (size 100 100) (extent 5))
(G pair (I (Rect (size 4)) (T -1 3) (color 1 0 0)) (I (Rect (size 4)) (T 1 3) (color 0 0 1) (opacity 0.5))
  (I (Line (p -4 -3) (p t -3) (p 0 -1) (width 2)) (color 0 1 0)))
(G g (I pair (opacity 0.5)))
(Render g)
END
    sceneplay scene.bin -o figure.svg
    rsvg-convert figure.svg -o theirs.png
    assert_pixel theirs.png 50 20 '96 0 64' 1
    assert_pixel theirs.png 50 80 '0 128 0' 1
}

@test "images, textures, facing text, perspective, edits and the view are kept" {
    convert -size 8x8 xc:red xc:lime +append \( -size 16x8 'xc:rgba(0,0,255,0.5)' \) -append -scale 800% PNG32:tile.png
    compile <<'END'
(Material tiled (texture "tile.png"))
(G g (I picture (Image "tile.png" (size 12)) (R 20) (T -10 10)) (I disc (Circle (radius 6) (material tiled)) (T 10 10))
  (I turned (G (I (Text "Up" (size 6) (facing)) (T 5 0))) (R 70) (T -10 -14))
  (I tilted (G (I (Rect (size 8)) (R 30))) (Xform 1 0 0  0 1 0  0.08 0 1) (T 10 -10)))
(Render g)
END
    assert_drawn_alike 60 -t 0 --no-boxes --background 0.2,0.2,0.2
    assert_drawn_alike 60 -t 0 --no-boxes --hide disc --set 'picture=rotateZ 40' --fit --size 500x300
}

@test "outlines, boxes and level boxes are lines of one pixel" {
    compile <<'END'
(G pair (I (Rect (size 4)) (T -4 0)) (I (Rect (size 4)) (T 4 2)))
(G g (I a pair (T 0.03 8.03) (lod 2) (color 1 0.5 0)) (I b pair (T 0.03 -7.97) (lod 1)))
(Render g)
END
    assert_drawn_alike 20 -t 0 --no-boxes
    assert_drawn_alike 40 -t 0 --boxes
}

@test "3^19 leaves are a small file, which a viewer can open" {
    compile <<'END'
(G gasket (params (depth 19))
  (If {depth > 0} (For k 0 2 (I gasket (with (depth {depth - 1})) (S 0.5) (T 0 9) (R {120k})))
    (Else (I (Circle (radius 18) (sides 3))))))
(Render gasket)
END
    shoot figure.svg --exact
    (($(wc -c <figure.svg) < 12000))
    assert_equal "$(grep -c '<use' figure.svg)" 59
    run -0 shoot figure.svg --size 200x200
    assert_contains "$output" 'under a pixel are written as dots'
    rsvg-convert figure.svg -o theirs.png
    shoot ours.png --size 200x200
    assert_near "$(extent theirs.png | tr x+ '  ')" "$(extent ours.png | tr x+ '  ')" 2
}

@test "paths with the same opacities in another order share their definitions" {
    compile <<'END'
(G tree (params (depth 20))
  (If {depth > 0} (For k 0 1 (I tree (with (depth {depth - 1})) (T k 0) (opacity {0.9 + k/13}))) (Else (I (Rect)))))
(Render tree)
END
    shoot figure.svg --exact
    # A group that is n levels down has one of n + 1 opacities, and the Rect is one more.
    assert_equal "$(grep -c '<g id' figure.svg)" $((21 * 22 / 2 + 1))
}

@test "a facing text in 2^22 places is refused before anything is written" {
    compile <<'END'
(G tree (params (depth 22))
  (If {depth > 0} (For k 0 1 (I tree (with (depth {depth - 1})) (S 0.7) (R {k + 1}) (T k 1))) (Else (I (Text "a" (facing))))))
(Render tree)
END
    ln -s /dev/stdout figure.svg
    refused 1 'more than the limit of 4000000 definitions' scene.bin -o figure.svg
}

@test "a texture on a shape that deforms is not left behind in silence" {
    convert -size 2x2 xc:red tile.png
    compile <<<'(Material m (texture "tile.png")) (Polygon s (p t 0) (p {t + 4} 0) (p t 4) (material m)) (Render s)'
    run -0 shoot figure.svg --frames 0:9
    assert_contains "$output" 'mean colour'
    run -0 shoot figure.svg -t 9
    assert_equal "$output" ''
    grep -q '<image' figure.svg
}

@test "only a frame that is exported gives a warning" {
    compile <<<'(G g (I (Rect) (T {1/(t - 1.5)} {1/(t - 4)}))) (Render g)'
    run -0 shoot figure.svg --frames 0:3
    assert_equal "$output" ''
    run -0 shoot figure.svg --frames 0:4
    assert_contains "$output" 'at t = 4,'
}

@test "a steady turn takes two keys, however many frames it lasts" {
    compile <<<'(G g (I (Rect (size 8 2)) (R {50t}) (T 3 0))) (Render g)'
    shoot figure.svg --frames 0:999
    assert_contains "$(<figure.svg)" 'type="rotate" additive="sum" values="0;50000"'
}

@test "--transparent draws no background" {
    compile_slider
    shoot figure.svg --transparent
    rsvg-convert figure.svg -o theirs.png
    assert_equal "$(convert theirs.png -format '%[fx:p{0,0}.a] %[fx:p{300,300}.a]' info:)" '0 1'
}

@test "a title stays text" {
    printf '(Scene (title "</title><script>&\x01")) (Rect é) (Render é)' | compile
    shoot figure.svg
    assert_equal "$(python3 -c 'import xml.etree.ElementTree as tree; print(tree.parse("figure.svg").find("{*}title").text)')" \
        '</title><script>&�'
}

@test "a 3D scene, and a film past the limit, are refused, and leave no file" {
    compile_balls
    refused 2 'SVG holds only flat scenes, and this one is 3D, from line 2' scene.bin -o figure.svg
    compile_slider
    refused 1 'more than the limit of 128000000 sampled numbers' scene.bin --frames 0:999999999 -o figure.svg
    [[ ! -e figure.svg ]]
}
