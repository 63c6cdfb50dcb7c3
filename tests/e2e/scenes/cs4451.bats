#!/usr/bin/env bats
# The checkerboard and the blobby man have the measurements that the CS4451 format's text asks for.

load scenes

# Fails unless the scene's eye differs from its target along every axis.
assert_seen_from_an_angle() {
    awk '$1 == "lookat" { angled = $2 != $5 && $3 != $6 && $4 != $7 } END { exit !angled }' "$1"
}

@test "the checkerboard has 12 red and 12 black pieces, each a squashed cube 1.5 wide" {
    sample checkerboard.txt
    pieces='map(select(.path | contains("_piece")))'
    assert_equal "$(leaves "$pieces | group_by(.element) | map([.[0].element, length])")" \
        '[["black",12],["red",12]]'
    assert_equal "$(leaves "$pieces | map([.kind, .matrix[0, 10], .matrix[5] < 1]) | unique")" \
        '[["cube",1.5,1.5,true]]'
}

@test "the pieces stand on the dark squares of each side's first three rows" {
    sample checkerboard.txt
    # Seen from red's side, with a dark square in the near left corner.
    expected=$(jq --null-input --compact-output '[range(8) as $row | range(8) as $column
        | select(($row + $column) % 2 == 0 and ($row < 3 or $row > 4))
        | [if $row < 3 then "red" else "black" end, 2 * $column - 7, 7 - 2 * $row]] | sort')
    assert_equal "$(leaves 'map(select(.path | contains("_piece")) | [.element, .matrix[3, 11]]) | sort')" \
        "$expected"
}

@test "the board is one mesh of 64 alternating squares, 2 units wide" {
    # From straight above, the 16 units of the board fill 160 pixels.
    sed -e 's/^size .*/size 160 160/; s/^lookat .*/lookat 0 8 0 0 0 0/' \
        -e 's/^perspective .*/perspective 90 1 20/' "$ROOT/scenes/checkerboard.txt" | compile
    sceneplay scene.bin --hide red_side --hide black_side --hide frame -o board.png
    convert board.png -threshold 30% squares.png
    convert -size 8x8 xc: -fx '(i + j + 1) % 2' -scale 160x160 expected.png
    assert_equal "$(differing_pixels squares.png expected.png)" 0
    assert_equal "$(leaves 'map(select(.kind == "mesh").element)')" '["board"]'
    assert_equal "$(sceneplay scene.bin --pick 150,150 --json | jq 'select(.element == "board").face')" 63
}

@test "the blobby man is 14 spheres, with the parts of a body" {
    sample blobby-man.txt
    assert_equal "$(leaves 'map(select(.kind != "light").kind) | [length, unique[]]')" '[14,"sphere"]'
    assert_equal "$(leaves 'map(select(.kind == "sphere").path | split("/")[-3]) | sort | join(" ")')" \
        "calf calf foot foot hand hand head lower_arm lower_arm thigh thigh torso upper_arm upper_arm"
}

@test "the blobby man's limbs are long and thin" {
    sample blobby-man.txt
    lengths='def size(a; b; c): [.[a, b, c] | . * .] | add | sqrt;
        map(select(.path | test("(_arm|thigh|calf)_blob")).matrix | size(1; 5; 9) / size(0; 4; 8))'
    assert_equal "$(leaves "$lengths | [length, min > 2.5]")" "[8,true]"
}

@test "both are seen whole, from an angle, and fill the window" {
    for file in checkerboard.txt blobby-man.txt; do
        sample "$file"
        assert_seen_from_an_angle "$ROOT/scenes/$file"
        assert_fills_window
    done
}
