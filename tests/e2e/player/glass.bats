#!/usr/bin/env bats
# Without tracing, each surface with kt adds kt times what lies behind it.

load stage

# It adds 0.2 of red, and passes 0.6 of a green wall.
GLASS='(Material glass (color 1 0 0) (ka .2) (kt .6))'
WALL='(I wall (Rect (size 40 40)) (T 0 0 -50) (color 0 1 0))'

@test "a pane adds its own shade to kt times what is behind it" {
    solid "(I pane (Rect (size 9 9) (material glass))) $WALL" "$GLASS"
    snap
    assert_at 20 20 '51 153 0'
    solid "(I pane (Rect (size 9 9) (material glass)) (opacity .5)) $WALL" "$GLASS"
    snap
    assert_at 20 20 '25.5 204 0'
}

@test "a solid has two such surfaces" {
    local shape samples
    for shape in 'Sphere (radius 9)' 'Box (size 9 9 9)' 'Torus (radius 7 4)'; do
        for samples in 1 4; do
            solid "(I it ($shape (material glass)) (R 90 1 0 0) (T 3 3 0) (S 2)) $WALL" "$GLASS"
            snap --samples "$samples"
            assert_at 18 21 '81.6 91.8 0' # 0.2 + 0.6 × 0.2, and 0.6²
        done
    done
    assert_paths sorted=1
    solid "(I it (Sphere (radius 9) (material glass)) (opacity .5)) $WALL" "$GLASS"
    snap
    assert_at 20 20 '40.8 173.4 0'
}

@test "what is inside glass comes between its sides, and from inside there is one side" {
    solid "(I bubble (Sphere (radius 2) (material blue))) (I ball (Sphere (radius 9) (material glass))) $WALL" \
        "$GLASS (Material blue (color 0 0 1) (ka .5) (kt .5))"
    snap
    assert_at 20 20 '58.7 23 114.8'
    solid "(I ball (Sphere (radius 30) (material glass)) (T 0 0 100)) $WALL" "$GLASS"
    snap
    assert_at 20 20 '51 153 0'
}

@test "a glass wall that is a vast sphere lies behind the glass in the room" {
    compile <<END
$GLASS (Material wall (color 0 1 0) (ka .8) (kt .1))
(G top (I (Camera (fov 90))) (I (Light (color 1 1 1)))
    (I ball (Sphere (radius 2) (material glass)) (T 5 0 -10))
    (I wall (Sphere (radius 100000) (material wall)) (T 100009 0 0)))
(Render top)
END
    snap
    assert_at 30 20 '81.6 80.8 0' # 0.6² × (0.8 + 0.1 × 0.8)
}

@test "a flat scene has no glass" {
    flat "$WALL (I pane (Rect (size 9 9) (material glass)))" "$GLASS"
    snap
    assert_at 20 20 '255 0 0'
}
