#!/usr/bin/env bats
# The scene that opens the README.

load scenes

readme_scene() {
    awk '/^```/ { inside = $0 == "```scd"; next } inside' "$ROOT/README.md"
}

@test "the README's scene is the sample that its commands play" {
    assert_equal "$(readme_scene)" "$(grep -v -e '^#' -e '^$' "$ROOT/scenes/wave.scd")"
}

@test "the README's picture is of its scene" {
    readme_scene | compile -Werror
    sceneplay scene.bin --size 200x200 --frames 0:49:2 -o drawn%d.png
    convert "$ROOT/docs/images/wave.gif" -coalesce shown%d.png
    assert_equal "$(identify -ping "$ROOT/docs/images/wave.gif" | wc -l)" 25
    # Drivers differ a little at edges, but by less than one frame does from the next.
    for frame in 0 12 23; do
        (($(differing_pixels "shown$frame.png" "drawn$((2 * frame)).png") < 2500))
        (($(differing_pixels "shown$frame.png" "drawn$((2 * frame + 2)).png") > 2500))
    done
}
