#!/usr/bin/env bats
# Long loops, whose values are worked out for many rounds at once.

load language

# loops NAME: a scene whose values use NAME for the counter k. Those that use j, which is a Let of the
# loop, are worked out one round at a time.
loops() {
    sed "s/@/$1/g" <<'END' | scene
(Let wave {sin(t/7)})
(G row (params (a 1) (depth 1))
    (For k 200 -130 -3 (Let j k)
        (I x s (T {a @/3 + 1} {mod(@, 7)^2} -@) (R {37@ + (1 + @/9) t}) (S {wave*@ + 2a} {t}) (lod {@ > 9})
            (hsv {@/50} 1 {abs(wave)}) (opacity {rand(@, a) + 0t}))
        (If {depth > 0 && mod(k, 100) == 0} (I row (with (a {k + t}) (depth 0)) (T {2@} 0)))
        (For i 1 9 (I y s (R {i @}) (R a)))))
(G g (I one row) (I late row (time {t - 4})) (I still row (with (a 2)) (time 3)))
END
}

@test "a loop's values are the same bits as when each round works out its own" {
    loops j | compile -w
    mv scene.bin one-by-one.bin
    loops k | compile -w
    cmp scene.bin one-by-one.bin
    build <<<'(G g (For k 1 150 (I s (T {k^2/4 - k t} 0))))'
    assert_equal "$(xs -t 2)" "$(jq -n 'range(1; 151) | . * . / 4 - 2 * .' | xargs)"
}

@test "a fault in a late round is reported with that round's counter" {
    check '1:not-finite status 1' <<<'(G g (For k 0 99 (I s (T {1/(k - 70)} 0))))'
    said 'k = 70'
    check '1:not-finite-at status 0' <<<'(G g (For k 0 99 (I s (T {1/(k + t - 150)} 0))))'
    said 'k = 51'
    check '1:color-range status 0' <<<'(G g (For k 0 99 (I s (color {k/80} 0 0))))'
    said 'k = 81'
}

@test "names from different loops still clash" {
    check '2:duplicate-instance status 1' <<<$'(G g (For k 0 99 (I a s))\n(For i 99 120 (If 1 (I a s))))'
    build <<<'(G g (For k 0 20 (I (Rect))) (For k 20 20 (I rect s) (I s) (I s)))'
    assert_equal "$(leaves .path | cut -d ' ' -f 21-)" 'g/rect[20] g/rect[20]~2 g/s[20] g/s[20]~2'
}
