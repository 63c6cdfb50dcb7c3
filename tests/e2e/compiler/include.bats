#!/usr/bin/env bats
# STL and PLY, whose tests are in tests/readers, and the keys that an Include of any model takes.

load compiler

@test "STL, as text and as binary" {
    python3 -B "$ROOT/tests/readers/stl_test.py"
}

@test "PLY's elements, types and encodings" {
    python3 -B "$ROOT/tests/readers/ply_test.py" Geometry
}

@test "PLY's colours and textures" {
    python3 -B "$ROOT/tests/readers/ply_test.py" Colors
}

@test "a PLY that is cut short, or lies, gets one error" {
    python3 -B "$ROOT/tests/readers/ply_test.py" Faults
}

# triangle NAME 'X Y Z' 'X Y Z' 'X Y Z': as NAME.obj, as NAME.stl, and in red as NAME.ply.
triangle() {
    printf 'v %s\nv %s\nv %s\nv 99 99 0\nf 1 2 3\n' "${@:2}" >"$1.obj"
    printf 'solid\nfacet outer loop vertex %s vertex %s vertex %s endloop endfacet\nendsolid\n' "${@:2}" >"$1.stl"
    {
        printf '%s\n' ply 'format ascii 1.0' 'element vertex 3' 'property float '{x,y,z} \
            'property uchar '{red,green,blue} 'element face 1' 'property list uchar int vertex_indices' end_header
        printf '%s 255 0 0\n' "${@:2}"
        echo 3 0 1 2
    } >"$1.ply"
}

# box [T]: of each leaf, by the format's independent reader.
box() {
    PYTHONPATH=$ROOT/tests/format python3 -B -m v2.reader scene.bin "${1-0}" boxes |
        awk '{ printf "%s[%g,%g,%g,%g,%g,%g]", NR == 1 ? "" : " ", $2, $3, $4, $5, $6, $7 }'
}

# drawn T: the box of a flat picture, as WxH+X+Y at a pixel to the unit.
drawn() {
    sceneplay scene.bin --no-boxes --size 40x40 -t "$1" -o shot.ppm
    convert shot.ppm -format %@ info:
}

# The colour in the middle of the picture.
middle() {
    sceneplay scene.bin --no-boxes --size 9x9 -o shot.ppm
    convert shot.ppm -depth 8 -format '%[hex:p{4,4}]' info:
}

@test "fit centres the vertices that are used, and scales the longest side" {
    triangle a '10 20 30' '14 20 30' '10 22 31'
    for file in a.obj a.stl a.ply; do
        compile <<<"(Include m \"$file\" (fit 8)) (Render m)"
        assert_equal "$(leaves .kind) $(box)" 'mesh [-4,-2,-1,4,2,1]'
        compile <<<"(Include m \"$file\" (fit {2 + t})) (Render m)"
        assert_equal "$(box 14)" '[-8,-4,-2,8,4,2]'
    done
}

@test "a model is stored once, at whatever sizes it is fitted" {
    triangle a '0 0 0' '4 0 0' '0 2 0'
    for file in a.obj a.ply; do
        compile <<<"(G top (For k 1 3 (I m (Include \"$file\" (fit {2k}))))) (Render top)"
        assert_equal "$(info .meshes) $(box)" '1 [-1,-0.5,0,1,0.5,0] [-2,-1,0,2,1,0] [-3,-1.5,0,3,1.5,0]'
    done
}

@test "any model morphs, and fit takes in both forms" {
    triangle a '0 0 0' '4.2 0 0' '0 4.2 0'
    triangle far '1000 0 0' '1004.2 0 0' '1000 4.2 0'
    triangle b '12 0 0' '16.8 0 0' '12 4.2 0'
    for kind in obj stl ply; do
        compile <<<"(Include m \"a.$kind\" (morph \"far.$kind\" {t/100})) (Render m)"
        assert_equal "$(drawn 0) $(drawn 1)" '4x4+20+16 4x4+30+16'
        compile <<<"(Include m \"a.$kind\" (morph \"b.$kind\" {t}) (fit 33.6)) (Render m)"
        assert_equal "$(drawn 0) $(drawn 1)" '8x8+3+16 9x8+27+16'
    done
    triangle c '0 0 0' '0 0 0' '0 2 0'
    expect '1:morph-mismatch status 1' <<<'(Include m "a.stl" (morph "c.stl" 1)) (Render m)'
    expect '1:morph-mismatch status 1' <<<'(Include m "a.stl" (morph "a.obj" 1)) (Render m)'
}

@test "a size to fit must be above 0, and one point or none is only centred" {
    expect '1:bad-shape status 1' <<<'(Include m "square.obj" (fit 0)) (Render m)'
    expect '1:bad-shape status 1' -O0 <<<'(Include m "square.obj" (fit {1 - 2})) (Render m)'
    expect '1:bad-shape-at status 0' <<<'(Include m "square.obj" (fit {5 - t})) (Render m)'
    said 'at t = 6'
    triangle tiny '0 0 0' '1e-30 0 0' '0 1e-30 0'
    expect '1:not-finite status 1' <<<'(Include m "tiny.stl" (fit 1e300)) (Render m)'
    triangle point '1 2 3' '1 2 3' '1 2 3'
    compile <<<'(Include m "point.stl" (fit 5)) (Render m)'
    assert_equal "$(box)" '[0,0,0,0,0,0]'
    echo 'solid endsolid' | tr ' ' '\n' >empty.stl
    compile -w <<<'(Include m "empty.stl" (fit 5)) (Render m)'
    assert_equal "$(info .triangles)" 0
}

@test "a model's colours beat the inherited one, and a material beats them" {
    triangle a '-9 -9 0' '9 -9 0' '0 9 0'
    while read -r color file keys; do
        compile -w --view flat <<<"(Material blue (color 0 0 1)) (Include m \"$file\" $keys)
            (G top (I m m (color 0 1 0))) (Render top)"
        assert_equal "$file $keys $(middle)" "$file $keys $color"
    done <<'EOF'
00FF00 a.stl
00FF00 a.stl (fit 9)
FF0000 a.ply
FF0000 a.ply (fit 9)
0000FF a.ply (material blue)
0000FF a.ply (material blue) (fit 9)
EOF
    compile <<<'(Material plain (kd 1)) (Include m "a.ply" (material plain)) (Render m)'
    assert_equal "$(section vectors f4 | wc -w)" 9
}

@test "a model that lies in z = 0, or is fitted into it, leaves the scene flat" {
    triangle flat '0 0 0' '1 0 0' '0 1 0'
    triangle raised '0 0 5' '1 0 5' '0 1 5'
    triangle tilted '0 0 0' '1 0 0' '0 1 1'
    for kind in obj stl ply; do
        views=()
        for keys in "\"flat.$kind\"" "\"raised.$kind\"" "\"raised.$kind\" (fit 1)" "\"tilted.$kind\" (fit 1)"; do
            compile <<<"(Include m $keys) (Render m)"
            views+=("$(info .view)")
        done
        assert_equal "${views[*]}" 'flat 3d flat 3d'
    done
}

@test "a texture needs a model's own coordinates" {
    triangle a '0 0 0' '1 0 0' '0 1 0'
    convert xc:red a.png
    expect '1:unmapped-texture status 0' <<<'(Material r (texture "a.png")) (Include m "a.stl" (material r)) (Render m)'
}
