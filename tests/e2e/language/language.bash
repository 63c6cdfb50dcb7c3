# Shared by the tests of values, loops, parameters, imports and time.

# shellcheck source=tests/e2e/compiler/compiler.bash
source "$BATS_TEST_DIRNAME/../compiler/compiler.bash"

# Copies standard input, and adds a square `s` and the Render of `g` after its last line.
scene() {
    cat
    echo '(Include s "square.obj") (Render g)'
}

# build [OPTION...]: compiles such a scene, which must give no warning.
build() {
    scene | compile -Werror "$@"
}

# check 'LINE:CODE ... status N' [OPTION...]: of such a scene.
check() {
    scene | expect "$@"
}

# The last check's diagnostics and their notes, each as "FILE:LINE: MESSAGE".
story() {
    jq -r '., .notes[] | "\(.file):\(.line): \(.message)"' findings.json
}

# told 'FILE:LINE: START': the last check's story has such a line.
told() {
    assert_contains $'\n'"$(story)" $'\n'"$1"
}

# xs [OPTION...]: where each leaf of scene.bin lies along x.
xs() {
    leaves '.matrix[3]' "$@"
}

assert_smaller_than() {
    assert_equal "$(find scene.bin -size "-$1c")" scene.bin
}
