#!/usr/bin/env bats
# What the player makes of loops, choices, imports and a scene's own settings.

load player

paths() {
    sceneplay scene.bin --list --json "$@" | jq -r .path | xargs
}

# warned_at FRAME: the place in the warning for that frame, if there is one.
warned_at() {
    sceneplay scene.bin --list -t "$@" 2>&1 >/dev/null | cut -d' ' -f1
}

compile_with_import() {
    mkdir parts
    cat >parts/kit.scd <<'END'
(Library)
(Include tile "../square.obj")
(Let pole {1 / (t - 7)})
(G arm
    (I hand tile (S 4) (opacity 0.5)
        (R {1 / (t - 5)})))
END
    compile <<'END'
(Import kit "parts/kit.scd")
(G top
    (I arm kit.arm (opacity 0.5))
    (I own kit.tile (T {kit.pole / 9} {kit.pole / 8})))
(Render top)
END
}

@test "indices may be left off in --hide, --set and --jiggle" {
    compile <<<'(Include s "square.obj") (G top (For k 1 2 (I s) (I s)) (I end s)) (Render top)'
    assert_equal "$(paths --hide 'top/s[2]')" 'top/s[1] top/s[1]~2 top/s[2]~2 top/end'
    assert_equal "$(paths --hide 'top/s[1]~2')" 'top/s[1] top/s[2] top/s[2]~2 top/end'
    assert_equal "$(paths --hide top/s)" top/end
    assert_equal "$(sceneplay scene.bin --list --json --set 'top/s=translate 3 0 0' | jq '.matrix[3]' | xargs)" '3 3 3 3 0'
    assert_near "$(sceneplay scene.bin --list --json --jiggle top/s@0 -t 7.5 | jq '.matrix[4]')" \
        '0.659346 0.659346 0.659346 0.659346 0' 1e-6 # sin 41.25°
    refused 2 "no element is named 'top/s[3]'" scene.bin --list --hide 'top/s[3]'
}

@test "definitions in place that share an id are told apart by their paths" {
    compile <<'END'
(G left (I arm (G (I rod (G (I tip (Sphere)))) (I pin ball))))
(G right (I arm (G (I pin ball))))
(Sphere ball) (G top (I left) (I right)) (Render top)
END
    refused 2 "as in 'left/arm/pin' or 'right/arm/pin'" scene.bin --list --hide pin
    assert_equal "$(paths --hide right/arm/pin)" 'top/left/arm/rod/tip top/left/arm/pin'
}

@test "lists and picks give the file and line, through an import" {
    compile_with_import
    assert_equal "$(sceneplay scene.bin --list --json | jq -r '"\(.element) \(.file):\(.line) \(.opacity)"' | xargs)" \
        'kit.tile parts/kit.scd:5 0.25 kit.tile scene.txt:4 1'
    local pick
    for pick in 300,300 295,295,10,10; do
        assert_equal "$(sceneplay scene.bin --pick $pick --json | jq -r '"\(.file):\(.line)"' | xargs)" \
            'scene.txt:4 parts/kit.scd:5'
        assert_equal "$(sceneplay scene.bin --pick $pick | awk '{ print $NF }' | xargs)" 'scene.txt:4 parts/kit.scd:5'
    done
    assert_contains "$(sceneplay scene.bin --list)" 'at 0 0 0  opacity 0.25  parts/kit.scd:5'
    assert_equal "$(sceneplay scene.bin --info --json | jq -c .imports)" '["parts/kit.scd"]'
    assert_equal "$(paths --hide kit.arm)" top/own
}

@test "a warning names the file and line where the fault arose" {
    compile_with_import
    assert_equal "$(warned_at 4)" ''
    assert_equal "$(warned_at 5)" parts/kit.scd:6:
    assert_equal "$(warned_at 7)" parts/kit.scd:3:
}

@test "a value that nothing shown uses gets no warning" {
    compile <<'END'
(Include s "square.obj")
(Let root {sqrt(t - 10)})
(Let inverse {1 / (t - 20)})
(G deep (I leaf s (T {log(t - 9)} 0)))
(G top
    (I safe s (T {if(t > 10, root, 0)} {t > 10 && root}))
    (If {t > 10} (I near s (S root)) (I far deep))
    (I late s (T {if(t == 20, 0, inverse) + if(t == 20, 0, 2inverse) + 1 / (t - 20)^3} 0)))
(Render top)
END
    assert_equal "$(warned_at 0) $(paths)" ' top/safe top/late'
    assert_equal "$(warned_at 11)" ''
    assert_equal "$(warned_at 20)" scene.txt:8:
    assert_equal "$(warned_at 20 --hide late)" ''
}

@test "in version 1 every value counts, as it always has" {
    compile <<<'(Sphere s) (G top (I a s (lod 0) (T {1 / t} 0 0))) (Render top)'
    assert_equal "$(warned_at 0)" scene.txt:1:
}

@test "an If cuts between cameras" {
    compile <<'END'
(Sphere ball) (Camera eye)
(G top
    (I here ball) (I there ball (T 100 0 0))
    (If {t < 5} (I a eye (T 0 0 9)) (Else (I b eye (T 100 0 9)))))
(Render top)
END
    assert_equal "$(sceneplay scene.bin --pick 300,300 --json | jq -r .path)" top/here
    assert_equal "$(sceneplay scene.bin --pick 300,300 -t 5 --json | jq -r .path)" top/there
}

@test "a camera counts whatever its own lod, however that is written" {
    for lod in '{if(t < 1, 3, 0)}' '{3 (t < 1)}' 0; do
        compile -w <<<"(Sphere ball) (G top (I here ball) (I there ball (T 100 0 0))
            (I (Camera) (T 100 0 9) (lod $lod))) (Render top)"
        assert_equal "$(sceneplay scene.bin --pick 300,300 -t 5 --json | jq -r .path)" top/there
    done
}

# compile_with KEY...: a square of side 2 that moves a unit a frame, and is at the origin at 10.
compile_with() {
    compile <<<"(Scene $*) (Include s \"square.obj\") (G top (I a s (T {t - 10} 0))) (Render top)"
}

@test "films and --fit take the scene's frames, unless a flag gives others" {
    compile_with '(frames 10 12) (size 40 40) (samples 1)'
    sceneplay scene.bin -o own%d.png
    sceneplay scene.bin -o flag%d.png --frames 0:1
    sceneplay scene.bin -o later%d.png -t 20
    assert_equal "$(echo own* flag* later*)" 'own10.png own11.png own12.png flag0.png flag1.png later20.png later21.png later22.png'
    assert_equal "$(extent own12.png)" 2x2+21+19
    shoot fit.png -t 10 --fit
    shoot same.png -t 10 --fit=10:12
    shoot wide.png -t 10 --fit=0:99
    assert_alike fit.png same.png
    (($(covered wide.png) < 4 && $(covered fit.png) > 300))
}

@test "a picture takes the scene's size, background, extent, boxes and samples, unless a flag does" {
    compile_with '(size 80 40) (background 0 0 1) (extent 2) (boxes 1) (samples 1)'
    sceneplay scene.bin -t 10 -o own.png
    assert_equal "$(identify -format %wx%h own.png) $(pixel own.png 0 0)" '80x40 0 0 255'
    (($(count_color own.png red) > 0))
    shoot flags.png -t 10 --size 200x400 --background 0,0,0
    assert_equal "$(extent flags.png) $(count_color flags.png white)" '100x100+50+150 10000'
    assert_equal "$(sceneplay scene.bin --info --json | jq -c '[.width, .frames, .background, .boxes, .extent, .samples]')" \
        '[80,null,[0,0,1],true,2,1]'

    compile_with '(size 40 40)' # no boxes, and 4 samples: an edge through a pixel's middle is grey
    sceneplay scene.bin -t 10.5 -o soft.png
    assert_pixel soft.png 21 20 '128 128 128' 2
    sceneplay scene.bin -t 10.5 -o hard.png --samples 1
    assert_equal "$(covered hard.png) $(count_color hard.png white)" '4 4'
}
