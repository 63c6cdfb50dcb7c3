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
    assert_near "$(leaves '.[] | select(.path == "pond/school/koi[0]/body").matrix[:8]' -t 125)" \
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
    assert_near "$(color_of 'school/koi[0]/tail')" "0.98 0.42 0.1" 1e-6
    assert_near "$(color_of 'pair[0]/tail')" "0.86 0.14 0.12" 1e-6
    assert_near "$(color_of 'pair[0]/body')" "1 0.96 0.9" 1e-6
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
    leaves '.[]' --set 'thigh/shin=rotateX 40' >bent.jsonl
    assert_equal "$(grep -vxFf straight.jsonl bent.jsonl | jq --raw-output .path | xargs)" \
        "$(echo walk/robot/{left,right}/thigh/shin/{knee,boot,foot})"
}

@test "the robot's right leg follows its left by half a stride" {
    sample robot.scd
    turn_of() { leaves ".[] | select(.path == \"walk/robot/$1/thigh/hip\").matrix[4:7]" -t "$2"; }
    # At a quarter of a stride the thigh is 8 + 25 degrees forward. The hip's radius is 0.2.
    assert_near "$(turn_of left 6.25)" "0 0.16773 0.10893" 1e-4
    assert_near "$(turn_of right 18.75)" "0 0.16773 0.10893" 1e-4
}

@test "the crowd is under 20 lines, and each of its 25 robots is out of step with the next" {
    (($(wc -l <"$ROOT/scenes/crowd.scd") < 20))
    sample crowd.scd
    # A pelvis is at 1.86 + 0.09 cos(2 stride), in the robot's own time.
    expected=$(jq -n 'range(-2; 3) as $row | range(-2; 3) as $column
        | 4 * $column, 1.86 + 0.09 * ((3 + 9 * $column + 14 * $row) * 16 * (1 | atan) / 25 | cos), 4 * $row')
    assert_near "$(leaves '.[] | select(.path | endswith("/pelvis")).matrix[3, 7, 11]' -t 3)" \
        "$(xargs <<<"$expected")" 1e-5
}

@test "the crowd's floor slides back, and fades towards its edge" {
    sample crowd.scd
    tile='.[] | select(.path == "crowd/tile[3][11]") | [.matrix[3, 11], .opacity]'
    # 25 frames move it 3 units, to 15 from the middle.
    assert_near "$(leaves "$tile" -t 25)" "9 12 0.5" 1e-5
}

@test "the wave is a cosine of the distance from its middle, and travels outwards" {
    sample wave.scd
    assert_equal "$(leaves 'map(select(.kind == "sphere")) | length')" $((13 * 13))
    ball='.[] | select(.path == "wave/ball[3][-4]").matrix[3, 7, 11]'
    # At a distance of 5: cos 5, and a quarter of a period later sin 5.
    assert_near "$(leaves "$ball" -t 0) $(leaves "$ball" -t 12.5)" "3 0.28366 -4  3 -0.95892 -4" 1e-4
}

@test "the fractal has over a billion leaves in under 20 KB, and draws" {
    sample fractal.scd
    # A bough has one shape and two boughs, and at levels 1 to 3 a sprig from three levels on.
    local n shapes=([10]=$((2 ** 20)))
    for n in {9..0}; do
        shapes[n]=$((1 + 2 * shapes[n + 1] + (n >= 1 && n <= 3 ? shapes[n + 3] : 0)))
    done
    ((shapes[0] > 10 ** 9))
    assert_equal "$(sceneplay scene.bin --info --json | jq .shapes)" $((shapes[0] + 5))
    (($(wc -c <scene.bin) < 20000))
    sceneplay scene.bin -o tree.bmp
    sceneplay scene.bin --hide spray -o pruned.bmp
    (($(differing_pixels tree.bmp pruned.bmp) > 1000))
}
