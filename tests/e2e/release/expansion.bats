#!/usr/bin/env bats
# A small file that expands without end is refused, within a bound on memory and processor time.

load ../common

# doubled LEVELS: 2^LEVELS copies of a square, all in one place.
doubled() {
    write_square
    {
        echo '(Include g0 "square.obj")'
        for ((level = 1; level <= $1; level++)); do
            echo "(G g$level (I a g$((level - 1))) (I b g$((level - 1))))"
        done
        echo "(Render g$1)"
    } | compile "${@:2}"
}

@test "2^60 copies in one place compile small, and each use of them is refused" {
    [[ -z $SANITIZED ]] || skip "AddressSanitizer reserves more than the cap"
    export LP_NUM_THREADS=2 # each of the software renderer's threads takes address space
    local view use
    for view in flat 3d; do
        doubled 60 --view=$view
        (($(stat -c %s scene.bin) < 10000))
        for use in --list --pick=300,300 '-oshot.png --fit=0:9'; do
            # shellcheck disable=SC2086 # a use may be several words
            run -1 prlimit --as=2000000000 --cpu=60 sceneplay scene.bin $use
            assert_contains "$output" --max-nodes
        done
    done
    [[ ! -e shot.png ]]
}

@test "the default is twenty million nodes" {
    doubled 23 # 2^24 - 1 nodes
    assert_contains "$(sceneplay scene.bin --list | head -1)" g23/a/a
    doubled 24
    run -1 sceneplay scene.bin --list
    assert_contains "${output//,/}" 20000000
}

@test "the node limit names --no-boxes when the boxes alone are past it" {
    # A shape at lod 1 is drawn as one box, but the level boxes go on inside it.
    write_square
    compile <<<'(Include s "square.obj") (G row (I a s) (I b s) (I c s))
        (G top (I r row (lod 1))) (Render top)'
    run -1 sceneplay scene.bin -o shot.png --max-nodes 4
    assert_contains "$output" --no-boxes
    sceneplay scene.bin -o shot.png --max-nodes 4 --no-boxes
    run -1 sceneplay scene.bin -o shot.png --max-nodes 1
    [[ $output == *--max-nodes* && $output != *--no-boxes* ]]
}
