# Shared by the tests of the sample scenes.

# shellcheck source=tests/e2e/common.bash
source "$BATS_TEST_DIRNAME/../common.bash"

# sample FILE: compiles one of scenes/ to scene.bin.
sample() {
    scenec "$ROOT/scenes/$1" -o scene.bin
}

# leaves FILTER [OPTION...]: applies a jq filter to the array of scene.bin's leaves.
leaves() {
    sceneplay scene.bin --list --json "${@:2}" | jq --slurp --compact-output --raw-output "$1"
}

# differing_pixels A B: how many pixels of two pictures differ visibly.
differing_pixels() {
    convert "$1" "$2" -compose difference -composite -separate -evaluate-sequence max \
        -threshold 5% -format '%[fx:round(mean*w*h)]' info:
}

# Fails unless scene.bin's picture is whole, and spans over three quarters of its width or height.
assert_fills_window() {
    sceneplay scene.bin -o whole.png
    read -r width height x y full_width full_height < <(
        convert whole.png -trim -format '%w %h %X %Y %W %H\n' info:
    )
    ((x > 0 && y > 0 && x + width < full_width && y + height < full_height))
    ((4 * width > 3 * full_width || 4 * height > 3 * full_height))
}
