#!/usr/bin/env bats
# Lines, text and images as they are drawn. The view has 30 pixels to a unit.

load player

FONT=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf

# draw IMAGE 'KEYWORD KEY...' [OPTION...]
draw() {
    compile -Werror <<<"(Scene (extent 10)) (G g (I s ($2))) (Render g)"
    sceneplay scene.bin -o "$1" "${@:3}"
}

# area IMAGE: of what is white, in square units.
area() {
    convert "$1" -precision 9 -format '%[fx:mean*400]' info:
}

@test "a line covers the points within half its width, still or moving" {
    for x in 5 '{t}'; do
        draw line.png "Line (p -5 0) (p $x 0) (width 2)" -t 5
        assert_near "$(area line.png)" 23.142 0.05
        assert_equal "$(extent line.png)" 360x60+120+270
        # At a right angle the bars share a square, and the join adds a quarter of a disc.
        draw line.png "Line (p -5 0) (p $x 0) (p 5 6) (width 2)" -t 5
        assert_near "$(area line.png)" 34.927 0.05
        draw line.png "Line (p -5 -5) (p $x -5) (p 5 5) (p -5 5) (closed) (width 2)" -t 5
        assert_near "$(area line.png)" 79.142 0.05
        # A head of 4 by 3, a shaft of 6 by 1, and half a disc.
        draw line.png "Line (p -5 0) (p 4.5 0) (p $x 0) (arrow) (width 1)" -t 5
        assert_near "$(area line.png)" 12.393 0.05
    done
}

@test "a line draws itself as its points are chosen" {
    draw line.png 'Line (For k 1 9 (If {k <= t} (p k 0))) (width 2)' -t 4
    assert_equal "$(extent line.png)" 150x60+300+270
    sceneplay scene.bin -o line.png -t 0
    assert_equal "$(covered line.png)" 0
}

@test "a closed line stays closed while its first point is left out" {
    draw line.png 'Line (If {t > 0} (p -8 0)) (p -5 -5) (p 5 -5) (p 5 5) (p -5 5) (closed) (width 2)'
    assert_near "$(area line.png)" 79.142 0.05
}

@test "a polygon that opens only for a moment, or after the last frame, is filled then" {
    for frame in 5 500; do
        draw polygon.png "Polygon (Let s {6(t == $frame)}) (p 0 0) (p s 0) (p s s) (p 0 s)" -t "$frame"
        assert_near "$(area polygon.png)" 36 0.05
    done
}

@test "a tube is hit at half its width from its axis, and at its round end" {
    compile <<'END'
(G g (I (Camera (perspective 0) (l -5) (r 5) (b -5) (t 5) (n 1) (f 30)) (T 0 0 10))
  (I tube (Line (p -3 0 0) (p {t} 0 0) (width 2))))
(Render g)
END
    # Pixel 335 of 600 has its centre at 0.5917, and pixel 275 at 0.4083.
    for case in '335,275 0.9128' '515,275 0.6951'; do
        assert_near "$(sceneplay scene.bin -t 3 --pick "${case% *}" --json | jq '.point[2]')" "${case#* }" 0.001
    done
}

@test "a tube whose points coincide is a ball" {
    compile <<'END'
(G g (I (Camera (perspective 0) (l -5) (r 5) (b -5) (t 5) (n 1) (f 30)) (T 0 0 10))
  (I (Line (p 0 0 0) (p 0 0 0) (width 4))))
(Render g)
END
    # The pixel's centre is at 0.5917, 0.4083, and the radius is 2.
    assert_near "$(sceneplay scene.bin --pick 335,275 --json | jq '.point[2]')" 1.8663 0.001
}

@test "text is set as ImageMagick sets it, kerned, with its capitals about y = 0" {
    draw ours.png 'Text "AVATAR" (size 4)'
    convert -background black -fill white -font "$FONT" -pointsize 1200 label:AVATAR -trim theirs.png
    assert_near "$(extent ours.png | cut -d + -f 1)" "$(convert theirs.png -format '%[fx:w/10]x%[fx:h/10]' info:)" 1.5
    assert_near "$(area ours.png)" "$(convert theirs.png -format '%[fx:mean*w*h/90000]' info:)" 0.1
    assert_near "$(extent ours.png | awk -F '[x+]' '{ print $4 + $2/2 }')" 300 0.5
}

@test "lines of text are aligned each, and centred as a block" {
    for side in left center right; do
        draw text.png "Text \"HH\\nHHHH\" (align $side)"
        # An H has 0.098 em, or 5.9 pixels, clear on each side.
        assert_near "$(extent text.png | awk -F '[x+]' -v side="$side" '{
            print side == "left" ? $3 - 5.9 : side == "right" ? $3 + $1 + 5.9 : $3 + $1/2, $4 + $2/2 }')" '300 300' 1
    done
}

@test "a value in braces is drawn as its digits would be, still or moving" {
    while IFS='|' read -r value frame words; do
        echo "$value"
        draw written.png "Text \"($words)\""
        draw value.png "Text \"($value)\"" -t "$frame"
        assert_alike written.png value.png 70
    done <<'END'
{100/3}|0|33.3333
{2 + 2}|0|4
{-0}|0|0
{1/8:2}|0|0.13
{-0.001:1}|0|0.0
{t/8:2}|1|0.13
{t/30:2}|0|0.00
{t - 20:0}|7|-13
{-t/1000:1}|7|0.0
{t/1000:1}|9960|10.0
{t^3:0}, {t:1}|101|1030301, 101.0
END
}

@test "an Image keeps its proportions, is upright, and blends its alpha" {
    convert -size 40x10 xc:red 'xc:rgba(0,0,255,0.5)' -append PNG32:tile.png
    draw image.png 'Image "tile.png" (size 8)' --background 0,1,0
    assert_pixel image.png 300 260 '255 0 0'
    assert_pixel image.png 300 340 '0 128 128' 2
    sceneplay scene.bin -o image.png
    assert_equal "$(extent image.png)" 240x120+180+240
}

@test "a circle that fills a 4K picture is round" {
    compile <<<'(Scene (extent 1) (samples 1)) (Circle s) (Render s)'
    sceneplay scene.bin --size 3840x2160 -o circle.bmp
    # Each row's width, against the chord's.
    convert circle.bmp -colorspace gray -scale '1x2160!' -depth 16 -compress none pgm:- | tail -n +4 | xargs -n 1 |
        awk '{ half = $1 / 65535 * 1920; y = NR - 1080.5; if ((sqrt(half^2 + y^2) - 1080)^2 > 0.6^2) bad++ }
            END { exit bad > 0 || NR != 2160 }'
}

@test "-O0 draws the manual's examples alike" {
    for shape in rect circle polygon line text image box cylinder torus patch; do
        awk -v shape="$shape" -f "$ROOT/tests/e2e/scenes/shapes.awk" "$ROOT/docs/shapes.md" >example
        compile -Werror -I "$ROOT/scenes/textures" -O0 <example
        sceneplay scene.bin -t 42 -o example.png
        assert_alike "$ROOT/docs/images/shapes/$shape.png" example.png 70 20
    done
}
