#!/usr/bin/env bats
# Included files that are named twice, hold numbers that are not finite, or are no models at all.

load compiler

@test "a file is stored once, by whatever spelling or link" {
    mkdir sub
    ln -s square.obj soft.obj
    ln square.obj hard.obj
    convert -size 2x2 xc:red a.png
    ln -s a.png b.png
    compile -w <<EOF
(Include a "square.obj") (Include b "./square.obj") (Include c "sub/../square.obj")
(Include d "soft.obj") (Include e "hard.obj") (Include f "$PWD/square.obj")
(Material m (texture "a.png")) (Material n (texture "./b.png"))
(Sphere g (material m)) (Sphere h (material n))
(G top (I a a) (I b b) (I c c) (I d d) (I e e) (I f f) (I g g) (I h h)) (Render top)
EOF
    assert_equal "$(section indices u4 | wc -w) $(section texels u4 | wc -w)" '6 4'
}

@test "its faults are reported once, and make hears of every name" {
    echo 'v 1' >bad.obj
    expect '1:too-few-numbers status 1' <<<'(Include a "bad.obj") (Include b "./bad.obj") (Render a)'
    ln -s square.obj soft.obj
    compile -w -MF rule <<<'(Include a "square.obj") (Include b "soft.obj") (Render a)'
    assert_equal "$(head -n 1 rule)" 'scene.bin: scene.txt square.obj soft.obj'
}

@test "a vn or vt that is not finite counts as missing, in any exporter's spelling" {
    for word in nan -nan NaN '-nan(ind)' 'nan(0x8000)' inf -Infinity ∞ 1.#INF -1.#IND00 1.#QNAN0 1.#SNAN -1.#IND00e+000 1e999; do
        printf 'v 0 0\nv 1 0\nv 0 1\nvn 0 0 1\nvn 0 %s 1\nvt %s %s\nf 1//1 2//1 3//1\nf 1/1/2 2/1/1 3/1/1' \
            "$word" "$word" "$word" | expect_obj '5:bad-attribute status 0' -Werror
        said 'the first of 2'
        scenec -w scene.txt -o scene.bin
        assert_equal "$(section vectors f4 | cut -d ' ' -f 19-)" '0 0 1 0 0 1 0 0 1 0 0 0 0 0 0 0 0 0'
        printf 'v 0 0\nv 1 0\nv 0 1 %s\nf 1 2 3' "$word" | expect_obj '3:not-finite status 1'
    done
}

@test "a comment straight after a number is still a comment" {
    printf 'v 0 0\nv 1 0\nv 0 1.#index 3\nf 1 2 3' | expect_obj 'status 0'
}

@test "a file of another kind is told what it seems to be" {
    convert xc:red image.png
    compile <<<'(Sphere s) (Render s)'
    cp scene.txt other.scd
    echo '{"vertices": []}' >model.json
    convert xc:red image.bmp
    gzip <square.obj >packed.stl
    printf '  0\nSECTION\n  2\nHEADER\n' >plan.dxf
    printf '\1\0\0\0\nv\xFF\nf\2\n' >unknown
    { echo 'cube c 1 1 1' && window c; } >other.txt
    while read -r file kind; do
        findings <<<"(Include s \"$file\") (Render s)" >/dev/null
        assert_equal "$(wc -l <findings.json)" 1
        said "\"$file\" seems to be $kind"
    done <<'EOF'
model.json JSON that is not glTF
other.scd an SCD scene
other.txt a CS4451 scene
scene.bin a compiled scene
image.png a PNG image
image.bmp a BMP image
packed.stl a gzip archive
plan.dxf a DXF drawing
unknown binary data of an unknown kind
EOF
    expect '1:empty-mesh status 0' <<<'(Include s "other.scd") (Render s)'
    said '(Import name "file")'
}

@test "an OBJ that starts as another kind does is still read" {
    cat - square.obj <<<'solid part' | compile_obj -Werror
    assert_equal "$(area)" 4
}

@test "a call is skipped with a warning that fails no -Werror build" {
    cat - square.obj <<<'call wheel.obj 1 2' | expect_obj '1:skipped-call status 0' -Werror
}
