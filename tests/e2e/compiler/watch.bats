#!/usr/bin/env bats

load compiler

teardown() {
    kill "$watcher" 2>/dev/null || true
    cat log
}

start_watching() {
    scenec --watch "$@" >printed 2>log 3>&- &
    watcher=$!
}

x_is() {
    [[ $(leaves '.matrix[3]') == "$1" ]]
}

area_is() {
    [[ $(area) == "$1" ]]
}

textures_are() {
    [[ $(info .textures) == "$1" ]]
}

@test "each kind of save is picked up, and a broken one keeps the last good output" {
    one_instance '(T 1 0)' >scene.scd
    start_watching scene.scd
    eventually x_is 1
    one_instance '(T 2 0)' >scene.scd
    eventually x_is 2
    one_instance '(T 3 0)' >saved && mv saved scene.scd
    eventually x_is 3
    one_instance '(T 4)' >saved && mv saved scene.scd
    eventually grep -q too-few-numbers log
    x_is 3
    rm scene.scd
    eventually grep -q 'cannot read scene.scd' log
    one_instance '(T 5 0)' >scene.scd
    eventually x_is 5
}

@test "included files are watched, even before they exist" {
    echo '(Include s "parts/shape.obj") (Render s)' >scene.scd
    start_watching scene.scd
    eventually grep -q missing-file log
    mkdir parts && ln -s ../square.obj parts/shape.obj
    eventually area_is 4
    printf 'v 0 0\nv 2 0\nv 0 3\nf 1 2 3\n' >saved && mv saved square.obj
    eventually area_is 3
}

@test "so are the files that a model names" {
    printf '%s\n' ply 'format ascii 1.0' 'comment TextureFile maps\a.png' 'element vertex 1' \
        'property float '{x,y,s,t} 'element face 1' 'property list uchar int vertex_indices' end_header \
        '0 0 0 0' '3 0 0 0' >scan.ply
    echo '(Include s "scan.ply") (Render s)' >scene.scd
    start_watching scene.scd
    eventually grep -q wrote log
    textures_are 0
    mkdir maps && convert xc:red saved.png && mv saved.png maps/a.png
    eventually textures_are 1
}

@test "--check can watch, and prints as it goes" {
    one_instance '' >scene.scd
    start_watching --check --diagnostics=json scene.scd
    eventually grep -q 'no errors' log
    one_instance '(T)' >scene.scd
    eventually grep -q too-few-numbers printed
    [[ ! -e scene.bin ]]
}

@test "while nothing is saved, it sleeps" {
    one_instance '' >scene.scd
    start_watching scene.scd
    eventually grep -q wrote log
    eventually is_idle "$watcher"
    assert_equal "$(grep -c wrote log)" 1
}
