#!/usr/bin/env bats
# Loops, choices, arguments and time: what the random programs cannot show.

load language

@test "an error in a loop is given once, at its own line, with the values that led there" {
    check '2:not-finite status 1' <<'END'
(G a (params (n 1) (m 5))
    (I s (T {1/n} m)))
(G g (For k -3 3
    (For j 2 4
        (I a (with (n k) (m j))))))
END
    told "scene.txt:5: in 'a', placed here with n = 0, m = 2"
    told 'scene.txt:4: in the round with j = 2'
    told 'scene.txt:3: in the round with k = 0'
}

@test "an error in a function names the call and its arguments" {
    check '1:bad-keys status 1' <<<$'(Let (f x) {keys(t, 0, 0, x, 1)})\n(G g (For k 0 5 (I s (T {f(2 - k)} 0))))'
    told "scene.txt:2: in 'f', called here with x = 0"
}

@test "of a long way to an error, the first and last few steps are shown" {
    check '2:not-finite status 1' <<<$'(G g (params (n 100)) (If {n > 0} (I g (with (n {n - 1}))))\n(I s (T {1/n} 0)))'
    said 'with n = 0'
    said 'with n = 100'
    (($(story | wc -l) < 10))
}

@test "a loop's range is of whole constants" {
    local range
    for range in '0 t' '0 2.5' '0 2 0' '0 2 0.5' '0 late'; do
        check '1:bad-loop status 1' <<<"(Let late {t + 1}) (G g (For k $range (I s (T late 0))))"
    done
    check '1:bad-loop status 1' <<<'(G a (params (n 1)) (For k 0 n (I s))) (G g (I a (with (n t))))'
}

@test "a bound that is not whole is shown with the digits that matter, and a remedy" {
    check '1:bad-loop status 1' <<<'(G g (For k 0 1 0.1 (I s)))'
    said $'found 0.1\ncount in whole steps'
    check '1:bad-loop status 1' <<<'(G g (For k 0 {11/10} (I s)))'
    said $'is 1.1\nround('
    check '1:bad-loop status 1' <<<'(G g (For k 0 {0.7/0.1} (I s)))'
    said 'is 6.9999999999999991'
}

@test "ids clash only when their indices do, and never across an Else" {
    check 'status 0' <<<'(G g (For k 0 2 (I a s)) (For k 3 5 (I a s)) (If t (I a s) (Else (I a s))))'
    check '1:duplicate-instance status 1' <<<'(G g (For k 0 3 (I a s)) (For k 3 5 (I a s)))'
    check '1:duplicate-instance status 1' <<<'(G g (If t (I a s) (Else (I b s))) (I a s))'
    check '1:duplicate-instance status 1' <<<'(G g (If t (I a s) (Else (I b s))) (I b s))'
}

@test "--check tries the scene's own frames, unless it is given others" {
    local text='(G g (I s (T {1/(t - 150)} 0)))'
    check 'status 0' <<<"$text"
    check '1:not-finite-at status 0' <<<"(Scene (frames 100 200)) $text"
    said 'at t = 150'
    check 'status 0' --frames 0:149 <<<"(Scene (frames 100 200)) $text"
    check 'status 0' <<<'(Scene (frames 1 9)) (G g (I s (T {1/t} 0)))'
}

@test "--check warns of a branch only in the frames that choose it" {
    check 'status 0' <<'END'
(Let root {sqrt(t - 5)})
(G a (params (x 0)) (I s (T x root)) (I (Sphere (radius {1 + root}))))
(G g (If {t >= 5} (I s (T root 0)) (I a (with (x root))) (If {root < 2} (I a (time {5 + root})))
    (Else (I s (T {1/(5 - t)} 0) (R 30 0 0 {t < 5})))))
END
    check '1:not-finite-at status 0' <<<'(G g (If {t >= 4} (I s (T {sqrt(t - 5)} 0))))'
    said 'at t = 4'
    check '1:not-finite-at status 0' <<<'(G a (I s (T {1/t} 0))) (G g (I a (time {t - 7})))'
    said 'at t = 7'
}

@test "a shift of time reaches a shape's keys and its material" {
    build <<'END'
(Let level {t/10})
(Material paint (color level 0 0) (ka 1))
(Include tile "square.obj" (material paint))
(G g (I (Camera (perspective 0) (l -3) (r 3) (b -1) (t 1)) (T 0 0 5)) (I (Light (color 1 1 1)))
    (I tile (T -2 0)) (I tile (time {t + 4})) (I s (time 0) (T 0 9)) (I tile (time 10) (T 2 0)))
END
    sceneplay scene.bin -t 2 --size 30x10 -o shot.png
    assert_near "$(pixel shot.png 5 5) $(pixel shot.png 15 5) $(pixel shot.png 25 5)" '51 0 0 153 0 0 255 0 0' 1
    build <<<'(G g (I (Camera (perspective 0)) (T 0 0 50)) (I s (T 9 9)) (I (Sphere (radius t)) (time {t + 3})))'
    assert_near "$(sceneplay scene.bin -t 2 --size 9x9 --pick 4,4 --json | jq '.point[2]')" 5 1e-6
}

# The height at which the middle of the top row of a picture 100 pixels high meets a wall at z = 0.
top_of_view() {
    sceneplay scene.bin --size 101x100 --pick 50,0 --json "$@" | jq '.point[1]'
}

@test "fov is the vertical angle of a square picture, whatever n is" {
    build <<<'(G g (I s (S 99)) (I (Camera (fov {90 - 30t}) (n 2)) (lookat 0 0 10 0 0 0)))'
    assert_near "$(top_of_view -t 0)" 9.9 1e-4      # 0.99 × 10 × tan 45°
    assert_near "$(top_of_view -t 1)" 5.715768 1e-4 # and tan 30°
    assert_equal "$(info '"\(.width) \(.height)"')" '600 600'
    local keys
    for keys in '(fov 0)' '(fov 180)' '(fov 40) (l -1)'; do
        check '1:bad-camera status 1' <<<"(G g (I s) (I (Camera $keys)))"
    done
}

@test "an If on t cuts from one camera to another" {
    build <<'END'
(Camera eye (fov 90))
(G g (I s (S 99)) (If {t < 5} (I eye (T 0 0 10)) (Else (I eye (T 0 0 20)))))
END
    assert_near "$(top_of_view -t 4) $(top_of_view -t 5)" '9.9 19.8' 1e-4
}

@test "lookat may look along its up direction" {
    build <<<'(G g (I s (lookat 0 5 0 0 0 0)) (I s (lookat 0 {5 + t} 0 0 0 0)) (I s (lookat 0 t 0 0 0 0 0 -1 0)))'
    # Each +z is +y, and each +x is a unit vector.
    assert_near "$(leaves '.matrix | [.[2], .[6], .[10], .[0] * .[0] + .[8] * .[8]]' -t 1)" \
        '0 1 0 1  0 1 0 1  0 1 0 1' 1e-9
}

@test "a Scene's settings are stored, and may use values" {
    build <<'END'
(Let n 30)
(Scene (frames -n {2n}) (size 320 200) (background "#f03") (title "A \"b\"") (view 3d) (extent 5) (boxes 1) (samples 2))
(G g (I s))
END
    assert_near "$(info '[.frames, .width, .height, .background, .extent, .samples]')" '-30 60 320 200 1 0 0.2 5 2' 1e-6
    assert_equal "$(info '"\(.title) \(.view) \(.boxes)"')" 'A "b" 3d true'
    build --view=flat <<<'(Scene (view 3d)) (G g (I s))'
    assert_equal "$(info '"\(.view) \(.frames) \(.boxes) \(.extent) \(.samples)"')" 'flat null false 20 4'
}

@test "each impossible setting is one error" {
    local key code
    while read -r code key; do
        check "1:$code status 1" <<<"(Scene $key) (G g (I s))"
    done <<'END'
bad-setting (frames 5 1)
bad-setting (frames 0 1.5)
bad-setting (frames 0 t)
too-few-numbers (frames 9)
bad-size (size 0 3)
bad-size (size 3 1.5)
bad-color (background "#12")
bad-setting (background t 0 0)
syntax (title 3)
bad-setting (view 2d)
bad-setting (extent 0)
bad-setting (boxes t)
bad-setting (samples 0)
unknown-key (frame 1 2)
duplicate-scene ) (Scene
END
}

@test "groups that are written in place on one line are each their own element" {
    build <<<'(G g (I left (G (I arm (G (I rod s))))) (I right (G (I arm (G (I rod s))))) (I (G (I rod s))) (I rod s))'
    assert_equal "$(leaves .path --hide g/left/arm/rod)" 'g/right/arm/rod g/g/rod g/rod'
    assert_equal "$(leaves .path --hide g/g/rod)" 'g/left/arm/rod g/right/arm/rod g/rod'
    assert_equal "$(leaves .path --hide arm)" 'g/g/rod g/rod'
}
