# Shared by the tests of surfaces and shapes. Pictures are 40x40, and show -20..20, so the centre of
# the pixel X, Y is at x = X - 19.5, y = 19.5 - Y.

load player

# flat INSTANCES [DEFINITIONS]
flat() {
    echo "${2-} (G top $1) (Render top)" | compile -w --view=flat
}

# solid INSTANCES [DEFINITIONS]: the same in 3D, in ambient light of $light, or else of 1.
solid() {
    compile -w <<END
${2-} (Camera eye (perspective 0) (l -20) (r 20) (b -20) (t 20) (n 1) (f 200))
(Light sky (type ambient) (color ${light:-1} ${light:-1} ${light:-1}))
(G top (I eye (T 0 0 100)) (I sky) $1) (Render top)
END
}

# snap [OPTION...]: makes shot.png.
snap() {
    shoot_counting shot.png --size 40x40 "$@"
}

# assert_at X Y 'R G B' [TOLERANCE]
assert_at() {
    assert_pixel shot.png "$1" "$2" "$3" "${4:-1.5}"
}

# measure FX: prints what ImageMagick makes of an expression about shot.png.
measure() {
    convert shot.png -precision 12 -format "%[fx:$1]" info:
}

# write_ply NAME VERTEX... -- FACE...: a vertex is 'X Y Z R G B A', and a face of two is an edge.
write_ply() {
    local name=$1 vertices=() faces=() edges=() item
    shift
    while [[ $# -gt 0 && $1 != -- ]]; do
        vertices+=("$1")
        shift
    done
    for item in "${@:2}"; do
        if [[ $item == *' '*' '* ]]; then faces+=("3 $item"); else edges+=("$item"); fi
    done
    printf '%s\n' ply 'format ascii 1.0' "element vertex ${#vertices[@]}" 'property float '{x,y,z} \
        'property uchar '{red,green,blue,alpha} "element face ${#faces[@]}" \
        'property list uchar int vertex_indices' "element edge ${#edges[@]}" \
        'property int vertex'{1,2} end_header "${vertices[@]}" "${faces[@]}" "${edges[@]}" >"$name.ply"
}
