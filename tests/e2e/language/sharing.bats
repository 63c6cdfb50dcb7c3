#!/usr/bin/env bats
# The cost follows the source, and not the expanded tree.

load language

# tree CLAUSES: 2^30 leaves, with those clauses on each branch.
tree() {
    cat <<END
(G g (params (depth 30) (phase 0))
    (If {depth > 0}
        (For side -1 1 2 (I b g $1 (S 0.7) (R {side (25 + 5sin(t/9))}) (T 0 4)))
        (Else (I leaf (Include "square.obj") (T phase 0)))))
(Render g)
END
}

@test "a recursive tree of 2^30 leaves takes under 32 KB" {
    local clauses option
    for clauses in '(with (depth {depth - 1}))' '(with (depth {depth - 1}) (phase {phase + sin(t)}))' \
        '(with (depth {depth - 1})) (time {t - 1})'; do
        for option in -Werror -O0; do
            tree "$clauses" | compile "$option"
            assert_smaller_than 32000
            assert_equal "$(info .shapes)" $((2 ** 30))
        done
    done
}

@test "sixty Lets that each use the last twice are cheap, at any time" {
    local option
    for option in -Werror -O0; do
        {
            echo '(Let a0 t)'
            for i in {1..60}; do echo "(Let a$i {a$((i - 1)) + a$((i - 1))})"; done
            echo '(G a (I s (T {a60 / 2^60} 0))) (G g (I a) (I a (time {t + 1})) (I a (time 9)))'
        } | build "$option"
        assert_smaller_than 32000
        assert_equal "$(xs -t 3)" '3 4 9'
    done
}

@test "so are sixty functions" {
    local option
    for option in -Werror -O0; do
        {
            echo '(Let (f0 x) {x + t})'
            for i in {1..60}; do echo "(Let (f$i x) {f$((i - 1))(x) + f$((i - 1))(x)})"; done
            echo '(G g (I s (T {f60(1) / 2^60} 0)) (I s (T {f60(2t) / 2^60} 0)))'
        } | build "$option"
        assert_smaller_than 32000
        assert_equal "$(xs -t 3)" '4 9'
    done
}

@test "a value that is used many times is one expression" {
    build <<'END'
(Let wave {cos(t)})
(G a (params (x 0)) (I s (T {x + 1} {2x}) (R {wave + 3})))
(G g (For k 1 5 (I a (with (x {k + atan(t)})) (T {k wave} {atan(2) wave}))))
END
    scenec --dump scene.bin >dump
    assert_equal "$(grep -cw cos dump)" 1
    build <<<'(G a (params (x 0)) (I s (T {x + 1} {2x}))) (G g (I a (with (x {cos(t)}))))'
    scenec --dump scene.bin >dump
    assert_equal "$(grep -cw cos dump)" 1
}

@test "a group is compiled once for each different set of arguments" {
    build <<'END'
(G a (params (x 1) (y {x + 1})) (I s (T x y)))
(G g (I a) (I a (with (x 1))) (I a (with (y 2) (x {3 - 2})))
    (For k 1 100 (I a (with (x {k % 2}))))
    (I a (with (x {sin(t)}))) (I a (with (x {sin(t)}))))
END
    assert_equal "$(info .nodes)" 5 # s, g, and a with x = 1, 0 and sin(t)
}

@test "a shift of time copies only what depends on t" {
    build <<'END'
(G still (I s (T 1 0)))
(G moving (I still (T t 0)))
(G g (For k 1 100 (I moving (time {t + k % 2 + 1}))))
END
    assert_equal "$(info .nodes)" 5 # s, still, g, and moving at two times
}

@test "a group depends on t even if it only repeats a call that does" {
    build <<'END'
(Let (late x) {t - x})
(Let (later x) {late(2x)})
(G a (I s (T {later(1)} 0)))
(G g (I s (T {later(1)} 0)) (I a) (I a (time 7)))
END
    assert_equal "$(xs -t 3)" '1 1 5'
}

@test "a definition in a loop is copied only if it uses the loop's values" {
    build <<<'(G g (I s) (For k 1 50 (I (Sphere (radius 2)) (T k 0))))'
    assert_equal "$(info .nodes)" 3
    build <<<'(G g (I s) (For j 1 3 (For k 1 50 (I (Sphere (radius j)) (T k 0)))))'
    assert_equal "$(info .nodes)" 5
}

@test "a scene that uses nothing new is written as version 1" {
    build <<<'(G g (I a s (T {sin(t)} 0) (color 1 0 0) (lod 2)))'
    assert_equal "$(info .version)" 1
    build <<<'(G g (I a s (T {noise(t)} 0)))'
    assert_equal "$(info .version)" 2
}
