#!/usr/bin/env bats
# Translucent leaves in the scene's window.

load desktop

@test "a leaf that overlaps itself is blended once, when highlighted and after a resize too" {
    printf '%s\n' 'v -1 -1 0' 'v 1 -1 0' 'v 0 1 0' 'v 0 1 -1' 'f 1 2 3' 'f 1 2 4' >fold.obj
    compile <<'END'
(Include square "square.obj") (Include fold "fold.obj")
(Camera eye (perspective 0) (l -20) (r 20) (b -20) (t 20)) (Light sky (type ambient) (color 1 1 1))
(G top (I eye eye (T 0 0 50)) (I sky sky)
  (I veil fold (S 10 10 1) (color 0 0 1) (opacity .4))
  (I wall square (S 15 15 1) (T 0 0 -5) (color 1 0 0)))
(Render top)
END
    play top --no-panel --samples 4
    shows 300 300 '153 0 102' 100 300 "$RED"
    click "$SCENE" 300 300
    shows 300 300 '204 41 66' 100 300 "$RED" # 0.6 of red, and 0.4 of blue mixed with 1, 0.8, 0.3
    xdotool windowsize "$SCENE" 1000 800
    shows 500 400 '204 41 66' 780 400 "$RED"
}

@test "a flat scene is rasterised on a software driver, unless --renderer says otherwise" {
    compile <<<'(G top (I (Rect (size {4 + 1/120} 9)))) (Render top)'
    # Its sides cover a sixteenth of a pixel, which the driver's four samples miss.
    LIBGL_ALWAYS_SOFTWARE=1 play top --no-panel --no-boxes --samples 16
    shows 300 300 '255 255 255' 330 300 '16 16 16'
    quit_with q
    LIBGL_ALWAYS_SOFTWARE=1 play top --no-panel --no-boxes --samples 16 --renderer opengl
    shows 300 300 '255 255 255' 330 300 '0 0 0'
}
