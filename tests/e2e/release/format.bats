#!/usr/bin/env bats
# Files in version 1 of the format open for ever, with the results that their sources call for.

load ../common

FROZEN=$ROOT/tests/format/v1

# assert_leaves BINARY LEAVES
assert_leaves() {
    sceneplay "$FROZEN/$1" -t 2 --list --json |
        jq -r '[.path, .kind, .lod] + .color + .matrix | join(" ")' >leaves
    assert_equal "$(cut -d' ' -f1-3 leaves)" "$(cut -d' ' -f1-3 "$FROZEN/$2")"
    assert_near "$(cut -d' ' -f4- leaves)" "$(cut -d' ' -f4- "$FROZEN/$2")" 1e-8
}

@test "the frozen files give the same leaves" {
    assert_leaves flat.bin flat.leaves
    assert_leaves solid.bin solid.leaves
    assert_leaves deflated.bin solid.leaves
    assert_leaves elements.bin elements.leaves
}

# Prints the kind of each section that is not empty, straight from the table.
kinds_in() {
    od -An -v -tu4 -w24 -j24 -N$((24 * $(od -An -tu4 -j20 -N4 "$1"))) "$1" | awk '$5 > 0 { print $1 }'
}

@test "between them they have every section" {
    local file
    assert_equal "$(for file in "$FROZEN"/*.bin; do kinds_in "$file"; done | sort -nu)" "$(seq 0 20)"
}

@test "their meshes, textures, materials, lights and cameras still mean the same" {
    local file
    for file in solid.bin deflated.bin; do
        sceneplay "$FROZEN/$file" -t 2 --size 40x40 --pick 14,1 --json >hit
        assert_near "$(jq -c '[.face, .point]' hit)" '31 -0.55 1.85 1' 1e-6
        sceneplay "$FROZEN/$file" -t 2 --size 40x40 -o shot.png
        assert_equal "$(pixel shot.png 10 10), $(pixel shot.png 10 30)" '255 0 0, 0 0 255'
        # (1, 0.5, 0) · (0.2 + 0.5 · 0.8), where the ball faces the sun.
        assert_near "$(pixel shot.png 30 20)" '153 76 0' 1.5
    done
    sceneplay "$FROZEN/elements.bin" -o shot.png
    assert_equal "$(identify -format %wx%h shot.png) $(pixel shot.png 20 15)" '41x31 255 0 255'
    assert_near "$(sceneplay "$FROZEN/elements.bin" --pick 20,15 --json | jq .near)" 0.66666667 1e-6
}

@test "--dump shows the sections, the graph and the bytecode" {
    run -0 scenec --dump "$FROZEN/flat.bin"
    assert_contains "$output" 'turned'
    assert_contains "$output" 'smoothstep'
    run -0 scenec --dump "$FROZEN/deflated.bin"
    assert_contains "$output" 'deflated'
    run -0 scenec --dump "$FROZEN/elements.bin"
    assert_contains "$output" 'rotateY 90'
    head -c 500 "$FROZEN/flat.bin" >cut.bin
    run -1 scenec --dump cut.bin
    assert_contains "$output" 'damaged'
    run -2 scenec --dump absent.bin
}
