#!/usr/bin/env bats
# Files in version 1 of the format open for ever, with the results that their sources call for,
# and a reader of version 1 opens what we write today.

load ../common

FROZEN=$ROOT/tests/format/v1

# our_leaves BINARY FRAME
our_leaves() {
    sceneplay "$1" -t "$2" --list --json | jq -r '[.path, .kind, .lod] + .color + .matrix | join(" ")'
}

# assert_same_leaves ACTUAL EXPECTED TOLERANCE
assert_same_leaves() {
    assert_equal "$(cut -d' ' -f1-3 "$1")" "$(cut -d' ' -f1-3 "$2")"
    assert_near "$(cut -d' ' -f4- "$1")" "$(cut -d' ' -f4- "$2")" "$3"
}

# assert_leaves BINARY LEAVES
assert_leaves() {
    our_leaves "$FROZEN/$1" 2 >leaves
    assert_same_leaves leaves "$FROZEN/$2" 1e-8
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
        # (1, 0.5, 0) · (0.2 + 0.5 · 0.8) where the ball faces the sun, and kt of that from its far side.
        assert_near "$(pixel shot.png 30 20)" '168.3 84.15 0' 1.5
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

read_v1() {
    python3 "$FROZEN/reader.py" "$@"
}

@test "a reader of version 1 finds the frozen leaves in what their sources compile to today" {
    local source name option
    for source in flat.scd solid.scd elements.txt; do
        name=${source%.*}
        for option in -O1 -O0 -z; do
            scenec -w "$option" "$FROZEN/sources/$source" -o scene.bin
            read_v1 scene.bin 2 >leaves
            assert_same_leaves leaves "$FROZEN/$name.leaves" 1e-8
        done
        assert_equal "$(read_v1 scene.bin | grep -E '^(meshes|faces|texels) ')" \
            "$(read_v1 "$FROZEN/$name.bin" | grep -E '^(meshes|faces|texels) ')"
    done
}

@test "a reader of version 1 opens the samples that use nothing newer, and finds the leaves that we do" {
    local sample
    for sample in earth.scd blobby-man.txt checkerboard.txt; do
        scenec "$ROOT/scenes/$sample" -o plain.bin
        scenec "$ROOT/scenes/$sample" -z -o deflated.bin
        read_v1 plain.bin >plain
        read_v1 deflated.bin | cmp - plain
        our_leaves plain.bin 17 >ours
        read_v1 deflated.bin 17 >leaves
        assert_same_leaves leaves ours 1e-5
    done
}

# set_word FILE OFFSET VALUE: changes a u32, and repairs the checksum. gzip's trailer has the CRC-32.
set_word() {
    printf '%b' "$(printf '\\x%02x' $(($3 & 255)) $(($3 >> 8 & 255)) $(($3 >> 16 & 255)) $(($3 >> 24)))" |
        dd of="$1" bs=1 seek="$2" conv=notrunc status=none
    dd if=/dev/zero of="$1" bs=1 seek=12 count=4 conv=notrunc status=none
    gzip -c "$1" | tail -c 8 >trailer
    dd if=trailer of="$1" bs=1 seek=12 count=4 conv=notrunc status=none
}

# entry FILE KIND: the offset of that section's entry in the table.
entry() {
    echo $((24 * $(kinds_in "$1" | grep -nx "$2" | cut -d: -f1)))
}

# refused_by_v1 OFFSET VALUE RULE: of solid.bin, with that word changed.
refused_by_v1() {
    cat "$FROZEN/solid.bin" >changed.bin
    set_word changed.bin "$1" "$2"
    assert_equal "$(read_v1 changed.bin 2>&1; echo "status $?")" "refused: $3"$'\nstatus 1'
}

# start KIND: the offset of that section of solid.bin.
start() {
    od -An -tu4 -j$(($(entry "$FROZEN/solid.bin" "$1") + 8)) -N4 "$FROZEN/solid.bin" | xargs
}

@test "that reader refuses whatever version 1 does not have" {
    refused_by_v1 8 2 version
    refused_by_v1 24 21 'unknown section'
    refused_by_v1 28 4 'flags of a section'
    refused_by_v1 44 1 'reserved field of a section'
    refused_by_v1 "$(start 0)" 8 'flags of the scene'
    refused_by_v1 "$(start 2)" 6 'kind of a node'
    refused_by_v1 $(($(start 3) + 8)) 2 'flags of an instance'
    refused_by_v1 "$(start 4)" 6 'kind of a step'
    refused_by_v1 "$(start 10)" 30 opcode
    refused_by_v1 $(($(start 13) + 108)) 1 'reserved field of a mesh'
}

@test "the bounds are optional, and picks are the same without them" {
    scenec "$FROZEN/sources/solid.scd" -z -o scene.bin
    assert_equal "$(scenec --dump scene.bin | awk '/, optional$/ { print $1 }')" bounds
    sceneplay scene.bin -t 2 --size 40x40 --pick 0,0,40,40 --json >with
    set_word scene.bin "$(entry scene.bin 18)" 99
    assert_contains "$(scenec --dump scene.bin)" 'unknown kind 99, skipped'
    sceneplay scene.bin -t 2 --size 40x40 --pick 0,0,40,40 --json | cmp - with
    assert_near "$(sceneplay scene.bin -t 2 --size 40x40 --pick 14,1 --json | jq -c '[.face, .point]')" \
        '31 -0.55 1.85 1' 1e-6
}

@test "a file of a later version is told that it needs a newer player" {
    cat "$FROZEN/flat.bin" >later.bin
    set_word later.bin 8 7
    run -1 sceneplay later.bin --info
    assert_contains "$output" 'format version 7, where 1 to 2 is wanted; it needs a newer player'
}
