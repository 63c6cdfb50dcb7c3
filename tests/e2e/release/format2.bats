#!/usr/bin/env bats
# Files in version 2 of the format open for ever, and a reader that follows the format's page agrees
# with us about them.

load ../common

FROZEN=$ROOT/tests/format/v2

read_v2() {
    python3 "$FROZEN/reader.py" "$@"
}

# our_leaves BINARY FRAME
our_leaves() {
    sceneplay "$1" -t "$2" --list --json |
        jq -r '[.path, .kind, "\(.file):\(.line)", .lod, .opacity] + .color + .matrix | join(" ")'
}

# assert_leaves EXPECTED TOLERANCE: of standard input.
assert_leaves() {
    cat >actual
    assert_equal "$(cut -d' ' -f1-4 actual)" "$(cut -d' ' -f1-4 "$1")"
    assert_near "$(cut -d' ' -f5- actual)" "$(cut -d' ' -f5- "$1")" "$2"
}

@test "we and the reader find the frozen leaves, in the frozen file and in today's" {
    local name option
    for name in authored shaped drawn; do
        our_leaves "$FROZEN/$name.bin" 2 | assert_leaves "$FROZEN/$name.leaves" 1e-12
        read_v2 "$FROZEN/$name.bin" 2 | assert_leaves "$FROZEN/$name.leaves" 1e-12
        for option in -O1 -O0 -z; do
            scenec -w $option "$FROZEN/sources/$name.scd" -o scene.bin
            read_v2 scene.bin 2 | assert_leaves "$FROZEN/$name.leaves" 1e-12
        done
    done
}

@test "the frozen shapes still have the same geometry, for us and for the reader" {
    assert_near "$(read_v2 "$FROZEN/shaped.bin" 2 - | grep -v tag | cut -d' ' -f2-)" \
        '0 3 0 1 4 2  -4 -2 0 4 2 0  0 0 0 2 0.68404 0' 1e-5
    # With all else hidden, --fit puts the middle of a shape at the middle of the picture.
    sceneplay "$FROZEN/shaped.bin" -t 2 --hide tag --hide pane --hide wedge --fit=2:2 --size 99x99 \
        --pick 49,49 --json >hit
    assert_near "$(jq '.point | .[2] - 2 * .[0] * (.[1] - 3)' hit)" 0 0.032 # a cell's 2 · 0.25² / 4
    assert_near "$(jq '.point[2]' hit)" 1 0.9
}

# assert_pixels IMAGE: has each pixel that standard input lists, within 2.5 levels.
assert_pixels() {
    local x y red green blue what
    while read -r x y red green blue what; do
        assert_near "$(pixel "$1" "$x" "$y")" "$(jq -n "255 * ($red, $green, $blue)")" 2.5 ||
            { echo "$1: $what"; return 1; }
    done
}

@test "the frozen materials, parts and cameras still draw the same" {
    sceneplay "$FROZEN/drawn.bin" -t 2 --trace -o traced.png
    sceneplay "$FROZEN/drawn.bin" -t 2 -o drawn.png
    assert_pixels traced.png <"$FROZEN/drawn.pixels"
    grep -v traced: "$FROZEN/drawn.pixels" | assert_pixels drawn.png
    assert_equal "$(sceneplay "$FROZEN/drawn.bin" -t 3 --pick 0,0,160,160)" '' # the other camera
}

@test "the reader takes every shape that we write, still and moving, and finds the leaves that we do" {
    compile <<'END'
(G all (params (k 1))
    (I (Rect (size k 2) (round 0.3))) (I (Circle (inner {k / 9}) (arc 0 {90k}) (extrude 1)))
    (I (Polygon (p 0 0) (p k 0) (p 0 1) (extrude k))) (I (Text "{k:1}" (facing)))
    (I (Line (p 0 0) (p k 1) (p 3 0) (arrow))) (I (Line (p 0 0 0) (p k 1 1) (p 3 0 0)))
    (I (Box (size k 1 1))) (I (Cylinder (radius k 0.5))) (I (Torus (radius 2 {k / 9})))
    (I (Patch (u 0 1 16) (v 0 1 16) (p u v {u v k}) (color u v {k / 9}))))
(G top (I still all) (I moving all (with (k {1 + t / 99}))))
(Render top)
END
    our_leaves scene.bin 7 >ours
    assert_equal "$(wc -l <ours)" 20
    read_v2 scene.bin 7 | assert_leaves ours 1e-12
}

@test "still shapes add only approximations, so they are version 1, and that version's reader opens them" {
    compile <<<'(G top (I (Circle (radius 3))) (I (Cylinder)) (I (Rect (round 0.5))) (I (Box))) (Render top)'
    assert_equal "$(sceneplay scene.bin --info --json | jq -c '[.version, .sections[-1].name]')" '[1,"approximations"]'
    assert_equal "$(python3 "$ROOT/tests/format/v1/reader.py" scene.bin 0 | cut -d' ' -f1,2 | xargs)" \
        'top/circle mesh top/cylinder mesh top/rect mesh top/box mesh'
}

@test "what version 1 has means the same in version 2" {
    our_leaves "$FROZEN/gathered.bin" 2 >ours
    read_v2 "$FROZEN/gathered.bin" 2 | assert_leaves ours 1e-8
    assert_near "$(cut -d' ' -f4,6- ours)" "$(cat "$FROZEN"/../v1/{flat,solid,elements}.leaves | cut -d' ' -f3-)" 1e-8
}

@test "between them the frozen files have every section and every opcode" {
    printf '%s\n' "$FROZEN"/*.bin | xargs -d '\n' -n1 python3 "$FROZEN/reader.py" >all
    assert_equal "$(awk '$1 !~ /:/ && $2 > 0 { print $1 }' all | sort -u)" "$(awk '$1 !~ /:/ { print $1 }' all | sort -u)"
    assert_equal "$(sed -n 's/^opcodes://p' all | xargs -n1 | sort -nu)" "$(seq 0 51)"
}

@test "the frozen settings still mean the same" {
    assert_contains "$(read_v2 "$FROZEN/authored.bin")" 'set: 7 -3 59 80 40 2 0.0 0.5 1.0 8.0'
    assert_equal "$(sceneplay "$FROZEN/authored.bin" --info --json |
        jq -c '[.version, .frames, .width, .height, .background, .extent, .boxes, .samples]')" \
        '[2,[-3,59],80,40,[0,0.5,1],8,true,2]'
}

@test "--dump shows what version 2 adds" {
    local part
    run -0 scenec --dump "$FROZEN/authored.bin"
    for part in 'format version 2' '(frames -3 59) (size 80 40) (background 0 0.5 1) (extent 8) (boxes 1) (samples 2)' \
        'f1 parts/kit.scd' 'kit.arm, line 4 of parts/kit.scd' '(opacity {e' 'load k' ' = e' 'spline 3' noise3; do
        assert_contains "$output" "$part"
    done
    run -0 scenec --dump "$FROZEN/shaped.bin"
    for part in '(compound) (facing)' '(mesh g2) (part)' '(offset 0.25)' '(summed normals)' '(alphas)' \
        'v24 (position 1 1 {e' '(approximation g5, error 0.0005' '(reflectance {e' '(blended)'; do
        assert_contains "$output" "$part"
    done
}

@test "rand and noise give the page's values to the last bit, folded, played and in the reader" {
    local call value count=0
    while IFS='|' read -r _ call value _; do
        call=${call//\`/}
        echo "(I c$count s (color {$call} {${call/(/(t + }} 0))" >>instances
        echo "$value $value" >>expected
        count=$((count + 1))
    done < <(grep -E '^\| .(rand|noise)\(' "$ROOT/docs/format.md")
    assert_equal $count 13
    compile -w <<<"(Sphere s) (G top $(<instances)) (Render top)"
    assert_near "$(our_leaves scene.bin 0 | cut -d' ' -f6,7)" "$(<expected)" 0
    assert_near "$(read_v2 scene.bin 0 | cut -d' ' -f6,7)" "$(<expected)" 0
}

@test "we and the reader agree on curves, rand and noise at many places" {
    compile <<'END'
(Sphere s)
(Let x {37 noise(t) + t / 3})
(G top (For k -100 100
    (I p s (color {rand(k, x, t)} {noise(k / 7 + x, k)} {noise(x, k / 3, -k x)})
        (T {keys(k + t, -50, x, 0, 3, 9, -x, 70, 1)} {ease(k + t, -50, x, 0, 3, 9, -x, 70, 1)}
            {spline(k + t, -50, x, 0, 3, 9, -x, 70, 1)}))))
(Render top)
END
    our_leaves scene.bin 4.25 >ours
    read_v2 scene.bin 4.25 | assert_leaves ours 0
}

@test "a scene of several files that uses nothing new is version 1, and that version's reader opens it" {
    echo '(Sphere ball) (G pair (For k 1 2 (I ball (T {k t} 0 0)))) (Render pair)' >part.scd
    compile <<<'(Import part "part.scd") (G top (I part)) (Render top)'
    assert_equal "$(python3 "$ROOT/tests/format/v1/reader.py" scene.bin 3 | cut -d' ' -f1 | xargs)" \
        'top/part/ball[1] top/part/ball[2]'
    assert_equal "$(sceneplay scene.bin --list --json | jq -r .file | xargs)" 'part.scd part.scd'
}
