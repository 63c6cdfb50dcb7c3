#!/usr/bin/env bats
# What an OBJ file means, and the mesh that it becomes.

load compiler

# face X Y X Y ...: compiles one face with these corners.
face() {
    compile_obj -w < <(printf 'v %s %s\n' "$@" && echo "f $(seq -s ' ' $(($# / 2)))")
}

# How many sides of the triangles are marked as outline.
outline_sides() {
    section faces u4 | awk '{ for (i = 1; i <= NF; i++) n += $i % 2 + int($i / 2) % 2 + int($i / 4) % 2; print n }'
}

@test "a convex face is filled, and only its own sides are outlined" {
    face 0 0 2 0 4 0 4 0 4 3 0 3
    assert_equal "$(area) $(outline_sides)" '12 6'
}

@test "a concave face is filled, whichever way round and wherever it starts" {
    face 0 0 4 2 0 4 1 2
    assert_equal "$(area) $(outline_sides)" '6 4'
    face 0 4 4 2 0 0 1 2
    assert_equal "$(area) $(outline_sides)" '6 4'
}

@test "a concave face in another plane is filled" {
    for corners in '0 0 0,0 4 2,0 0 4,0 1 2' '0 0 0,4 0 2,0 0 4,1 0 2'; do
        compile_obj < <(tr , '\n' <<<"$corners" | sed 's/^/v /' && echo 'f 1 2 3 4')
        # Both triangles of a dart use its second corner and its fourth.
        assert_equal "$(section indices u4 | tr ' ' '\n' | sort | xargs)" '0 1 1 2 3 3'
    done
}

@test "a self-crossing face fills by the odd-even rule" {
    face 0 0 4 4 4 0 0 4
    assert_near "$(area)" 8 1e-5
    # Twice round, always turning left: a square of 16 with a hole of 1, less a corner of 1.
    face 0 0 3 0 3 2 2 2 2 1 4 1 4 4 0 4
    assert_near "$(area)" 14 1e-5
    # A square with a hole, joined to it by a slit.
    face 0 0 4 0 4 4 0 4 0 0 1 1 1 3 3 3 3 1 1 1
    assert_near "$(area)" 12 1e-5
}

@test "a comb of 3000 corners is filled, standing or lying" {
    for order in '1,2' '2,1'; do
        awk -v order="$order" 'function v(a, b) { print "v", order == "1,2" ? a " " b : b " " a }
            BEGIN { for (i = 0; i < 2998; i++) v(i, 1 + i % 2); v(2997, 0); v(0, 0)
                    printf "f"; for (i = 1; i <= 3000; i++) printf " %d", i }' | compile_obj -Werror
        assert_near "$(area)" 4495.5 1e-3
    done
}

@test "negative indices count back from their line, and positive ones may look ahead" {
    compile_obj -Werror <<<$'v 0 0\nv 2 0\nv 0 2\nf -3 -2 -1\nf 4 5 6\nv 5 0\nv 9 0\nv 5 1\nv 7 7\nf -4 -3 -2'
    assert_equal "$(section indices u4)" '0 1 2 3 4 5 3 4 5'
    assert_equal "$(section vectors f4)" '0 0 0 2 0 0 0 2 0 5 0 0 9 0 0 5 1 0'
}

@test "a mesh far from the origin keeps its precision" {
    face 20000000 30000000 20000000.5 30000000 20000000 30000000.25
    assert_equal "$(area)" 0.0625
    assert_equal "$(section meshes f8 | cut -d' ' -f1-3)" '20000000.25 30000000.125 0'
}

@test "every way to write a line gives the same mesh" {
    compile_obj -Werror <<<$'v 0 0 0\nv 4 0 0\nv 0 3 0\nvt 0 1\nvn 0 0 2\nf 1/1/1 2/1/1 3/1/1'
    mv scene.bin plain.bin
    printf '%b' '\xEF\xBB\xBFV\t0 0 # caf\xE9 \\\r\nmtllib a\xFF b\\c.mtl\r\ng one \\\n v 9 9 9\n' \
        '  v +4. \\ \r\n 0 0 1\nv 0 +.3e1 0 1 0 0\nvt 0 1 0\nusemtl #1\nVN 0 0 1\n\n' \
        'f 1/1/1\t-2/-1/-1\\\n+3/1/1' | compile_obj -Werror
    cmp scene.bin plain.bin
}

@test "a line that only begins plainly is read whole, and once" {
    local head=$'v 0 0 0\nv 4 0 0\nv 0 3 0\nvt 0 1\n' ending
    compile_obj -Werror <<<"${head}f 1/1 2/1 3/1"
    mv scene.bin plain.bin
    for ending in '3/1 # note' $'\\\n3/1' $'\f3/1' '3/1/'; do
        compile_obj -Werror <<<"${head}f 1/1 2/1 $ending"
        cmp scene.bin plain.bin
    done
    for ending in 'f 1 2 3/-' 'f 1 2 3x' 'f 1 2-1' 'v 1 2 3e' 'v 1 2-3' 'v 1 2 .' 'v 1 2 -'; do
        run -1 compile_obj <<<"$head$ending"$'\nf 1 2 3'
        assert_contains "$output" ':5:'
    done
}

@test "a vertex is split only where its attributes differ" {
    compile_obj -w <<'EOF'
v 0 0 0
v 1 0 0
v 0 1 0
vn 0 0 5
vt 0.25 0.75
f 1 2/ 3//
f 1//1 2//1 3//1
f 3//1 2//1 1//1
f 1/1 2/1 3/1
f 1/1 2/9 3/1
EOF
    assert_equal "$(section indices u4)" '0 1 2 3 4 5 5 4 3 6 7 8 0 1 2'
    assert_equal "$(section vectors f4 | cut -d' ' -f37-45)" '0 0 1 0 0 1 0 0 1'
    assert_equal "$(section uvs f4 | cut -d' ' -f11-14)" '0 0 0.25 0.75'
}

@test "a crossing blends its corners' attributes" {
    compile_obj <<<$'v 0 0\nv 4 4\nv 4 0\nv 0 4\nvt 0 0\nvt 1 1\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3 4/4'
    assert_near "$(section uvs f4)" '0 0 1 1 1 0 0 1 0.5 0.5' 1e-6
}

@test "lines and points follow the triangles, and skipped faces keep their numbers" {
    compile_obj -w <<<$'v 0 0\nv 1 0\nv 0 1\nf 1 2\nl 1/1 2/1 3/1\nl 1\np 3 -3\nf 1 2 3'
    assert_equal "$(section indices u4) / $(section faces u4)" '0 1 2 0 1 1 2 2 0 / 15'
}

@test "a repeated fault is reported once, with a count" {
    { printf 'v 0 0\nv 1 1\n' && yes 'f 1 2 1' | head -500; } | expect_obj '3:degenerate-face status 0'
    said 'the first of 500'
}

@test "a morph stores both forms, and a file is stored once" {
    printf 'v -1 -1\nv 1 -1\nv 1 1\nv 0.5 -0.5\nvn 0 1 0\nf 1//1 2//1 3//1 4//1\n' >dart.obj
    sed 's/^f.*/vn 1 0 0\nf 1\/\/1 2\/\/1 3\/\/1 4\/\/1/' square.obj >smooth.obj
    compile -Werror <<'EOF'
(Include a "smooth.obj" (morph "dart.obj" {t/10})) (Include b "smooth.obj" (morph "dart.obj" 1))
(G top (I a a) (I b b)) (Render top)
EOF
    assert_near "$(section vectors f4)" '-1 -1 0 1 -1 0 1 1 0 -1 1 0  1 0 0 1 0 0 1 0 0 1 0 0
        -1 -1 0 1 -1 0 1 1 0 0.5 -0.5 0  0 1 0 0 1 0 0 1 0 0 1 0' 0
    assert_equal "$(section indices u4 | tr ' ' '\n' | sort | xargs)" '0 1 1 2 3 3'
}

@test "picks through the BVH find the face that arithmetic does" {
    awk 'BEGIN { for (y = 0; y <= 40; y++) for (x = 0; x <= 40; x++) print "v", x - 20, 20 - y
                 for (y = 0; y < 40; y++) for (x = 1; x <= 40; x++) {
                     a = 41 * y + x; print "f", a, a + 1, a + 42, a + 41 } }' | compile_obj
    [[ -n $(section bounds u4) ]]
    for cell in 0,0 39,0 17,10 20,20 3,30 39,39; do
        local x=${cell%,*} y=${cell#*,}
        run -0 sceneplay scene.bin --json --pick "$((15 * x + 3)),$((15 * y + 9))"
        assert_equal "$(jq .face <<<"$output")" $((40 * y + x))
    done
}

@test "many triangles in one place still get a BVH" {
    { printf 'v 0 0\nv 9 0\nv 0 9\n' && yes 'f 1 2 3' | head -100; } | compile_obj
    [[ -n $(section bounds u4) ]]
    assert_equal "$(sceneplay scene.bin --json --pick 310,290 | jq -r .path)" shape
}

@test "the last line may end in a backslash" {
    printf 'v 0 0\nv 2 0\nv 0 2\nf 1 2 3 \134' | compile_obj
    assert_equal "$(area)" 2
}
