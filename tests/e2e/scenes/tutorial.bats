#!/usr/bin/env bats
# Follows docs/first-scene.md as a reader would.

load scenes

# Saves each fenced file under the name that the text last gave, and the commands as steps.sh.
setup() {
    enter_scratch
    awk -F '`' '
        /^```/ { file = $4 == "sh" ? "steps.sh" : $4 == "" ? "" : name; next }
        file != "" { print >file }
        / as `[a-z]+\.(obj|scd)`:$/ { name = $(NF - 1) }' "$ROOT/docs/first-scene.md"
}

@test "the tutorial's scenes compile without a warning" {
    assert_equal "$(echo ./*.scd)" "./mill.scd ./sail.scd ./solid.scd"
    scenec --check -Werror ./*.scd
}

@test "the tutorial's commands do what it says" {
    run -0 bash -e steps.sh
    assert_contains "$output" farm/near/wheel/east
    assert_equal "$(identify -ping mill.gif | wc -l)" 100
    assert_near "$(pixel 'mill.gif[0]' 330 225)" "229.5 51 51" 1
    # The brass hub, in the middle, is more red than blue.
    read -r red _ blue < <(pixel solid.png 300 300)
    ((red > blue + 50))
}
