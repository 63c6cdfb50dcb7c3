#!/usr/bin/env bats
# Under --lenient, a course file that means something else by one of our keywords still compiles.

load compiler

@test "a statement that does not fit is skipped, and the scene is as without it" {
    one_instance '' | compile
    local plain statement
    plain=$(leaves .)
    while read -r statement; do
        { one_instance '' && echo "$statement"; } >odd.scd
        run -1 scenec --check odd.scd
        expect '4:unknown-statement status 0' --lenient <odd.scd
        said 'does not fit'
        compile --lenient -w <odd.scd
        assert_equal "$(leaves .) $(info .version)" "$plain 1"
    done <<'EOF'
(Scene "main" (ambient 1 1 1))
(Let 3)
(Let x {y})
(Let x x)
(Import "other.scd")
(Import other "absent.scd")
(Library shapes)
EOF
}

@test "so is a key, and those that fit still count" {
    one_instance '(opacity high) (time) (hsv 0 1 1) (lookat 0 0 0 0 0 0) (with (size 2)) (size 3)' >odd.scd
    expect "$(printf '2:unknown-key %.0s' {1..5})status 0" --lenient <odd.scd
    compile --lenient -w <odd.scd
    assert_equal "$(leaves '[.color, .opacity]')" '[[1,0,0],1]'
}

@test "what only its effect makes an error is skipped too" {
    expect '1:unknown-key status 0' --lenient <<<'(Camera c (l -1) (fov 40)) (G g (I c c)) (Render g)'
    expect '1:unknown-key status 0' --lenient -Wno-unused-definition <<<'(Light l) (G g (For k 1 99 (I l))) (Render g)'
}

@test "if skipping does not mend the scene, its own error is given" {
    { echo '(Let x {y})' && one_instance '(R x)'; } | expect '1:unknown-symbol status 1' --lenient
}

@test "an unknown bracket may stand anywhere among a statement's words" {
    compile --lenient -w <<<'(Include (a) s (b) "square.obj") (G (c) top (I (d) one (e) s (f) (T 1 2))) (Render top)'
    assert_equal "$(leaves '[.path, .matrix[3]]')" '["top/one",1]'
}
