#!/usr/bin/env bats
# Follows docs/first-scene.md as a reader would.

load scenes

setup() {
    enter_scratch
    awk -f "$BATS_TEST_DIRNAME/tutorial.awk" "$ROOT/docs/first-scene.md"
}

@test "the tutorial's scenes compile without a warning" {
    assert_equal "$(echo *.scd)" "farm.scd mill.scd sail.scd solid.scd wheel.scd"
    scenec --check -Werror ./*.scd
}

@test "the tutorial's commands do what it says" {
    run -0 bash -e steps.sh
    assert_equal "$(cut -d ' ' -f 1 <<<"$output" | xargs)" \
        "$(echo 'wheel/sail['{1..6}']') farm/mill[3]/tower farm/hill"
    assert_contains "${lines[6]}" mill.scd:4
    assert_equal "$(identify -ping -format '%W %H\n' farm.gif | uniq -c | xargs)" "100 600 300"
    assert_near "$(pixel 'farm.gif[0]' 487 240)" "$((0x80)) $((0x59)) $((0x40))" 4
    # The brass hub, in the middle, is more red than blue.
    read -r red _ blue < <(pixel solid.png 300 300)
    ((red > blue + 50))
}

@test "the farm's mills have three to six sails, and fade with distance" {
    scenec farm.scd -o scene.bin
    mills='map(select(.path | contains("/sail["))) | group_by(.path | split("/")[1])'
    assert_equal "$(leaves "$mills | map(length)")" "[3,4,5,6]"
    assert_near "$(leaves "$mills | map(.[0].opacity)")" "0.4 0.6 0.8 1" 1e-6
}

@test "the farm's sails start, make one turn and stop" {
    scenec farm.scd -o scene.bin
    angle='.[] | select(.path == "farm/mill[0]/sail[3]").matrix | atan2(.[4]; .[0]) * 45 / (1 | atan)'
    # A quarter of the way, smoothstep is 5/32, which is 56.25 degrees of a turn.
    assert_near "$(for t in 0 10 30 70 90 99; do leaves "$angle" -t "$t"; done)" \
        "0 0 56.25 -56.25 0 0" 1e-3
}

@test "the tutorial's picture is of the farm" {
    scenec farm.scd -o scene.bin
    sceneplay scene.bin -o farm.png
    (($(differing_pixels farm.png "$ROOT/docs/images/farm.png") < 1000))
}
