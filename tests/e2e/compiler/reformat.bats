#!/usr/bin/env bats
# What --format does with files. layout.bats has what it makes of a text.

load compiler

setup() {
    enter_scratch
    echo '(Render g)' >tidy.scd
    echo '( Render  g )' | tee untidy.scd >other.scd
}

identity() {
    stat -c '%i %y' "$1"
}

# left_alone TEXT COMPLAINT
left_alone() {
    printf '%b' "$1" | tee faulty.scd >copy
    run -1 scenec --format faulty.scd untidy.scd
    assert_contains "$output" "$2"
    cmp faulty.scd copy
    cmp tidy.scd untidy.scd
    run -1 scenec --format --check faulty.scd
    run -1 --separate-stderr scenec --format - <faulty.scd
    assert_equal "$output" ''
}

@test "each file is rewritten in silence, and a tidy one is not touched" {
    local before
    before=$(identity tidy.scd)
    run -0 scenec untidy.scd --format tidy.scd other.scd
    assert_equal "$output" ''
    cmp tidy.scd untidy.scd
    cmp tidy.scd other.scd
    assert_equal "$(identity tidy.scd)" "$before"
    assert_equal "$(find . -type f | wc -l)" 3
}

@test "--check names the files that would change, and writes nothing" {
    run -1 --separate-stderr scenec --check --format untidy.scd tidy.scd - other.scd <<<' (G g)'
    assert_equal "$output" $'untidy.scd\n<stdin>\nother.scd'
    assert_equal "$(<untidy.scd)" '( Render  g )'
    run -0 scenec --format --check tidy.scd
    assert_equal "$output" ''
    printf '(G g)\n\n (Render g)\n' >late.scd
    run -1 scenec --format --check --diagnostics=json late.scd
    assert_equal "$(jq -r '"\(.file):\(.line) \(.code)"' <<<"$output")" 'late.scd:3 unformatted'
}

@test "a file with a syntax error, or in another encoding, is left alone" {
    left_alone '(G  g (I a)' "missing ')'"
    left_alone '(Let  a {1 +})' 'expected a value'
    left_alone 'cube  c 1 1' too-few-numbers
    left_alone '\xFF\xFE(\0G\0 \0 \0g\0)\0' UTF-16
    left_alone '(G g (I  \xEFle))' 'not UTF-8'
    left_alone 'v  0 0 0\n' unknown-format
    left_alone '\n\n' empty-file
    left_alone "$(printf '(G  1 1)%.0s' {1..30})" 'too many errors'
}

@test "warnings, undefined names and missing files do not concern it" {
    run -0 scenec --format -Werror - <<<'(Include a  "absent.obj") (G g (I b (R 1 2)))'
    assert_equal "$output" $'(Include a "absent.obj")\n(G g (I b (R 1 2)))'
}

@test "a symbolic link is followed, and permissions are kept" {
    chmod 751 untidy.scd
    ln -s untidy.scd link.scd
    scenec --format link.scd
    [[ -L link.scd ]]
    cmp tidy.scd untidy.scd
    assert_equal "$(stat -c %a untidy.scd)" 751
}

@test "root keeps a file's owner" {
    ((EUID == 0)) || skip 'only root can give a file away'
    chown 12:34 untidy.scd
    scenec --format untidy.scd
    assert_equal "$(stat -c %u:%g untidy.scd)" 12:34
}

@test "a read-only file is refused, if it would change" {
    local bound=()
    ((EUID != 0)) || bound=(setpriv --bounding-set -dac_override)
    chmod 444 untidy.scd tidy.scd
    run -2 "${bound[@]}" scenec --format tidy.scd untidy.scd
    assert_equal "$output" 'scenec: error: cannot write untidy.scd: Permission denied'
    cmp untidy.scd other.scd
}

@test "what cannot be read, or is no file, is status 2, and the rest are still formatted" {
    mkdir inside
    mkfifo pipe
    for path in absent.scd inside pipe /dev/stdin; do
        cp other.scd untidy.scd
        run -2 scenec --format "$path" untidy.scd <other.scd
        assert_contains "$output" "$path"
        cmp tidy.scd untidy.scd
    done
    run -2 scenec --format --confine inside other.scd
    assert_equal "$(<other.scd)" '( Render  g )'
}

@test "options that make no sense with it are refused" {
    for options in '-o out.scd' -MD --dump --watch '--diagnostics=json -'; do
        # shellcheck disable=SC2086 # several words
        run -2 scenec --format $options untidy.scd
        assert_contains "$output" --format
    done
    cmp untidy.scd other.scd
}
