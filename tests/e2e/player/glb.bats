#!/usr/bin/env bats
# Exporting glTF: statuses, notes and limits. tests/web reads the files with other programs.

load player

# json FILE EXPRESSION: prints a Python expression of g, the file's JSON.
json() {
    python3 -c 'import json, sys
data = open(sys.argv[1], "rb").read()
g = json.loads(data[20:20 + int.from_bytes(data[12:16], "little")])
print(eval(sys.argv[2]))' "$@"
}

@test "it needs no OpenGL, and is the same each time" {
    scenec "$ROOT/scenes/robot.scd" -o scene.bin
    __EGL_VENDOR_LIBRARY_FILENAMES=none sceneplay scene.bin -o one.glb
    sceneplay scene.bin -o two.GLB
    cmp one.glb two.GLB
    assert_equal "$(head -c 4 one.glb) $(od -An -tu4 -j8 -N4 one.glb | xargs)" "glTF $(stat -c %s one.glb)"
}

@test "a tree that is too large is refused, and the old file stays" {
    scenec "$ROOT/scenes/fractal.scd" -o scene.bin
    mkdir out
    echo old >out/model.glb
    run -1 sceneplay scene.bin -o out/model.glb
    assert_contains "$output" 'has more than 1000000 nodes; --hide part'
    assert_equal "$(ls -A out) $(<out/model.glb)" 'model.glb old'
}

@test "a tree may have a million nodes, counting those that show only later" {
    compile <<'SCENE'
(G none) (G row (For k 1 1000 (I none)))
(G top (For k 1 999 (I row)) (If {t > 5} (I none))) (Render top)
SCENE
    sceneplay scene.bin --no-boxes --frames 0:4 -o model.glb
    run -1 sceneplay scene.bin --frames 0:9 -o model.glb
    run -1 sceneplay scene.bin --max-nodes 99 -o model.glb
    assert_contains "$output" 'more than 99 nodes; raise --max-nodes'
}

@test "an animation may last an hour, and what is still any time" {
    echo '(G top (I (Rect) (T t 0))) (Render top)' | compile
    sceneplay scene.bin --frames 1:108000 -o model.glb
    assert_equal "$(json model.glb '[g["accessors"][-2][key] for key in ("count", "max")]')" '[2, [3600]]'
    run -1 sceneplay scene.bin --frames 0:108000 -o model.glb
    assert_contains "$output" 'at most 108000 frames'
    echo '(G top (I (Rect))) (Render top)' | compile
    sceneplay scene.bin --frames 0:999999999 -o model.glb
}

@test "a file past its size is refused" {
    printf '(G none) (G row (For k 1 1000 (I a%01000d none))) (G top (For k 1 999 (I row))) (Render top)' 0 | compile
    run -1 sceneplay scene.bin -o model.glb
    assert_contains "$output" 'would pass 1000000000 bytes'
    [[ ! -e model.glb ]]
}

@test "a mesh that deforms has up to 128 targets, and past that fewer keys" {
    echo '(Patch top (u 0 1 19) (v 0 1 19) (p u v {rand(u, v, t)})) (Render top)' | compile
    run -0 sceneplay scene.bin --frames 1:128 -o model.glb
    assert_equal "$output$(json model.glb 'len(g["meshes"][0]["primitives"][0]["targets"])')" 128
    run -0 sceneplay scene.bin --frames 1:129 -o model.glb
    assert_contains "$output" 'exact only at some frames'
    assert_equal "$(json model.glb 'len(g["meshes"][0]["primitives"][0]["targets"])')" 65
}

@test "a large mesh has fewer targets" {
    echo '(Patch top (u 0 1 499) (v 0 1 399) (p u v {rand(u, v, t)})) (Render top)' | compile
    run -0 sceneplay scene.bin --frames 1:21 -o model.glb
    assert_contains "$output" 'exact only at some frames'
}

@test "what glTF cannot hold is said once" {
    compile <<'SCENE'
(Scene (background 0 0 1) (boxes 1))
(G each
    (I (Light (type ambient) (color 0.1 0.1 0.1))) (I (Light (type point) (color 1 1 1)))
    (I (Text "a" (facing))) (I (Box) (Xform 1 0 0 0  0 1 0 0  0 0 1 0  0.1 0 0 1))
    (I (Camera (perspective {t < 5}) (l 0) (r 1)) (T 0 0 9)))
(G top (I a each) (I b each)) (Render top)
SCENE
    run -0 sceneplay scene.bin -o model.glb
    local words
    for words in projective viewer 'level boxes' background ambient falloff centred 'the type'; do
        assert_equal "$words $(grep -c "^sceneplay: note: .*$words" <<<"$output")" "$words 1"
    done
    assert_equal "${#lines[@]}" 8
    echo '(G top (I (Box))) (Render top)' | compile --view=flat
    run -0 shoot model.glb
    assert_contains "$output" 'no painting order'
    compile <<<'(G top (I (Box) (R t))) (Render top)'
    run -0 shoot model.glb
    assert_equal "$output" ''
}

@test "only an exported frame is warned of" {
    echo '(G top (I (Rect) (T {sqrt(9 - t)} 0))) (Render top)' | compile
    run -0 shoot model.glb --frames 0:9
    assert_equal "$output" ''
    run -0 shoot model.glb --frames 0:10
    assert_contains "$output" 'warning: at t = 10, a value is not finite'
}

@test "the compiler reads it back" {
    compile <<'SCENE'
(G top (I (Rect (size 8 4)) (R 30) (S 1 2) (T 5 t) (color 1 0.5 0.25)) (I (Circle (radius 3)) (T 6 4) (color 0.2 0.4 0.6)))
(Render top)
SCENE
    shoot model.glb -t 3
    shoot first.png -t 3
    echo '(Include model "model.glb") (G top (I model) (I (Camera (perspective 0) (l -20) (r 20) (b -20) (t 20)) (T 0 0 9))) (Render top)' | compile
    shoot again.png
    assert_near "$(compare -metric AE -fuzz 1% first.png again.png null: 2>&1)" 0 100
    assert_pixel again.png 390 240 '51 102 153' 1
}
