#!/usr/bin/env bats
# What a model's materials make of its colours and alphas, in flat scenes and in 3D.

load stage

PANEL='(Include panel "panel.gltf")'
MAP='"baseColorTexture": {"index": 0}'

# write_panel MATERIAL PBR ATTRIBUTES [SAMPLER]: the members of those glTF objects, for a square two
# units across, with map.png. Accessor 1 holds uvs from 0 to 1, and 2 from -1 to 3. From left to
# right, 3 holds colours from red to blue, and 4 white with alphas from 0 to 1.
write_panel() {
    python3 -c 'import array, sys; array.array("f", map(float, sys.argv[1:])).tofile(sys.stdout.buffer)' \
        -1 -1 0 1 -1 0 -1 1 0 1 1 0 0 1 1 1 0 0 1 0 -1 3 3 3 -1 -1 3 -1 \
        1 0 0 0 0 1 1 0 0 0 0 1 1 1 1 0 1 1 1 1 1 1 1 0 1 1 1 1 >panel.bin
    [[ -e map.png ]] || convert xc:white map.png
    jq -n "{asset: {version: \"2.0\"}, scenes: [{nodes: [0]}], nodes: [{mesh: 0}],
        meshes: [{primitives: [{mode: 5, material: 0, attributes: {POSITION: 0, $3}}]}],
        materials: [{pbrMetallicRoughness: {metallicFactor: 0, $2}, $1}], samplers: [{${4-}}],
        textures: [{source: 0, sampler: 0}], images: [{uri: \"map.png\"}],
        buffers: [{uri: \"panel.bin\", byteLength: 224}], bufferViews: [{buffer: 0, byteLength: 224}],
        accessors: [[0, 3], [48, 2], [80, 2], [112, 3], [160, 4]] | map({bufferView: 0, count: 4,
            componentType: 5126, byteOffset: .[0], type: \"VEC\(.[1])\"})}" >panel.gltf
}

# write_map COLOR...: map.png is one row of these texels.
write_map() {
    convert "${@/#/xc:}" +append png32:map.png
}

@test "a tinted material multiplies its colour, the vertices' and the texture's" {
    local view
    write_map 'rgb(255,255,102)'
    write_panel '' "$MAP, baseColorFactor: [0.2159, 1, 1, 1]" 'TEXCOORD_0: 1, COLOR_0: 3' # 128 in sRGB
    for view in flat solid; do
        "$view" '(I panel (S 20))' "$PANEL"
        snap
        assert_at 9 20 '97.6 0 24.2' # 9.5/40 of the way
        "$view" '(I panel (S 19.5) (lod 2))' "$PANEL"
        snap
        assert_at 0 20 '128 0 0'
    done
}

@test "colours run across triangles, however those are drawn" {
    local view
    write_ply ramp '-1 -1 0 255 0 0 255' '1 -1 0 0 0 255 255' '1 1 0 0 0 255 255' '-1 1 0 255 0 0 255' \
        -- '0 1 2' '0 2 3'
    for view in flat solid; do
        "$view" '(I ramp (S 20))' '(Include ramp "ramp.ply")'
        snap
        assert_at 9 20 '194.4 0 60.6'
        assert_at 30 5 '60.6 0 194.4'
        assert_paths facets=0
        "$view" '(I ramp (S 20 1e12 1))' '(Include ramp "ramp.ply")'
        snap
        assert_at 9 20 '194.4 0 60.6'
    done
    assert_paths magnified=1
    flat '(For k 1 99 (I ramp (S 2)))' '(Include ramp "ramp.ply")'
    snap
    assert_at 18 20 '223.1 0 31.9'
}

@test "lines and points have their vertices' colours" {
    local view
    write_ply wire '-60 .5 0 255 0 0 255' '60 .5 0 0 0 255 255' -- '0 1'
    write_ply cloud '-4.5 4.5 0 255 0 0 255' '4.5 4.5 0 0 255 0 102'
    for view in flat solid; do
        light=0 "$view" '(I wire) (I cloud)' '(Include wire "wire.ply") (Include cloud "cloud.ply")'
        snap
        assert_at 0 19 '168.9 0 86.1' # 40.5/120 of the way
        assert_at 15 15 '255 0 0'
        assert_at 24 15 '0 102 0'
    done
}

@test "the points of a large cloud are placed by the CPU, in the same pixels and at their depths" {
    local view points
    mapfile -t points < <(awk 'BEGIN { for (i = 0; i < 20; i++) print i - 9.7, i % 7 - 3.3, i % 3 - 1, 12 * i, 99, 0, 255 }')
    write_ply few "${points[@]}"
    write_ply many "${points[@]}" "${points[@]}" "${points[@]}"
    for view in flat solid perspective; do
        for cloud in few many; do
            set -- '(I a (Rect (size 40 2)) (T 0 0 .5)) (I cloud) (I b (Rect (size 4 40)) (T 0 0 -.5))' \
                "(Include cloud \"$cloud.ply\")"
            if [[ $view == perspective ]]; then
                echo "$2 (G top (I (Camera (fov 45)) (T 0 0 48)) $1) (Render top)" | compile -w
            else
                "$view" "$@"
            fi
            shoot_counting "$cloud.png" --size 40x40
            [[ $cloud == many ]] || assert_paths layer_points=0
        done
        [[ $view == flat ]] || assert_paths layer_points=60
        assert_alike few.png many.png
    done
}

@test "an unlit material ignores the lights, as a dot too" {
    write_panel 'extensions: {KHR_materials_unlit: {}}' '' 'COLOR_0: 3'
    light=.2 solid '(I panel (S 10)) (I crowd (S .1) (T 15.5 15.5 0))' "$PANEL (G crowd (For k 1 9 (I panel)))"
    snap
    assert_at 10 20 '248.6 0 6.4'
    assert_at 35 4 '127.5 0 127.5'
    assert_paths dots=1
}

@test "a texture repeats, is clamped or is mirrored, in squares or smoothly" {
    local scale
    write_map black white
    # A pixel is a tenth of the texture, which starts at pixel 10.
    for scale in 20 1e12; do
        for wrap in 10497:0:255 33071:255:0 33648:255:0; do
            IFS=: read -r mode after before <<<"$wrap"
            write_panel '' "$MAP" 'TEXCOORD_0: 2' "wrapS: $mode, magFilter: 9728"
            flat "(I panel (S 20 $scale 1))" "$PANEL"
            snap
            assert_at 14 20 '0 0 0' 0
            assert_at 15 20 '255 255 255' 0
            assert_at 22 20 "$after $after $after" 0
            assert_at 7 20 "$before $before $before" 0
            assert_equal "$(pixel shot.png 27 20)" "$([[ $mode == 33648 ]] && echo 0 0 0 || echo 255 255 255)"
        done
    done
    assert_paths magnified=1
    write_panel '' "$MAP" 'TEXCOORD_0: 2' 'wrapS: 33071'
    flat '(I panel (S 20))' "$PANEL"
    snap
    assert_at 14 20 '102 102 102' 2
}

@test "the alphas of a blended material, its texture and its vertices multiply" {
    local view
    write_map 'rgba(255,0,0,0.6)'
    write_panel 'alphaMode: "BLEND"' "$MAP, baseColorFactor: [1, 1, 1, 0.8]" 'TEXCOORD_0: 1, COLOR_0: 4'
    for view in flat solid; do
        "$view" '(I panel (S 20))' "$PANEL"
        snap --background 0,0,1
        assert_at 29 20 '90.3 0 164.7' # 0.6 × 0.8 × 29.5/40
        "$view" '(I panel (S 20) (opacity .5))' "$PANEL"
        snap --background 0,0,1
        assert_at 29 20 '45.1 0 209.9'
    done
    write_panel '' "$MAP" 'TEXCOORD_0: 1, COLOR_0: 4'
    solid '(I panel (S 20))' "$PANEL"
    snap
    assert_at 0 20 '255 0 0'
}

@test "an image keeps its place in a flat scene's order, and if it is opaque it is not blended" {
    write_map 'rgba(255,0,0,0.4)'
    set -- '(I a (Rect (size 10 40)) (color 0 1 0)) (I (Image "map.png" (size 30))) (I b (Rect (size 40 4)) (color 0 0 1))'
    flat "$1"
    snap
    assert_at 20 10 '102 153 0'
    assert_at 20 20 '0 0 255'
    write_map red
    flat "$1"
    snap
    assert_at 20 10 '255 0 0'
    assert_at 20 20 '0 0 255'
    assert_paths passes=0
}

@test "no colour comes from transparent texels, magnified or minified" {
    local mode size
    convert -size 64x64 'xc:rgba(0,255,0,0)' +antialias -fill red -draw 'circle 31,31 31,9' png32:map.png
    for mode in BLEND MASK; do
        write_panel "alphaMode: \"$mode\"" "$MAP" 'TEXCOORD_0: 1'
        for size in 4 200; do
            solid "(I panel (T .7 0 0) (S $size))" "$PANEL"
            snap --samples 4 --background 1,0,0
            assert_near "$(measure minima.r) $(measure maxima.g)" '1 0' 0.005
            snap --samples 4
            assert_near "$(measure maxima.r) $(measure minima.r)" '1 0' 0.005
        done
    done
}

@test "a cut-out ends where its alpha meets the cutoff, smoothly if antialiased" {
    local view
    write_map 'rgba(255,255,255,0)' white
    for view in flat solid; do
        write_panel 'alphaMode: "MASK", alphaCutoff: 0.3125' '' 'COLOR_0: 4' # 12.5 pixels along
        "$view" '(I panel (S 20))' "$PANEL"
        snap --samples 4
        assert_at 11 20 '0 0 0'
        assert_at 12 20 '127.5 127.5 127.5'
        assert_at 13 20 '255 255 255'
        # Between the texels' centres, at 10 and 30, 0.8 × alpha reaches 0.6 at 25.
        write_panel 'alphaMode: "MASK", alphaCutoff: 0.6' "$MAP, baseColorFactor: [1, 1, 1, 0.8]" \
            'TEXCOORD_0: 1' 'wrapS: 33071'
        "$view" '(I panel (S 20))' "$PANEL"
        snap
        assert_equal "$(extent shot.png) $(identify -format %k shot.png)" '15x40+25+0 2'
        assert_paths passes=0
    done
}

@test "a cut-out hides by its depth, and so does what is opaque in a blended surface" {
    local mode
    write_map 'rgba(0,0,0,0)' white white 'rgba(0,0,0,0)'
    for mode in MASK BLEND; do
        write_panel "alphaMode: \"$mode\"" "$MAP" 'TEXCOORD_0: 1' 'magFilter: 9728'
        solid '(I panel (S 20)) (I (Rect (size 80 40)) (R 45 0 1 0) (color 1 0 0) (opacity .4))' "$PANEL"
        snap
        assert_at 15 20 '255 153 153'
        assert_at 25 20 '255 255 255'
        assert_at 35 20 '102 0 0'
    done
}

@test "a cut-out that is too fine to see covers as much as it would close up" {
    local samples
    # One column in four is kept. The others are just under the cutoff, and the mean is above it.
    convert xc:white 'xc:rgba(0,255,0,0.45)' -duplicate 2 -background none +append -duplicate 255 +append \
        -sample '1024x1024!' png32:map.png
    write_panel 'alphaMode: "MASK"' "$MAP" 'TEXCOORD_0: 1'
    solid '(I panel (S 20))' "$PANEL"
    for samples in 1 4; do
        snap --samples "$samples"
        assert_near "$(measure mean.r) $(measure mean.g)" '0.25 0.25' 0.02
    done
}

@test "a mesh's blended faces lie over one another from the farthest, and fade as one" {
    local samples
    write_ply stack {'-9 -9','9 -9','0 9'}' 1 255 0 0 102' {'-9 -9','9 -9','0 9'}' -1 0 0 255 204' -- '0 1 2' '3 4 5'
    for samples in 1 4; do
        solid '(I stack)' '(Include stack "stack.ply")'
        snap --samples "$samples"
        assert_at 20 20 '102 0 122.4'
        solid '(I stack (R 180 0 1 0))' '(Include stack "stack.ply")'
        snap --samples "$samples"
        assert_at 20 20 '20.4 0 204'
        assert_paths sorted=1
        solid '(I stack (opacity .4))' '(Include stack "stack.ply")'
        snap --samples "$samples" --background 0,1,0
        assert_at 20 20 '40.8 165.2 49'
        assert_near "$(measure 'p{0,0}.g') $(measure minima.g)" '1 0.648' 0.01
        assert_paths crossfaded=1
    done
}

@test "a model's panes show its opaque parts behind them, and it fades as one" {
    local samples car='(Include car "car.obj" (materials))'
    printf '%s\n' 'newmtl near' 'Kd 1 0 0' 'd .4' 'newmtl body' 'Kd 0 1 0' 'newmtl far' 'Kd 0 0 1' 'd .8' >car.mtl
    printf '%s\n' 'mtllib car.mtl' 'v '{'-9 -9','9 -9','9 9','-9 9'}' 2' 'v '{'0 -9','9 -9','9 9','0 9'}' 0' \
        'v '{'-9 -9','9 -9','9 9','-9 9'}' -2' 'usemtl near' 'f 1 2 3 4' 'usemtl body' 'f 5 6 7 8' \
        'usemtl far' 'f 9 10 11 12' >car.obj
    for samples in 1 4; do
        solid '(I car)' "$car"
        snap --samples "$samples"
        assert_at 15 20 '102 0 122.4'
        assert_at 25 20 '102 153 0'
        solid '(I car (opacity .6)) (I post (Rect (size 40 2)) (T 0 5 1)) (I other car (T 0 -22 0) (opacity .2))' "$car"
        snap --samples "$samples"
        assert_at 15 20 '61.2 0 73.4'
        assert_at 25 20 '61.2 91.8 0'
        assert_at 25 15 '255 193.8 193.8'
        assert_at 25 38 '20.4 30.6 0'
        assert_paths crossfaded=2
    done
    flat '(I car (opacity .6))' "$car"
    snap
    assert_at 25 20 '0 30.6 122.4'
}

@test "a dot is as opaque as its blended surfaces, and has the colour of what shows" {
    convert -size 1x1 'xc:rgba(255,0,0,0.8)' 'xc:rgba(0,255,0,0)' +append png32:map.png
    write_panel 'alphaMode: "BLEND"' "$MAP" 'TEXCOORD_0: 1'
    flat '(I row (S .03) (T .5 .5))' "$PANEL (G row (For k -4 4 (I panel (T {2k} 0))))"
    snap
    assert_at 20 19 '102 0 0' 2
    assert_paths dots=1
}
