#!/usr/bin/env bats
# What a correct CS4451 file means.

load compiler

@test "all seven transformations" {
    while IFS='|' read -r transformation rows; do
        compile -Werror < <(printf 'cube c 1 0 0\ngroup g\n%s\nc\n' "$transformation" && window g)
        assert_near "$(leaves .matrix)" "$rows 0 0 0 1" 1e-12
    done <<'EOF'
identity|1 0 0 0  0 1 0 0  0 0 1 0
translate 1 2 3|1 0 0 1  0 1 0 2  0 0 1 3
SCALE 2 3 4|2 0 0 0  0 3 0 0  0 0 4 0
rotate 0 0 2 90|0 -1 0 0  1 0 0 0  0 0 1 0
rotateX 90|1 0 0 0  0 0 -1 0  0 1 0 0
rotatey 90|0 0 1 0  0 1 0 0  -1 0 0 0
rotateZ 90|0 -1 0 0  1 0 0 0  0 0 1 0
EOF
}

@test "elements, forward references, repeats and comments" {
    compile -Werror <<EOF
$(window top)
group top   # a comment
    # and another
    identity

    ball ball sky lamp ball empty quad
group empty
identity
sphere ball 0 0.5 1
ambientlight sky 0.25 0.25 0.25
pointlight lamp
1 1 0
polygon quad 1 0 0
4
0 0 0
2 0 0
2 3 0
0 3 0
EOF
    assert_equal "$(leaves .path)" 'top/ball top/ball~2 top/sky top/lamp top/ball~3 top/quad'
    assert_equal "$(leaves .kind)" 'sphere sphere light light sphere mesh'
    assert_equal "$(leaves 'select(.kind != "light").color')" '[0,0.5,1] [0,0.5,1] [0,0.5,1] [1,0,0]'
    assert_equal "$(area)" 6
}

@test "children and roots may be named like keywords" {
    compile -Werror <<EOF
cube window 1 0 0
cube door 0 1 0
cube scale 0 0 1
cube 1 0 0 0
group wall
identity
window door
group numbered
identity
window door 1
group childless
identity
cube cube 1 1 1
group size
identity
scale wall numbered childless cube
$(window size)
EOF
    assert_equal "$(leaves .element)" 'scale window door window door 1 cube'
}

@test "the window's title, size and camera are kept" {
    compile -Werror <<'EOF'
cube c 1 1 1
Window Two "words"
perspective 30 1 20
lookat 1 2 3 4 5 6
size 320 200
c
EOF
    grep -q 'Two "words"' scene.bin
    assert_equal "$(section scene u4 | cut -d' ' -f1,5,6)" '6 320 200'
    assert_equal "$(section scene f8 | cut -d' ' -f4-)" '1 2 3 4 5 6 30 1 20'
}

@test "looking straight down the y axis gives a picture" {
    { echo 'cube c 1 0 0' && window c; } | sed 's/0 0 5/0 5 0/' | compile -Werror
    sceneplay scene.bin -o shot.png
    [[ $(pixel shot.png 150 150) == [1-9]??' 0 0' ]]
}

mesh() {
    printf 'mesh m\n4\n0 0 0\n1 0 0\n1 1 0\n0 1 0\n2\n%s\n%s\n' "$1" "$2"
    window m
}

@test "each face keeps its own colour, clamped, and a mesh may count from 1" {
    mesh '1 0 0 3 0 1 2' '0 0 7 3 0 2 3' | compile -w
    local vectors='0 0 0 1 0 0 1 1 0  0 0 0 1 1 0 0 1 0  1 0 0 1 0 0 1 0 0  0 0 1 0 0 1 0 0 1'
    assert_near "$(section vectors f4)" "$vectors" 0
    mesh '1 0 0 3 1 2 3' '0 0 7 3 1 3 4' | expect '9:color-range 9:one-based-mesh status 0'
    compile -w < <(mesh '1 0 0 3 1 2 3' '0 0 7 3 1 3 4')
    assert_near "$(section vectors f4)" "$vectors" 0
}

@test "warnings of its own" {
    expect '1:surplus-numbers 3:repeated 4:empty-mesh 7:short-face 11:zero-scale 15:repeated status 0' <<EOF
cube c 1 0 0 1
pointlight l 1 1 1
1 1 1
mesh m
0
0
polygon p 1 1 1
1
0 0 0
group g
scale 0 0 1
c l m p
$(window g | sed 2p)
EOF
    window | expect '1:no-root status 1'
}
