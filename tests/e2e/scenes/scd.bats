#!/usr/bin/env bats
# The SCD samples show what their comments say they do.

load scenes

# hit_elements OPTION...: what a pick hits, nearest first.
hit_elements() {
    sceneplay scene.bin --json "$@" | jq --raw-output .element | xargs
}

@test "the pond is flat, and four levels deep" {
    sample pond.scd
    assert_equal "$(sceneplay scene.bin --pick 300,300 --json | jq --slurp 'map(.near) | unique[]')" 0.5
    assert_equal "$(leaves 'map(.path | split("/") | length) | max')" 4
}

@test "the pond scales, turns, moves and skews" {
    sample pond.scd
    # The first koi swims round the origin at a radius of 10.5, by 0.72 degrees a frame.
    assert_near "$(leaves '.[] | select(.path == "pond/school/first/body").matrix[:8]' -t 125)" \
        "0 -1 0 10.5  1 0 0 0" 1e-6
    # A blade of 5 by 14, turned by -5 degrees, then skewed by 0.02 at frame 25.
    assert_near "$(leaves '.[] | select(.path == "pond/east_reeds/right").matrix[:2]' -t 25)" \
        "4.9723 1.4991" 1e-3
}

@test "the pond uses every level of detail" {
    sample pond.scd
    assert_equal "$(leaves 'map(.lod) | unique')" "[1,2,3]"
    dragonfly='map(select(.path | startswith("pond/dragonfly/"))) | length'
    assert_equal "$(leaves "$dragonfly" -t 30)" 6
    assert_equal "$(leaves "$dragonfly" -t 80)" 0
}

@test "a koi's tail inherits its school's colour, and its body keeps its own" {
    sample pond.scd
    color_of() { leaves ".[] | select(.path == \"pond/$1\").color"; }
    assert_near "$(color_of school/first/tail)" "0.98 0.42 0.1" 1e-6
    assert_near "$(color_of pair/first/tail)" "0.86 0.14 0.12" 1e-6
    assert_near "$(color_of pair/first/body)" "1 0.96 0.9" 1e-6
}

@test "the Moon circles at 2 units, passing before and behind the Earth" {
    sample earth.scd
    distance='.[] | select(.element == "moon").matrix | [.[3, 7, 11] | . * .] | add | sqrt'
    assert_near "$(leaves "$distance" -t 0) $(leaves "$distance" -t 33)" "2 2" 1e-6
    assert_equal "$(hit_elements -t 90 --pick 480,370)" "moon earth"
    assert_equal "$(hit_elements -t 40 --pick 480,210)" "earth moon"
}

@test "the orbit and the stars are drawn, but cannot be picked" {
    sample earth.scd
    sceneplay scene.bin -o all.bmp
    sceneplay scene.bin --hide orbit/line -o no-orbit.bmp
    (($(differing_pixels all.bmp no-orbit.bmp) > 500))
    assert_equal "$(hit_elements --pick 0,0,960,600)" "moon earth"
}

@test "the Earth is textured: it has blue sea and green land" {
    sample earth.scd
    sceneplay scene.bin --hide system/orbit --size 160x100 -o earth.png
    share() { convert earth.png -fx "$1" -format '%[fx:round(mean*w*h)]' info:; }
    (($(share 'b > 0.3 && b > 1.5*g') > 200))
    (($(share 'g > 0.25 && g > 1.3*r && g > 1.5*b') > 30))
}

@test "the robot is lit, and a joint carries what hangs from it" {
    sample robot.scd
    assert_equal "$(leaves 'map(select(.kind == "light")) | length')" 3
    leaves '.[]' >straight.jsonl
    leaves '.[]' --set 'left_leg/shin=rotateX 40' >bent.jsonl
    assert_equal "$(grep -vxFf straight.jsonl bent.jsonl | jq --raw-output .path | xargs)" \
        "$(echo walk/robot/left_leg/shin/{knee,boot,foot})"
}

@test "the fractal has over a billion leaves in under 20 KB, and draws" {
    sample fractal.scd
    sceneplay scene.bin --info --json | jq --exit-status '.shapes > 1e9'
    (($(wc -c <scene.bin) < 20000))
    sceneplay scene.bin -o tree.bmp
    sceneplay scene.bin --hide level12 -o pruned.bmp
    (($(differing_pixels tree.bmp pruned.bmp) > 1000))
}
