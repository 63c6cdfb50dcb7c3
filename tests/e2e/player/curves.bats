#!/usr/bin/env bats
# Shapes: their coarser forms, those that deform, and those of many parts.

load stage

# assert_round RADIUS: shot.png, which is square, is a disc round its centre to within a quarter of
# a pixel: so far and no more is any pixel on the wrong side of the rim.
assert_round() {
    assert_near "$(convert shot.png -depth 8 gray:- | python3 -c '
import math, re, sys
data, radius = sys.stdin.buffer.read(), float(sys.argv[1])
side = math.isqrt(len(data))
def beyond(x, y): return math.hypot(x + .5 - side / 2, y + .5 - side / 2) - radius
strays = [0]
for y in range(side):
    runs = [run.span() for run in re.finditer(b"[^\0]+", data[y * side : (y + 1) * side])]
    strays += [beyond(x, y) for start, end in runs for x in (start, end - 1)]
    strays += [-beyond(x, y) for start, end in runs for x in (start - 1, end)]
    strays += [] if runs else [-beyond(side // 2, y)]
print(max(strays))' "$1")" 0 0.26
}

triangles() {
    sed -n 's/^triangles //p' paths.txt
}

@test "a circle is round to a quarter of a pixel at every size, and cheap when small" {
    local pixels
    flat '(I (Circle (radius 19)))'
    for pixels in 8 20 100 400 2160; do
        shoot_counting shot.png --size "${pixels}x$pixels"
        assert_round "$((pixels * 475))e-3"
    done
    flat '(I (Circle (radius 2)))'
    snap
    (($(triangles) <= 10))
    snap --exact
    (($(triangles) > 200))
}

@test "a long, thin cylinder is cheap, and one that comes near the camera is not" {
    solid '(I (Cylinder (radius 1) (height 1)) (S 1 4000 1))'
    snap
    (($(triangles) <= 40))
    echo '(G top (I (Camera (fov 90) (n .001)) (T 0 0 .02)) (I (Cylinder (radius .01) (height 40)) (T 0 20 0) (R -90 1 0 0)))
        (Render top)' | compile
    shoot_counting shot.png --size 400x400
    assert_round 100
}

@test "a shape that deforms follows t, on every path" {
    local view clause
    for view in flat solid; do
        for clause in '' '(opacity .999)' '(S 1 1e12 1)'; do
            "$view" "(I (Polygon (p -10 -10) (p {5t} -10) (p {5t} 10) (p -10 10)) $clause)"
            shoot_counting 'frame%d.png' --size 40x40 --frames 0:3
            assert_equal "$(extent frame1.png | sed 's/x.*//') $(extent frame3.png | sed 's/x.*//')" '15 25'
        done
    done
}

@test "a patch's colours and normals follow t, and it is uploaded once a frame if it shows" {
    compile <<'END'
(Patch sheet (u -1 1 4) (v -1 1 4) (p u v {t u}) (color 1 {t/2} 0))
(Patch unseen (u -1 1 4) (v -1 1 4) (p u v {t v}))
(G top (I (Camera (perspective 0) (l -2) (r 2) (b -2) (t 2)) (T 0 0 9)) (I (Light (type directional) (color 1 1 1)))
    (For k 1 3 (I sheet (T 0 0 -k))) (I unseen (lod 0)))
(Render top)
END
    shoot_counting 'frame%d.png' --size 40x40 --frames 0:2
    assert_pixel frame0.png 20 20 '255 0 0' 1
    assert_pixel frame1.png 20 20 '180.3 90.2 0' 1 # 1/√2
    assert_pixel frame2.png 20 20 '114 114 0' 1    # 1/√5
    assert_paths uploads=3
}

@test "a dot follows the colours of the patches in it" {
    solid '(I crowd (S .1) (T .5 .5 0))' \
        '(G crowd (For k 1 9 (I (Patch (u -1 1 2) (v -1 1 2) (p u v 0) (color {t/5 + 0u} 1 0)))))'
    shoot_counting 'frame%d.png' --size 40x40 --frames 0:2
    assert_pixel frame2.png 20 19 '102 255 0' 1
    assert_paths dots=3
}

@test "a translucent shape that deforms into overlapping itself is still blended once" {
    solid '(I (Patch (u 0 1 2) (v -1 1 2) (p {if(u < 1, 20u, 20 - 20t)} {9v} 0)) (opacity .4))'
    shoot_counting 'frame%d.png' --size 40x40 --frames 0:1
    assert_pixel frame0.png 25 20 '102 102 102' 1
    assert_pixel frame1.png 25 20 '102 102 102' 1
}

# assert_once VIEW SHAPE: at an opacity of 0.4, what is white is nowhere brighter than that, and
# gives 0.4 of its light in all.
assert_once() {
    local samples opaque
    for samples in 1 4; do
        "$1" "(I it $2)"
        shoot shot.png --size 200x200 --samples "$samples"
        opaque=$(measure mean)
        "$1" "(I it $2 (opacity .4))"
        shoot_counting shot.png --size 200x200 --samples "$samples"
        assert_near "$(measure maxima) $(measure "mean / $opaque")" '0.4 0.4' 0.004
        ((samples > 1)) || assert_equal "$(identify -format %k shot.png)" 2
        assert_paths masked=1
    done
}

@test "a translucent line, tube or word is blended once" {
    local view zigzag='(For k 0 20 (p {15 cos(2k + t)} {15 sin(3k)} @)) (width 2) (arrow)'
    for view in flat solid; do
        assert_once "$view" "(Line ${zigzag/@/})"
        assert_once "$view" "(Line $(sed 's/@//; s/ + t//' <<<"$zigzag"))"
        assert_once "$view" '(Text "ẫ̲f̸f" (size 20))'
    done
    assert_once solid "(Line ${zigzag/@/k})"
    assert_once solid '(Text "word" (size 14) (extrude 9)) (R 50 1 2 0)'
}

@test "a translucent tube shows its nearest surface" {
    local tube='(I sun (Light (type directional) (color 1 1 1))) (I it (Line (p -15 0 0) (p 15 0 {-t}) (p 0 15 -9) (p 0 -15 -9) (width 6))'
    light=0 solid "$tube)"
    shoot opaque.png --size 200x200
    convert opaque.png -evaluate multiply 0.4 expected.png
    light=0 solid "$tube (opacity .4))"
    shoot shot.png --size 200x200
    assert_alike shot.png expected.png 2 20
}

@test "copies of a translucent line are each blended, in a few passes if they lie apart" {
    local view line='(Line line (p -1 0) (p 1 {t}) (p 0 .2) (width 1))'
    for view in flat solid; do
        "$view" '(I pair (S 9) (opacity .4))' "$line (G one (I line)) (G pair (I a one) (I b one))"
        snap
        assert_at 20 20 '163.2 163.2 163.2'
        "$view" '(For i -4 4 (For j -4 4 (I line (T {4i} {4j}) (opacity .4))))' "$line"
        shoot_counting shot.png --size 400x400
        assert_paths masked=81 passes=2
    done
}

@test "the parts of a flat line in 3D, which share a plane, shade alike" {
    compile <<'END'
(G top (I (Camera (fov 60)) (T 0 0 30))
    (I (Line (For k 0 40 (p {12 cos(2k + t)} {12 sin(3k)})) (width 3)) (R 60 0 1 0)))
(Render top)
END
    shoot 'frame%d.png' --size 200x200 --frames 0:2
    for frame in frame?.png; do
        assert_near "$(convert "$frame" -fill black -fuzz 1% -opaque 'gray(159)' miff:- | covered -)" 0 0 # 0.25 + 0.75 cos 60°
        (($(covered "$frame") > 2000))
    done
}
