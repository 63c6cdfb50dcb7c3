#!/usr/bin/env bats
# What holds for all the samples.

load scenes

@test "every sample passes --check -Werror" {
    scenec --check -Werror "$ROOT"/scenes/*.scd "$ROOT"/scenes/*.txt
}

@test "every animation moves, and loops after its last frame" {
    for file in "$ROOT"/scenes/*.scd; do
        echo "$file"
        scenec "$file" -o scene.bin
        last=$(sed -n 's/^(Scene (frames 0 \([0-9]*\)).*/\1/p' "$file")
        sceneplay scene.bin --no-boxes --size 200x200 --frames 0:10:10 -o %d.bmp
        sceneplay scene.bin --no-boxes --size 200x200 -t $((${last:-99} + 1)) -o again.bmp
        (($(differing_pixels 0.bmp 10.bmp) > 200))
        (($(differing_pixels 0.bmp again.bmp) < 10))
    done
}

@test "every sample but the fractal looks the same with --exact" {
    for file in pond.scd earth.scd robot.scd crowd.scd wave.scd checkerboard.txt blobby-man.txt; do
        sample "$file"
        sceneplay scene.bin --no-boxes -t 17 -o plain.bmp
        sceneplay scene.bin --no-boxes -t 17 --exact -o exact.bmp
        cmp plain.bmp exact.bmp
    done
}

@test "a reader of version 2 opens the samples that need it, and finds the leaves that we do" {
    sample fractal.scd # whose leaves are too many to list
    python3 "$ROOT/tests/format/v2/reader.py" scene.bin
    for file in pond.scd robot.scd crowd.scd wave.scd; do
        sample "$file"
        python3 "$ROOT/tests/format/v2/reader.py" scene.bin 17 >theirs
        assert_equal "$(leaves '.[].path' -t 17)" "$(cut -d ' ' -f 1 theirs)"
        # The crowd's numbers would not all fit in one argument.
        assert_near "$(leaves '.[-200:][] | [.lod, .opacity, .color, .matrix]' -t 17)" \
            "$(tail -n 200 theirs | cut -d ' ' -f 4-)" 1e-5
    done
}

@test "with no display, make demo exports the pond and says where" {
    cp "$BUILD/scenec" "$BUILD/sceneplay" .
    run -0 env -u MAKEFLAGS make -C "$ROOT" demo BUILD="$PWD" \
        --assume-old="$PWD/scenec" --assume-old="$PWD/sceneplay"
    assert_contains "$output" "the animation is in $PWD/scenes/pond.gif"
    assert_equal "$(identify -ping -format '%W %H\n' scenes/pond.gif | uniq -c | xargs)" "100 600 600"
}
