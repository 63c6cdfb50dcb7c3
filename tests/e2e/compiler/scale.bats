#!/usr/bin/env bats
# Very large and very small numbers, and scenes with nothing left in them.

load compiler

view() {
    compile -w
    scenec --dump scene.bin | sed -n 's/^\(flat\|3D\) scene.*/\1/p'
}

@test "whether a scene is flat does not depend on its scale" {
    for scale in e-20 e-9 e0 e20; do
        printf 'v 0 0 0\nv 1%s 0 0\nv 0 1%s 0.001%s\nf 1 2 3\n' "$scale" "$scale" "$scale" >tilted.obj
        printf 'v 0 0 0\nv 1%s 0 0\nv 0 1%s 0.000000000001%s\nf 1 2 3\n' "$scale" "$scale" "$scale" >square.obj
        assert_equal "$(view <<<'(Include s "tilted.obj") (Render s)')" 3D
        assert_equal "$(one_instance '' | view)" flat
        assert_equal "$(one_instance "(T 0 0 0.001$scale)" | view)" 3D
        assert_equal "$(one_instance "(T 0 0 {1$scale sin(pi)})" | view)" flat
        assert_equal "$(one_instance "(Xform 1$scale 0 0 0 0 1$scale 0 0 1$scale 0 1 0 0 0 0 1)" | view)" 3D
    done
}

@test "constant transforms that overflow are found, in one instance or down a path" {
    for clauses in '(S 1e200 1) (R 30) (S 1e200 1)' '(T 1e308 0) (T 1e308 0)' '(T 1e200 0) (S 1e200 1) (R {t})' \
        '(R {t}) (S 1e200 1e200) (T {t} 0) (S 1e200 1e200)'; do
        one_instance "$clauses" | expect '2:overflow status 0' -Werror
        one_instance "$clauses" | expect '2:overflow status 0' -O0
    done
    expect '2:overflow status 0' <<'EOF'
(Include square "square.obj")
(G inner (I a square (S 1e200 1e200)))
(G top (I small inner) (I large inner (R {t}) (S 1e200 1e200))) (Render top)
EOF
    { printf 'cube c 1 1 1\ngroup a\nscale 1e200 1 1\nc\ngroup b\nscale 1e200 1 1\na\n' && window b; } |
        expect '7:overflow status 0'
}

@test "large transforms that cancel, or are not shown, are left alone" {
    one_instance '(S 1e200 1) (S 1e-200 1) (S 1e200 1e200)' | expect 'status 0'
    one_instance '(S 1e200 1) (S {1e-200 t} 1) (S 1e200 1)' | expect 'status 0'
    one_instance '(S 1e200 1) (S 1e200 1) (lod 0)' | expect 'status 0'
}

@test "--lenient says when it leaves nothing to draw" {
    for items in '(I a missing)' '(J a square)' '(I a empty) (I b lamp) (I c missing)'; do
        findings --lenient -Wno-unused-definition >/dev/null <<<"(Include square \"square.obj\")
            (G empty) (Light lamp) (G top $items) (Render top)"
        said 'the picture will be empty'
    done
    expect '1:undefined-name status 0' --lenient <<<'(Sphere s) (G top (I a missing) (I b s)) (Render top)'
    [[ $(<findings.json) != *empty* ]]
}
