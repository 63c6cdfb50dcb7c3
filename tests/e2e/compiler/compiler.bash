# Shared by the compiler's tests.

# shellcheck source=tests/e2e/common.bash
source "$BATS_TEST_DIRNAME/../common.bash"

setup() {
    enter_scratch
    write_square
}

# A CS4451 window that shows ROOT, or no root.
window() {
    printf 'window view\nsize 300 300\nlookat 0 0 5 0 0 0\nperspective 30 1 20\n%s\n' "${1-}"
}

# one_instance CLAUSES: a scene of one square, whose instance is on line 2.
one_instance() {
    printf '(Include square "square.obj")\n(G top (I a square %s))\n(Render top)\n' "$1"
}

# Compiles standard input as shape.obj, in a scene of its own.
compile_obj() {
    cat >shape.obj
    compile "$@" <<<'(Include shape "shape.obj") (Render shape)'
}

# findings [OPTION...]: checks standard input, and prints "LINE:CODE ... status N".
findings() {
    local status=0
    cat >scene.txt
    scenec --check --diagnostics=json scene.txt "$@" >findings.json || status=$?
    jq -j '"\(.line):\(.code) "' findings.json
    echo "status $status"
}

# expect 'LINE:CODE ... status N' [OPTION...]: of the scene on standard input.
expect() {
    assert_equal "$(findings "${@:2}")" "$1"
}

# Likewise, of the OBJ file on standard input.
expect_obj() {
    cat >shape.obj
    expect "$@" <<<'(Include shape "shape.obj") (Render shape)'
}

# said PART: the last check's messages and notes hold it.
said() {
    assert_contains "$(jq -r '.message, .notes[].message' findings.json)" "$1"
}

# leaves FILTER [OPTION...]: of each leaf of scene.bin, on one line.
leaves() {
    sceneplay scene.bin --list --json "${@:2}" | jq -r "$1 | tostring" | paste -sd ' '
}

# info FILTER: of scene.bin.
info() {
    sceneplay scene.bin --info --json | jq -r "$1"
}

# section NAME TYPE: a section of scene.bin, as numbers of od's TYPE. Its kind is its row in the
# table of docs/format.md.
section() {
    local kind count offset size
    kind=$(awk -v name="$1" '$1 == "|" && $4 == name && $2 ~ /^[0-9]+$/ { print $2; exit }' "$ROOT/docs/format.md")
    count=$(od -An -tu4 -j20 -N4 scene.bin)
    read -r offset size < <(od -An -v -tu4 -w24 -j24 -N$((24 * count)) scene.bin |
        awk -v kind="$kind" '$1 == kind { print $3, $4 }') || return 0
    od -An -v "-t$2" "-j$offset" "-N$size" scene.bin | xargs
}

# The area of the triangles of scene.bin's one mesh, seen along z.
area() {
    { section vectors f4 && section indices u4; } | awk '
        NR == 1 { split($0, v); next }
        { for (i = 1; i + 2 <= NF; i += 3) {
              a = 3 * $i + 1; b = 3 * $(i + 1) + 1; c = 3 * $(i + 2) + 1
              twice = (v[b] - v[a]) * (v[c + 1] - v[a + 1]) - (v[c] - v[a]) * (v[b + 1] - v[a + 1])
              sum += twice < 0 ? -twice : twice } }
        END { print sum / 2 }'
}
