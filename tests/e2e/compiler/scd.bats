#!/usr/bin/env bats
# What correct SCD means.

load compiler

matrix_of() {
    one_instance "$1" | compile -w
    leaves .matrix "${@:2}"
}

@test "the first transform written acts first, whatever stands between" {
    assert_near "$(matrix_of '(S 2 3) (color 1 0 0) (T 5 7)')" '2 0 0 5 0 3 0 7 0 0 1 0 0 0 0 1' 0
    assert_near "$(matrix_of '(T 5 7) (lod 3) (S 2 3)')" '2 0 0 10 0 3 0 21 0 0 1 0 0 0 0 1' 0
    assert_near "$(matrix_of '(S 2 2) (T 1 0) (R {t}) (T 0 1)' -t 90)" '0 -2 0 0 2 0 0 2 0 0 1 0 0 0 0 1' 1e-12
}

@test "long and short forms" {
    assert_near "$(matrix_of '(R 90 0 5 0)')" '0 0 1 0 0 1 0 0 -1 0 0 0 0 0 0 1' 1e-12
    assert_near "$(matrix_of '(R 90 1 0)')" '0 -1 0 0 1 0 0 0 0 0 1 0 0 0 0 1' 1e-12
    assert_near "$(matrix_of '(Xform 1 2 3 4 5 6 0 0 1)')" '1 2 0 3 4 5 0 6 0 0 1 0 0 0 0 1' 0
    assert_near "$(matrix_of '(Xform 1 2 3 4 5 6 0 0 2 9 9)')" '1 2 0 3 4 5 0 6 0 0 1 0 0 0 0 2' 0
    assert_near "$(matrix_of "(Xform $(seq -s ' ' 12) 0 0 0 2 99) (T 0 0 1)")" '1 2 3 4 5 6 7 8 9 10 11 14 0 0 0 2' 0
}

@test "numbers in every spelling, with optional spacing" {
    assert_near "$(matrix_of '(S .5 -.5 5.)(T +1 1e3{t}#c
        )' -t 2)" '0.5 0 0 1 0 -0.5 0 1000 0 0 5 2 0 0 0 1' 0
    assert_equal "$(matrix_of '(T 0.1234567890123456789012 1e-30)' | jq -c '[.[3] == 0.1234567890123456789012, .[7] == 1e-30]')" '[true,true]'
}

@test "keywords ignore case, and are keywords only by position" {
    compile -Werror <<'EOF'
( include Render "square.obj")
(g G (i I Render (t 1 2)) (I 7 größe-1.x))
(G größe-1.x (I color Render))
(  # the root
  RENDER G)
EOF
    assert_equal "$(leaves .path)" 'G/I G/7/color'
}

@test "the last colour, lod and Render count" {
    compile -w <<'EOF'
(Include square "square.obj") (Render square)
(G top (I a square (color 1 0 0) (lod 1) (color 0 1 0) (lod 2))) (Render top)
EOF
    assert_equal "$(leaves '[.path, .color, .lod]')" '["top/a",[0,1,0],2]'
}

@test "only what the root reaches is kept" {
    compile -w <<<'(Include square "square.obj") (Sphere spare) (G top (I a square)) (Render top)'
    run -1 grep -q spare scene.bin
    assert_equal "$(info .view)" flat
}

@test "3^19 leaves take a few kilobytes" {
    {
        echo '(Include g19 "square.obj") (Render g0)'
        for level in {0..18}; do
            next=g$((level + 1))
            echo "(G g$level (I a $next (S .5 .5)) (I b $next (T 1 0)) (I c $next (R {t})))"
        done
    } | compile
    [[ $(stat -c %s scene.bin) -lt 5000 ]]
}

@test "a scene is flat until something can leave the plane" {
    for clause in '(T 1 2 0)' '(T 1 2 {1-1})' '(S 1 1 5)' '(R {t} 0 0 -1)' '(R 180 1 1 0)' \
        '(Xform 1 0 7 0 0 1 7 0 0 0 7 0 0 0 0 1)'; do
        one_instance "$clause" | compile
        assert_equal "$clause $(info .view)" "$clause flat"
    done
    for clause in '(T 1 2 3)' '(T 1 2 {t})' '(R 90 1 0 0)' '(R {t} 0 1 0)' \
        '(Xform 1 0 0 0 0 1 0 0 1 0 1 0 0 0 0 1)'; do
        one_instance "$clause" | compile
        assert_equal "$clause $(info .view) $(section scene u4 | cut -d' ' -f4)" "$clause 3d 2"
    done
    compile_obj <<<$'v 0 0 1\nv 1 0 0\nl 1 2'
    assert_equal "$(info .view)" 3d
}

@test "--view overrides the guess" {
    one_instance '(T 0 0 1)' | compile --view flat
    assert_equal "$(info .view)" flat
    one_instance '' | compile --view=3d
    assert_equal "$(info .view)" 3d
}

# Compiles a definition named x under a root, and prints the file's constants.
constants_of() {
    compile -w <<<"$1 (G top (I a x)) (Render top)"
    section constants f8
}

@test "3D statements get their defaults" {
    assert_near "$(constants_of '(Camera x)')" '1 -0.33 0.33 -0.33 0.33 1 0' 0
    assert_near "$(constants_of '(Camera x (perspective 0) (l -1) (r 2) (b -3) (t 4) (n 0) (f 6))')" '0 -1 2 -3 4 0 6' 0
    assert_near "$(constants_of '(Light x)')" '3 0 0 0 0 0.1 0' 0
    assert_near "$(constants_of '(Light x (type SPOT) (color 4 5 6) (falloff 7) (deaddistance 8) (angularfalloff 9))')" '2 4 5 6 7 8 9' 0
    assert_near "$(constants_of '(Material x) (Sphere x (material x))')" '1  1 1 0 0 0 0 0' 0
}

@test "both spellings of a material's keys mean the same" {
    assert_near "$(constants_of '(Sphere x (radius 9) (material m))
        (Material m (ka 1) (kd 2) (ks 3) (ksp 4) (ksm 5) (kt 6) (ktn 7))')" '9  1 2 3 4 5 6 7' 0
    assert_near "$(constants_of '(Sphere x (radius 9) (material m))
        (Material m (ma 1) (ml 2) (ms 3) (msp 4) (msm 5) (mt 6) (mtn 7))')" '9  1 2 3 4 5 6 7' 0
}

# numbering TYPE KEYS [OPTION...]: the `first` field of a light's node.
numbering() {
    compile -w "${@:3}" <<<"(Light x (type $1)) (Material m $2) (G top (I a x)) (Render top)"
    section nodes u4 | cut -d' ' -f4
}

@test "the materials' spelling, or the flag, decides the lights' numbering" {
    assert_equal "$(numbering 1 '(ka 1)')" 0
    assert_equal "$(numbering 1 '(ma 1)')" 3
    assert_equal "$(numbering point '(ma 1)')" 0
    assert_equal "$(numbering 1 '(ma 1) (kd 1)')" 0
    assert_equal "$(numbering 1 '(ka 1)' --light-numbers=stanford)" 3
    assert_equal "$(numbering 1 '(ma 1)' --light-numbers berkeley)" 0
}

@test "--lenient steps over what the course's loader did" {
    cat >loose.scd <<'EOF'
(Fog (density (very) 3))
(Material m (texture "gone.png") (bump 1 "x"))
(Sphere ball (material m)) (Sphere bare (material gone))
(G top (I a gone) (I a ball (shine 2)) (I a bare) (T 1 1))
(Render top)
EOF
    local found='1:unknown-statement 2:missing-texture 2:unknown-key 3:undefined-material'
    found+=' 4:undefined-name 4:unknown-key 4:duplicate-instance 4:misplaced'
    expect "$found status 0" --lenient <loose.scd
    run -1 scenec --check --diagnostics=json loose.scd
    assert_equal "$(jq -s 'all(.notes[-1].message | test("--lenient"))' <<<"$output")" true
    compile -w --lenient <loose.scd
    assert_equal "$(leaves '[.path, .element]')" '["top/a","ball"] ["top/a~2","bare"]'
}

@test "--lenient cannot do without the root" {
    expect '1:undefined-name 2:undefined-name status 1' --lenient <<<$'(G g (I a gone))\n(Render gone)'
}

@test "impossible and unlikely values" {
    expect '1:bad-camera 2:bad-camera 3:bad-camera 4:bad-light-type 5:color-range 6:zero-scale status 1' <<'EOF'
(Camera a (l 1) (r 1))
(Camera b (b 0.33))
(Camera c (n 0))
(Light d (type 4))
(Light e (color -1 9 9)) (Material m (ka 1))
(Sphere top (radius {1-1})) (Render top)
EOF
    one_instance '(S 0 1) (lod -1)' | expect '2:zero-scale 2:lod-range status 0'
    one_instance '(S 0 1) (T 0 0 1) (S {t} {t}) (color {t} 0 0) (R 1 {t+1} 0 0)' | expect 'status 0'
}

@test "the same source gives the same bytes, whatever the folder or locale" {
    one_instance '(S 1.5 2) (R {t/3})' | compile
    mkdir other && cp scene.txt square.obj other
    LC_ALL=de_DE.UTF-8 scenec "$PWD/other/scene.txt" -o again.bin
    cmp scene.bin again.bin
}

@test "a group of many instances keeps every one" {
    {
        echo '(Include square "square.obj") (Render top) (G top'
        seq 20000 | sed 's/.*/(I i& square (T & 0))/'
        echo ')'
    } | compile
    sceneplay scene.bin --list --json | jq -r '"\(.path) \(.matrix[3])"' >listed
    seq 20000 | sed 's|.*|top/i& &|' | cmp - listed
}

@test "expressions that differ only in their digits keep their own numbers, names and places" {
    compile <<'END'
(Include s "square.obj") (Let k1 10) (Let k2 20)
(G top (I a s (T {1.5 + 2k1^2} 0)) (I b s (T {7.0 + 3k2^1} 0))
    (I c s (T {1e1 + 4k1^0} 0)) (I d s (T {15. + 2k1^2} 0)) (I e s (T {2e2 + 5k2^2} 0)))
(Render top)
END
    assert_equal "$(sceneplay scene.bin --list --json | jq '.matrix[3]' | xargs)" '201.5 67 14 215 2200'
    printf '(Let k1 1) (Let a {2 + k1})\n(Let b {3 + k7})\n(Let c {4 +}) (Let d {5 +}) (Library)\n' >scene.scd
    run -1 scenec --check -w scene.scd
    assert_equal "$(grep -o '^scene.scd:[0-9:]* error' <<<"$output" | cut -d: -f2,3 | sort | xargs)" '2:13 3:11 3:25'
}

# A tab after its keyword keeps an instance from the short cut for plain ones, and moves no line.
@test "plain instances mean, and report, what the grammar would" {
    local clauses
    for clauses in '' '(T 1 -2.)(S 1e+1) (R {2(t + 1)} 0 0 1.5e-1) (color 1 {t/9}{0}  )' '(T 1)' '(R 1 2)' \
        '(T 1 2 3 4 5)' '(color 1 1 1) (color 0 0 0)' '(T 1 2x)' '(T 1 2e)' '(T - 1)' '(R {1 +})' '(R {t)})' \
        '(R {(t})' '(R {t) (S 2})' '(R 1)) (S 2)' '(R 1' 'extra' '(R {t # }
        })' '(R 1)(R 1)(R 1)(R 1)(R 1)(R 1)(R 1)(R 1)(R 1)' '(colors 1 1 1)' '(T 1e+999 0)'; do
        for tab in ' ' $'\t'; do
            printf '(Include s "square.obj")\n(G g (I%ss) (I%sa s %s)\n(I%s1.5 s))(Render g)' \
                "$tab" "$tab" "$clauses" "$tab" >scene.scd
            rm -f scene.bin
            { scenec scene.scd --diagnostics=json && cksum scene.bin; } >"result$tab" || true
        done
        [[ -s 'result ' ]]
        diff 'result ' result$'\t'
    done
}
