# Shared by the end-to-end tests. Each test runs in an empty folder of its own, with the programs
# under test first on its PATH.

bats_require_minimum_version 1.5.0

ROOT=${BASH_SOURCE[0]%/tests/e2e/*}
BUILD=${BUILD:-$ROOT/build}
export ROOT BUILD PATH="$BUILD:$BUILD/tests:$PATH"

# No test may reach the user's desktop. Told of no Wayland socket, GLFW 3.4 tries the usual one.
unset DISPLAY WAYLAND_DISPLAY WAYLAND_SOCKET
export XDG_SESSION_TYPE=x11 XDG_RUNTIME_DIR=$BATS_RUN_TMPDIR

# The tests keep every core busy, so ImageMagick's threads would only spin.
export MAGICK_THREAD_LIMIT=1

# bats records the call stack before every command, which costs more than most commands do. With
# +T it does so only for the test's own, and a failure is reported at the test's line.
enter_scratch() {
    set +T
    trap 'set -T; bats_error_trap' ERR # it must be able to stop the recording
    cd "$BATS_TEST_TMPDIR" || return
}

setup() {
    enter_scratch
}

# Writes square.obj: two units across, centred on the origin, in the plane z = 0.
write_square() {
    printf 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n' >square.obj
}

# compile [OPTION...]: compiles standard input, by way of scene.txt, to scene.bin.
compile() {
    cat >scene.txt
    scenec scene.txt -o scene.bin "$@"
}

# eventually COMMAND...: repeats the command until it succeeds. After a minute its failure stands.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@" 2>/dev/null; do
        if ((SECONDS > deadline)); then
            "$@"
            return $? # in teardown's trap, a bare return would give an earlier status
        fi
        sleep 0.05
    done
}

activity_of() {
    grep -h ctxt_switches /proc/"$1"/task/*/status && cut -d' ' -f14,15 /proc/"$1"/stat
}

# is_idle PID: whether no thread of the process runs at all for a second.
is_idle() {
    local before
    before=$(activity_of "$1") || return
    sleep 1
    assert_equal "$(activity_of "$1")" "$before"
}

# assert_equal ACTUAL EXPECTED
assert_equal() {
    [[ $1 == "$2" ]] || {
        printf 'expected: %s\n  actual: %s\n' "$2" "$1" >&2
        return 1
    }
}

# assert_contains TEXT PART
assert_contains() {
    [[ $1 == *"$2"* ]] || {
        printf 'expected to find: %s\nin: %s\n' "$2" "$1" >&2
        return 1
    }
}

# assert_near 'ACTUAL...' 'EXPECTED...' TOLERANCE: lists of numbers, split at anything else.
assert_near() {
    awk -v actual="$1" -v expected="$2" -v tolerance="$3" '
        function numbers(text, list) { gsub(/[^-+.0-9e]/, " ", text); return split(text, list) }
        BEGIN {
            count = numbers(actual, a)
            if (count == 0 || count != numbers(expected, b)) exit 1
            for (i = 1; i <= count; i++) if ((a[i] - b[i])^2 > tolerance^2) exit 1
        }' || {
        printf 'expected: %s, within %s\n  actual: %s\n' "$2" "$3" "$1" >&2
        return 1
    }
}

# pixel IMAGE X Y: prints "R G B" in 0..255, as ImageMagick decodes it.
pixel() {
    convert "$1" -crop "1x1+$2+$3" -depth 8 rgb:- | od -An -tu1 | xargs
}
