#!/usr/bin/env bats
# Each limit, at it and past it. The sanitizers need more address space than the cap allows.

load compiler

setup() {
    enter_scratch
    write_square
    [[ -n ${SANITIZED-} ]] || ulimit -v 2000000
}

limit() {
    echo $(($(grep -oP "LIMIT_$1 = \K[0-9 <]+" "$ROOT/format/limits.h")))
}

# repeat COUNT TEXT
repeat() {
    yes -- "$2" | head -n "$1" | tr -d '\n'
}

# holds MAKER LIMIT: MAKER N prints a scene, which compiles at the limit and is refused past it.
holds() {
    "$1" "$2" | compile -w
    sceneplay scene.bin --info >/dev/null
    refused "$1" $(($2 + 1))
}

refused() {
    assert_equal "$("$@" | findings -w | sed 's/^[0-9]*://')" 'limit status 1'
}

parentheses() {
    one_instance "(R {$(repeat "$1" '(')t$(repeat "$1" ')')})"
}

signs() {
    one_instance "(R {$(repeat "$1" -)t})"
}

# As much on the parser's stack, and on the machine's, as one level can put there.
calls() {
    one_instance "(R {$(repeat "$1" 't+t*t^clamp(t,t,')t$(repeat "$1" ')')})"
}

@test "expression nesting" {
    for maker in parentheses signs calls; do
        holds "$maker" "$(limit EXPRESSION_NESTING)"
    done
    refused parentheses 1000000
}

@test "a million parentheses outside an expression" {
    { repeat 1000000 '(' && repeat 1000000 ')'; } | expect '1:syntax status 1'
    one_instance "(T $(repeat 1000000 '('))" | findings --max-errors 0 | grep -q '^2:syntax .*status 1$'
}

long_sum() {
    one_instance "(R {$(repeat $((1 - $1 % 2)) -)t$(repeat $((($1 - 1) / 2)) +t)})"
}

@test "expression length" {
    holds long_sum "$(limit EXPRESSION_LENGTH)"
}

lists() {
    echo "(Sphere s) (Render g) (G g $(repeat $(($1 - 3)) '(If 1 ') (I s (T 1 2)) $(repeat $(($1 - 2)) ')')"
}

inline_groups() {
    echo "(Render g) (G g $(repeat $(($1 % 2)) '(If 1') $(repeat $(($1 / 2 - 1)) '(I a (G ') (Let n 1) $(repeat $(($1 - 1)) ')')"
}

@test "list nesting" {
    holds lists "$(limit LIST_NESTING)"
    holds inline_groups "$(limit LIST_NESTING)"
    refused lists 100000
}

lets() {
    awk -v n="$1" 'BEGIN { for (i = 1; i < n; i++) printf "(Let a%d {a%d + t})\n", i, i + 1
                           printf "(Let a%d 1) (Sphere s (radius a1)) (Render s)\n", n }'
}

@test "values within values" {
    holds lets "$(limit VALUE_NESTING)"
    refused lets 100000
}

group_parameters() {
    echo "(G g (params $(seq -f '(a%g 1)' "$1"))) (G top (I g (with (a$1 2)))) (Render top)"
}

function_parameters() {
    echo "(Let (f $(seq -f 'a%g' "$1")) a1) (Sphere s (radius {f($(seq -s , "$1"))})) (Render s)"
}

@test "parameters" {
    holds group_parameters "$(limit PARAMETERS)"
    holds function_parameters "$(limit PARAMETERS)"
}

imports() {
    for ((i = 2; i < $1; i++)); do
        echo "(Import next \"$((i + 1)).scd\") (Render next)" >"$i.scd"
    done
    echo '(Sphere s) (Render s)' >"$1.scd"
    echo '(Import next "2.scd") (Render next)'
}

@test "a chain of imports" {
    holds imports "$(limit IMPORT_DEPTH)"
}

curve() {
    one_instance "(R {keys(t$(seq -f ', %g, 0' "$1" | xargs))})"
}

@test "a curve's keys, and the values round it" {
    holds curve $((($(limit STACK) - 1) / 2))
    curve 1023 | sed 's/{/{t + /' | compile
    curve 1023 | sed 's/{/{t + t * /' | expect '2:limit status 1'
}

recursion() {
    echo "(G g (params (n $1)) (If {n > 1} (I g (with (n {n - 1}))))) (Render g)"
}

@test "the depth of a recursion" {
    holds recursion "$(limit DEPTH)"
    said 'this recursion goes deeper'
}

rounds() {
    echo "(Sphere s) (G g (I a s) (I b s) (For k 1 $1)) (Render g)"
}

@test "rounds and instances" {
    holds rounds "$(limit DEFAULT_INSTANCES)"
    rounds 2000001 | compile --max-instances 2000001
    cat >counted.scd <<'EOF'
(Sphere s)
(G pair (params (n 0)) (I a s (R n)) (I b s))
(G top (I first pair) (I second pair (with (n 1))) (I third pair) (For k 1 3 (I a s)))
(Render top)
EOF
    # The second form's two instances, and three rounds with an instance each.
    expect 'status 0' --max-instances 8 <counted.scd
    expect '3:limit status 1' --max-instances 7 <counted.scd
    expect '2:limit status 1' --max-instances 1 <counted.scd
    rounds 0 | expect 'status 0' --max-instances 0
}

@test "a runaway gets one error, at the statement that grew, within a gigabyte" {
    [[ -z ${SANITIZED-} ]] || skip 'the sanitizers need more address space'
    ulimit -v 1000000
    while IFS='|' read -r words text; do
        printf '(Sphere s) (Render g)\n%b' "$text" | expect '3:limit status 1' -w
        said "$words"
    done <<EOF
this loop takes the scene past the limit of 2000000|(G g (For i 1 3\n(For j 1 1e15 (I s))))
this loop takes the scene past the limit of 2000000|(G g\n(For i 1 20000 (For j 1 200 (I s (T i j)))))
this recursion takes|(G g (params (n 1)) (If {n < 1e12} (For k 0 1\n(I g (with (n {2n + k}))))))
bytes|(G g\n(For i 1 999999 (I $(repeat 1000 n) s)))
steps of evaluation|(G g\n(For i 1 999999 (I s (R {$(repeat 500 i+)1}))))
this call takes|(Let (f0 x) x) $(seq 60 | awk '{ printf "(Let (f%d x) {f%d(2x) + f%d(2x + 1)})", $1, $1 - 1, $1 - 1 }') (G g (I s (R\n{f60(0)})))
EOF
}

@test "--check tries so many of a long scene's frames, and the last" {
    local last=$(($(limit CHECKED_FRAMES) - 1))
    { echo "(Scene (frames 0 $last))" && one_instance '(R {1/(t - 5000)})'; } | expect '3:not-finite-at status 0'
    { echo "(Scene (frames 0 $((last + 1))))" && one_instance '(R {1/(t - 5000)})'; } | expect 'status 0'
    { echo '(Scene (frames 0 2e9))' && one_instance '(R {1/(t - 2e9)})'; } | expect '3:not-finite-at status 0'
}

long_name() {
    echo "(Sphere $(repeat "$1" n)) (Render $(repeat "$1" n))"
}

long_title() {
    echo 'cube c 1 1 1' && window c | sed "s/view/$(repeat "$1" n)/"
}

@test "name length" {
    holds long_name "$(limit NAME_BYTES)"
    holds long_title "$(limit NAME_BYTES)"
}

chain() {
    awk -v n="$1" 'BEGIN { for (i = 1; i < n; i++) printf "(G g%d (I a g%d))\n", i, i + 1
                           printf "(Sphere g%d) (Render g1)\n", n }'
}

@test "depth" {
    holds chain "$(limit DEPTH)"
    refused chain 300000
}

@test "a long cycle is abridged" {
    chain 5000 | sed 's/Sphere g5000/G g5000 (I a g1)/' | expect '5000:cycle status 1'
    said 'g1 -> g2 -> g3 -> ... -> g4998 -> g4999 -> g5000 -> g1'
    said '4994 steps of the cycle are not shown'
    assert_equal "$(jq -c '[.notes[].line]' findings.json)" '[1,2,3,5000,4998,4999]'
}

lights() {
    echo "(Light l) (G pair (I a l) (I b l) (I off l (lod 0)) (I maybe l (lod {t}))) (Render top)"
    echo "(G top $(seq -f '(I p%g pair)' $(($1 / 2))) $(seq -f '(I l%g l)' $(($1 % 2))))"
}

@test "lights, counting each copy" {
    holds lights "$(limit LIGHTS)"
    chain 2000 | sed 's/(I a \(g[0-9]*\))/& (I b \1)/; s/Sphere/Light/' | expect '1:limit status 1'
}

one_face() {
    awk -v n="$1" "BEGIN { for (i = 0; i < n; i++) print \"v\", $2
        printf \"f\"; for (i = 1; i <= n; i++) printf \" %d\", i }" >face.obj
    echo '(Include s "face.obj") (Render s)'
}

parabola() {
    one_face "$1" 'i, sprintf("%.0f", i * i)'
}

# A star that steps k corners at a time, of 4k + 1, crosses itself (4k + 1)(k - 1) times.
star() {
    one_face $((4 * $1 + 1)) "cos(i * $1 / n * 6.283185307), sin(i * $1 / n * 6.283185307)"
}

sunburst() {
    one_face "$1" '(1 + i % 2) * cos(i / n * 6.283185307), (1 + i % 2) * sin(i / n * 6.283185307)'
}

@test "a face's corners, crossings and intricacy" {
    holds parabola "$(limit FACE_CORNERS)"
    assert_equal "$(limit FACE_CROSSINGS)" 10000
    holds star 50
    sunburst 2000 | compile
    refused sunburst 100000
}

@test "a mesh's triangles" {
    [[ -z ${SANITIZED-} ]] || skip 'it takes a minute under the sanitizers'
    local face
    face="f$(repeat 50002 ' 1')"
    { echo 'v 0 0' && yes "$face" | head -n $(($(limit MESH_ITEMS) / 50000)); } >many.obj
    expect 'status 0' -w <<<'(Include s "many.obj") (Render s)'
    echo 'f 1 1 1' >>many.obj
    expect '1:limit status 1' -w <<<'(Include s "many.obj") (Render s)'
}

@test "a vertex count of two billion, with one line behind it" {
    { printf 'mesh m\n2000000000\n0 0 0\n' && window m; } | expect '2:count-mismatch status 1'
}

wide_window() {
    echo 'cube c 1 1 1' && window c | sed "s/size 300/size $1/"
}

@test "window size" {
    wide_window "$(limit PICTURE_SIDE)" | compile
    wide_window $(($(limit PICTURE_SIDE) + 1)) | expect '3:bad-size status 1'
}

# ImageMagick's policy stops short of the limit, so this BMP is written by hand.
wide_texture() {
    {
        printf 'BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0'
        printf '%b' "$(printf '\\x%02x\\x%02x' $(($1 % 256)) $(($1 / 256)))"
        printf '\0\0\1\0\0\0\1\0\x18\0'
        head -c $((24 + 3 * $1 + 3)) /dev/zero
    } >wide.bmp
    echo '(Material m (texture "wide.bmp")) (Sphere s (material m)) (Render s)'
}

@test "texture size" {
    holds wide_texture "$(limit TEXTURE_SIDE)"
}

@test "file size" {
    # At the limit it is read, and refused only for what it holds.
    truncate -s "$(limit SOURCE_BYTES)" huge
    run -1 scenec --check huge
    assert_contains "$output" '[unknown-format]'
    truncate -s $(($(limit SOURCE_BYTES) + 1)) huge
    expect '1:limit status 1' <<<'(Include s "huge") (Render s)'
    run -1 scenec --check huge
    assert_contains "$output" '[limit]'
}

@test "a group of a million children" {
    { printf 'cube c 1 1 1\ngroup g\nidentity\n' && repeat 1000000 'c ' && echo && window g; } | compile
    grep -q 'c~1000000' scene.bin
}
