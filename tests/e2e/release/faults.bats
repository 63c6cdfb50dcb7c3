#!/usr/bin/env bats
# Each allocation and each write fails in turn. A program must then either give its whole result, or
# say so, exit with status 2 and leave the old output alone.

load ../common

setup() {
    enter_scratch
    shopt -s dotglob # temporary files are hidden
    printf 'v 0 0 0\nv 2 0 0\nv 1 1 0\nv 2 2 0\nv 0 2 0\nvt 0 0\nf 1/1 2/1 3/1 4/1 5/1\nl 1 3\n' >dent.obj
    convert -size 2x2 xc:orange skin.png
    compile <<'SCENE'
(Material skin (texture "skin.png")) (Sphere ball (material skin))
(Include dent "dent.obj" (morph "dent.obj" {t/9})) (Light lamp (type point) (color 1 1 1))
(G arm (I a ball (R {2t+1})) (I b dent (color 1 {sin(t)^2} 0) (lod 2)) (I c dent))
(G top (I arm arm) (I lamp lamp (T 0 0 9))) (Render top)
SCENE
}

# fresh_run COMMAND...: runs it with "old" in out/, and its stdout in `printed`. A sweep makes
# hundreds of runs, so this and the check below start as few other programs as they can.
fresh_run() {
    : >fault-reached
    echo old >"out/$output_name"
    status=0
    "$@" >printed 2>messages || status=$?
}

assert_whole_or_refused() {
    local left=(out/*) kept said
    assert_equal "${left[*]}" "out/$output_name"
    if ((status == usual_status)) && cmp -s "out/$output_name" usual && cmp -s printed usual-printed; then
        return
    fi
    IFS= read -rd '' said <messages || true
    IFS= read -rd '' kept <"out/$output_name" || true
    assert_equal "$1: status $status: $said" "$1: status 2: $said"
    assert_equal "$kept" $'old\n'
    assert_contains "$said" error
}

learn_usual_result() {
    rm -rf out
    mkdir out
    fresh_run "$@"
    usual_status=$status
    cp "out/$output_name" usual
    cp printed usual-printed
}

# fail_each_allocation OUTPUT_NAME COMMAND...
fail_each_allocation() {
    local output_name=$1 usual_status at refusals=0
    shift
    learn_usual_result "$@"
    for ((at = 1; ; at++)); do
        FAULT_AT=$at LD_PRELOAD="$BUILD/tests/failing_malloc.so" \
            ASAN_OPTIONS="${ASAN_OPTIONS-}:verify_asan_link_order=0" fresh_run "$@"
        assert_whole_or_refused "allocation $at"
        refusals=$((refusals + (status == 2)))
        [[ -s fault-reached ]] || break
    done
    ((refusals >= 3))
}

# fail_each_write OUTPUT_NAME COMMAND...: cuts the output short at sixteen places.
fail_each_write() {
    local output_name=$1 usual_status size part
    shift
    learn_usual_result "$@"
    size=$(stat -c %s usual)
    for ((part = 1; part <= 16; part++)); do
        fresh_run with_size_limit $((size * part / 16 - 1)) "$@"
        assert_whole_or_refused "part $part"
        assert_equal "$status" 2
    done
}

# The limit would cut the messages short too, so they go through a pipe.
with_size_limit() {
    prlimit --fsize="$1" "${@:2}" 2>&1 | cat >&2
    return "${PIPESTATUS[0]}"
}

@test "compiling SCD survives each failed allocation" {
    fail_each_allocation scene.bin scenec scene.txt -z -o out/scene.bin
}

@test "compiling CS4451 survives each failed allocation" {
    printf '%s\n' 'cube c 1 0 0' 'mesh m' 3 '0 0 0' '1 0 0' '0 1 0' 1 '1 1 0 3 0 1 2' 'group g' \
        'rotateX 30' 'c m c' 'window w' 'size 9 9' 'lookat 0 0 9 0 0 0' 'perspective 30 1 20' g >cubes.txt
    fail_each_allocation scene.bin scenec cubes.txt -o out/scene.bin
}

@test "compiling models with materials survives each failed allocation" {
    convert -size 3x1 xc:red plain.jpg
    { head -c 2 plain.jpg && printf '\xFF\xE1\0\x22Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0\0\0\0\0\0\0' &&
        tail -c +3 plain.jpg; } >photo.jpg
    printf 'newmtl a\nmap_Kd PHOTO.jpg\nmap_d skin.png\n' >a.mtl
    printf 'mtllib a.mtl\nusemtl a\ns 1\n' | cat - dent.obj >painted.obj
    head -c 36 /dev/zero >a.bin
    cat >a.gltf <<'JSON'
{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]}
JSON
    echo '(Include a "painted.obj" (materials)) (Include b "a.gltf") (G top (I a a) (I b b)) (Render top)' >models.scd
    fail_each_allocation scene.bin scenec models.scd -o out/scene.bin
}

@test "compiling shapes and text survives each failed allocation" {
    cat >shapes.scd <<'SCENE'
(G g (I (Polygon (p 0 0) (p 1 t) (p 1 0))) (I (Line (p 0 0) (p 1 t) (arrow))) (I (Text "l" (extrude 1)))
  (I (Image "skin.png")) (I (Patch (u 0 1 1) (v 0 t 1) (p u v 0))))
(Render g)
SCENE
    fail_each_allocation scene.bin scenec shapes.scd -o out/scene.bin
}

@test "formatting survives each failed allocation" {
    echo '(For ever)' >>scene.txt
    fail_each_allocation none scenec --format --check --lenient scene.txt
}

@test "reporting errors survives each failed allocation" {
    echo '(G top (I a tpo) (I b top (T {1+} 2))) (G top) (Render top)' >faulty.scd
    fail_each_allocation none scenec --check --diagnostics=sarif faulty.scd
}

@test "dumping, listing and picking survive each failed allocation" {
    scenec scene.txt -z -o scene.bin
    fail_each_allocation none scenec --dump scene.bin
    fail_each_allocation none sceneplay scene.bin --list --hide arm/b --jiggle arm@0 --set 'ball=scale 1 2 3'
    fail_each_allocation none sceneplay scene.bin --pick 0,0,600,600 --orbit 10,10 --fit=0:1
    cp "$ROOT/tests/format/v2/shaped.bin" .
    fail_each_allocation none sceneplay shaped.bin --info
    fail_each_allocation none sceneplay shaped.bin --pick 0,0,600,600 --hide wedge
}

@test "exporting survives each of the player's failed allocations" {
    export FAULT_OWN=1
    fail_each_allocation film.gif sceneplay scene.bin --size 16x16 --boxes --frames 0:1 -o out/film.gif
    echo '(Include dent "dent.obj") (G top (I a dent (S 9 9)) (I b dent (lod 2))) (Render top)' | compile
    fail_each_allocation shot.png sceneplay scene.bin --size 16x16 -o out/shot.png
}

@test "a glTF export survives each failed allocation and write" {
    fail_each_allocation model.glb sceneplay scene.bin --frames 0:1 -o out/model.glb
    fail_each_write model.glb sceneplay scene.bin --frames 0:1 -o out/model.glb
    cp "$ROOT/tests/format/v2/shaped.bin" .
    fail_each_allocation model.glb sceneplay shaped.bin --frames 0:1 -o out/model.glb
    echo '(G top (I a (Box) (Xform 1 t 0 0  0 1 0 0  0 0 1 0  0 0 0 1)) (I a_1 (Box) (opacity t)))
        (Render top)' | compile
    fail_each_allocation model.glb sceneplay scene.bin --frames 0:1 -o out/model.glb
}

@test "tracing survives each failed allocation" {
    echo '(Material glass (kt 0.5)) (G dust (For k 0 8 (I (Box) (T k 0 0)))) (G top (I dust (S 0.001))
        (I (Sphere (material glass)) (opacity 0.5)) (I (Box) (lod 2))) (Render top)' | compile
    FAULT_OWN=1 fail_each_allocation shot.png sceneplay scene.bin --trace --size 8x8 -o out/shot.png
}

@test "an SVG survives each failed allocation, and each failed write" {
    compile <<'SCENE'
(G pair (I (Image "skin.png") (R t)) (I (Polygon (p 0 0) (p 1 t) (p 1 0)) (lod 2)) (I (Text "l" (facing))))
(G g (I pair (opacity {0.5 + t/9}))) (Render g)
SCENE
    fail_each_allocation figure.svg sceneplay scene.bin --frames 0:1 -o out/figure.svg
    fail_each_write figure.svg sceneplay scene.bin --frames 0:1 -o out/figure.svg
}

@test "a transparent video survives each of the player's failed allocations" {
    mkdir fake
    printf '#!/bin/sh\nexec cat\n' >fake/ffmpeg # the real one would take most of the time
    chmod +x fake/ffmpeg
    compile <<<'(Rect r (size 9)) (Render r)'
    PATH=$PWD/fake:$PATH FAULT_OWN=1 fail_each_allocation film.webm \
        sceneplay scene.bin --size 15x15 --frames 0:1 --transparent -o out/film.webm
}

@test "a compile that cannot write leaves the old file" {
    fail_each_write scene.bin scenec scene.txt -o out/scene.bin
    fail_each_write scene.bin scenec scene.txt -z -o out/scene.bin
}

@test "a format that cannot write leaves the old file" {
    mkdir out
    cp scene.txt out
    run -2 with_size_limit 100 scenec --format out/scene.txt
    cmp scene.txt out/scene.txt
    assert_equal "$(echo out/*)" out/scene.txt
}

@test "a failed write to standard output is an error" {
    local command
    for command in 'scenec --dump scene.bin' 'scenec --help' 'scenec --version' 'sceneplay --help' \
        'scenec scene.txt --check --diagnostics=sarif' 'sceneplay scene.bin --list' \
        'sceneplay scene.bin --info' 'sceneplay scene.bin --pick 0,0,600,600' \
        'sceneplay scene.bin --size 8x8 -o -'; do
        run -2 bash -c "$command >/dev/full"
        assert_contains "$output" 'No space left on device'
    done
}
