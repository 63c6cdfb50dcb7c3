# Meshes and cubes in 3D. The usual camera is orthographic, with ten pixels to a unit.

load player

# compile_lit DEFINITIONS INSTANCES: white light travels along -z. Small matt meshes are shaded face
# by face unless a light fades, so it also checks that a black one, which does, changes nothing.
compile_lit() {
    compile <<END
(Camera eye (perspective 0) (l -5) (r 5) (b -5) (t 5))
(Light sun (type directional) (color 1 1 1))
(Light dark (type point) (falloff 1))
$1
(G top (I eye eye (T 0 0 20)) (I sun sun) (I dark dark) $2)
(Render top)
END
    assert_shaded_alike --size 100x100
}

# assert_shaded_alike OPTION...: shot.png is lit without the black light, which has FACETS shapes
# shaded face by face, and shaded.png with it, which has none.
assert_shaded_alike() {
    shoot_counting shot.png --hide dark "$@"
    assert_paths "facets=${FACETS:-1}"
    shoot_counting shaded.png "$@"
    assert_paths facets=0
    assert_alike shot.png shaded.png 1 "${EDGE_PIXELS:-0}"
}

# compile_cs4451 EYE TRANSFORMATION: a lit cube, seen from EYE.
compile_cs4451() {
    compile <<END
window root
size 200 200
lookat $1 0 0 0
perspective 60 0.5 100
top
group top
identity
sky lamps turned
ambientlight sky
0.2 0.2 0.2
group lamps
translate 3 5 4
lamp
pointlight lamp
0.8 0.8 0.8
group turned
$2
box
cube box 1 0.5 0.25
END
}

@test "a face is lit by the cosine, from either side, mirrored or not" {
    for transform in '(R 60 0 1 0)' '(R 240 0 1 0)' '(S -1 1 1) (R 60 0 1 0)' '(R 60 1 0 0) (S 1 1 -1)'; do
        compile_lit '(Include square "square.obj")' "(I s square $transform (color 1 0.8 0.4))"
        assert_pixel shot.png 50 50 '127.5 102 51' 1
    done
}

@test "a mirrored camera sees the same light" {
    compile <<'END'
(Include square "square.obj") (Camera eye) (Light sun (type directional) (color 1 1 1))
(Light dark (type point) (falloff 1))
(G top (I eye eye (S -1 1 1) (T 0 0 5)) (I sun sun) (I dark dark) (I s square (R 60 0 1 0)))
(Render top)
END
    assert_shaded_alike --size 100x100
    assert_pixel shot.png 50 50 '127.5 127.5 127.5' 1
}

@test "given normals follow the inverse transpose" {
    printf 'vn 1 0 1\nf 1//1 2//1 3//1 4//1\n' | cat <(grep '^v ' square.obj) - >tilted.obj
    # (1, 0, 1) becomes (1/3, 0, 1), whose cosine is 3/sqrt(10).
    for scale in '3 1 1' '-3 1 1' '3 1 -1'; do
        compile_lit '(Include tilted "tilted.obj")' "(I s tilted (S $scale))"
        assert_pixel shot.png 50 50 '241.9 241.9 241.9' 1
    done
}

@test "normals are blended for each pixel" {
    grep '^v ' square.obj >curved.obj
    printf 'vn -1 0 1\nvn 1 0 1\nf 1//1 2//2 3//2 4//1\n' >>curved.obj
    FACETS=0 compile_lit '(Include curved "curved.obj")' '(I s curved (S 5 5 5))'
    assert_pixel shot.png 50 50 '255 255 255'
    assert_pixel shot.png 87 50 '204 204 204' 1 # at x = 0.75, 1/sqrt(1 + x^2)
}

@test "a zero normal stands for the face's own, at that corner alone" {
    grep '^v ' square.obj >corners.obj
    printf 'vn 0.6 0 0.8\nvn 0 0 0\nvn -0.6 0 -0.8\n' >>corners.obj
    # Halfway across, (0.6, 0, 0.8) and (0, 0, 1) blend to (0.3, 0, 0.9), whichever way they are wound
    # or point. Stretched twice as wide, that is (0.15, 0, 0.9).
    for face in '1//1 2//2 3//2 4//1' '4//1 3//2 2//2 1//1' '1//3 2//2 3//2 4//3'; do
        echo "f $face" | cat corners.obj - >half.obj
        FACETS=0 compile_lit '(Include half "half.obj")' '(I s half (S 4 4 4) (T 0.05 0 0))'
        assert_pixel shot.png 50 50 '241.9 241.9 241.9' 1
        assert_pixel shot.png 89 50 '255 255 255' 1
        FACETS=0 compile_lit '(Include half "half.obj")' '(I s half (S -4 2 2) (T 0.05 0 0))'
        assert_pixel shot.png 50 50 '251.5 251.5 251.5' 1
    done
}

@test "so does a normal that is zero in one form of a morph, or missing from one face" {
    grep '^v ' square.obj >corners.obj
    printf 'vn 0.6 0 0.8\nf 1//1 2//1 3//1\nf 1 3 4\n' | cat corners.obj - >a.obj
    sed 's/^vn .*/vn 0 0 0/' a.obj >b.obj
    FACETS=0 compile_lit '(Include shape "a.obj" (morph "b.obj" {0.5 + t}))' '(I s shape (S 4 4 4))'
    assert_pixel shot.png 70 70 '241.9 241.9 241.9' 1
    assert_pixel shot.png 30 30 '255 255 255'
}

@test "a normal that lies in its face gives way to the face's own, and no slope gives speckle" {
    for slope in 0 1e-7 -1e-4 0.01 0.03 0.05; do
        printf 'vn 1 0 %s\nf 1//1 2//1 3//1 4//1\n' $slope | cat <(grep '^v ' square.obj) - >sideways.obj
        compile_lit '(Include sideways "sideways.obj")' '(I s sideways (S 4 4 4) (R 23) (R -60 0 1 0))'
        [[ $(identify -format %k shaded.png) -le 3 ]] # black, and a shade or its neighbour
        [[ $slope == 0.0[35] ]] || assert_pixel shaded.png 50 50 '127.5 127.5 127.5' 1
    done
    assert_pixel shaded.png 50 50 '209.4 209.4 209.4' 1 # (cos 23° sin 60° + 0.05 cos 60°) / 1.00125
}

@test "a point light's highlight lies within a face" {
    FACETS=0 compile_lit '(Material m (color 1 0 0) (kd 0.5) (ks 0.4) (ksp 2)) (Include square "square.obj" (material m))
        (Light bulb (type point) (color 1 1 1))' '(I s square (S 5 5 1)) (I bulb bulb (T 0.05 -0.05 4))'
    shoot shot.png --size 100x100 --hide sun
    assert_pixel shot.png 50 50 '229.5 102 102' 1
    assert_pixel shot.png 80 50 '167.3 65.3 65.3' 1 # three units off, n.l = r.v = 0.8
}

@test "a face far from the camera, or from the origin, is evenly lit" {
    printf 'v %s\n' '9999999 -1 0' '10000001 -1 0' '10000001 1 0' '9999999 1 0' >far.obj
    echo 'f 1 2 3 4' >>far.obj
    compile_lit '(Include far "far.obj")' '(I s far (T -1e7 0 0) (S 4 4 4) (R 40 0 1 0) (T 0 0 -50000))'
    assert_equal "$(identify -format %k shot.png)" 2
    assert_pixel shot.png 50 50 '195.3 195.3 195.3' 1
}

@test "the nearer shape hides the farther, in whichever order they come" {
    FACETS=2 compile_lit '(Include square "square.obj") (Sphere ball)' \
        '(I a square (T -2 0 2) (color 1 0 0)) (I b square (S 5 5 1) (color 0 1 0))
         (I c ball (T -2 0 0)) (I d ball (T 2 0 -0.8) (color 0 0 1))'
    assert_pixel shot.png 30 50 '255 0 0'
    assert_pixel shot.png 70 50 '0 0 254' 1
    assert_pixel shot.png 77 50 '0 255 0' # the ball stands out only within 0.6 of its axis
}

@test "a morph blends positions and normals" {
    printf 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvn 0 0 1\nf 1//1 2//1 3//1 4//1\n' >a.obj
    printf 'v -3 -1 0\nv 3 -1 0\nv 3 1 0\nv -3 1 0\nvn 1 0 0\nf 1//1 2//1 3//1 4//1\n' >b.obj
    FACETS=0 compile_lit '(Include shape "a.obj" (morph "b.obj" {0.5 + t}))' '(I s shape)'
    assert_equal "$(extent shot.png)" 40x20+30+40
    assert_pixel shot.png 50 50 '180.3 180.3 180.3' 1
}

@test "a projective matrix divides by w, and tilts the light with the face" {
    # Scaled by 2, and with w = 1 + x/4, the sides are at x = -4 and 4/3. The plane z = x stays.
    printf 'v -2 -1 -2\nv 2 -1 2\nv 2 1 2\nv -2 1 -2\nvn -1 0 1\nf 1//1 2//1 3//1 4//1\n' >ramp.obj
    FACETS=0 compile_lit '(Include ramp "ramp.obj")' '(I s ramp (Xform 1 0 0 0  0 1 0 0  0 0 1 0  0.25 0 0 1))'
    assert_equal "$(extent shot.png)" 53x40+10+30
    assert_pixel shot.png 40 50 '180.3 180.3 180.3' 1
}

@test "OBJ lines and points are drawn unlit" {
    printf 'v -2.05 0.05 0\nv 1.95 0.05 0\nv 0.05 3.05 0\nl 1 2\np 3\n' >wire.obj
    FACETS=0 compile_lit '(Include wire "wire.obj")' '(I s wire (color 1 0.4 0))'
    shoot shot.png --size 100x100 --hide sun
    assert_pixel shot.png 50 49 '255 102 0'
    assert_pixel shot.png 50 19 '255 102 0'
    assert_near "$(covered shot.png)" 41 1
}

@test "lod 2 draws a sphere as a wire globe" {
    FACETS=0 compile_lit '(Sphere ball (radius 4))' '(I s ball (lod 2) (color 0 1 1))'
    assert_near "$(extent shot.png | tr x+ '  ')" '80 80 10 10' 1
    assert_equal "$(identify -format %k shot.png)" 2
    assert_pixel shot.png 58 42 '0 0 0'
}

@test "an opaque convex mesh loses its back, unless that may show" {
    local block=$BATS_TEST_DIRNAME/../../../scenes/shapes/block.obj view culled place file
    cp "$block" closed.obj
    { cat "$block" && grep -m 1 '^f' "$block"; } >twice.obj # a face twice is not convex
    for view in '1:(R 40 1 2 3) (T 0 0 -6)' '1:(S -1 1.5 0.5) (R 70 1 1 0) (T 0 0 -6)' \
        '0:(R 40 1 2 3) (T 0 0 -1.8)' '0:(S 9)'; do
        IFS=: read -r culled place <<<"$view"
        for file in closed twice; do
            scenec -w - -o scene.bin <<END
(Scene (size 100 100)) (Material m (color 1 0.5 0.2) (ka 0.4) (ks 0.5))
(G g (I (Camera (fov 50))) (I (Light (type point) (color 1 1 1))) (I (Light (color 1 1 1)))
  (I (Include "$file.obj" (material m)) $place))
(Render g)
END
            shoot_counting "$file.png"
            assert_paths solids=1 "culled=$culled"
            culled=0
        done
        assert_alike closed.png twice.png 1 4
    done
}

@test "a cube looks as a mesh of its six faces does, from any side and from within" {
    write_cube
    local faces
    faces=$(awk '$1 == "f" { print "1 0.5 0.25 4", $2 - 1, $3 - 1, $4 - 1, $5 - 1 }' cube.obj)
    # Only three faces are drawn, unless the near plane cuts it or the eye is inside.
    for view in '1:2 1.5 3/identity' '1:-2 -1 -2/rotate 1 2 3 40' '1:0.2 3 1/scale -1 2 0.5' \
        '1:1 1 2/scale 1 0 1' '0:0.3 0.2 0.8/identity' '0:1 2 3/scale 20 20 20'; do
        IFS=:/ read -r halved eye transformation <<<"$view"
        compile_cs4451 "$eye" "$transformation"
        shoot_counting cube.png
        assert_paths solids=1 "half_cubes=$halved"
        head -n -1 scene.txt >mesh.txt
        printf 'mesh box\n8\n%s\n6\n%s\n' "$(sed -n 's/^v //p' cube.obj)" "$faces" >>mesh.txt
        scenec mesh.txt -o scene.bin
        shoot mesh.png
        assert_alike cube.png mesh.png 1 4
    done
}

@test "polyhedra look the same shaded by the face as by the pixel: open, dented, cut or mirrored" {
    write_cube
    head -n -1 cube.obj >open.obj
    printf 'v 0 0 0\nf 2 4 9\nf 4 8 9\nf 8 6 9\nf 6 2 9\n' | cat open.obj - >dented.obj
    cat square.obj <(echo 'f 4 3 2 1') >doubled.obj
    {
        echo '(Material m (ka 0.7) (kd 0.6)) (Camera eye (l -1) (r 1) (b -1) (t 1))
            (Light sun (type directional) (color 0.9 0.5 0.2)) (Light sky (type ambient) (color 0.2 0.3 0.3))
            (Light far (type point) (color 0.2 0.5 0.9)) (Light dark (type point) (falloff 1))
            (Include s0 "cube.obj" (material m)) (Include s1 "open.obj") (Include s2 "dented.obj")
            (Include s3 "doubled.obj") (Render top)
            (G top (I eye eye) (I sun sun (R 40 1 1 0)) (I sky sky) (I far far (T 900 500 700)) (I dark dark)
              (I room s0 (S 40 40 40) (R 20 0 1 0)) (I cut s0 (S 0.5 0.5 0.5) (R 30 1 1 1) (T 0 0 -1.1))'
        for i in {0..35}; do
            echo "(I i$i s$((i % 4)) (S $((i % 3 - 1)).7 1 0.8) (R $((i * 47)) 1 $((i % 5 - 2)) 1)
                (T $((i % 6 * 3 - 7)) $((3 * (i / 6) - 7)) -10) (color 1 0.9 0.$((i % 10))))"
        done
        echo ')'
    } | compile -w
    # The point light is not even across the room.
    FACETS=37 EDGE_PIXELS=20 assert_shaded_alike --size 200x200
    FACETS=38 EDGE_PIXELS=20 assert_shaded_alike --size 200x200 --hide far
}

@test "CS4451 shading is ambient plus diffuse" {
    compile_cs4451 '0 0 4' identity
    shoot shot.png --size 201x201
    # From (0, 0, 0.5) the lamp lies along (3, 5, 3.5): 0.2 + 0.8 * 0.5147.
    assert_pixel shot.png 100 100 '156 78 39' 1
}

@test "many shapes, in many chunks, each keep their own mesh and colour" {
    printf 'v -1 -1 0\nv 1 -1 0\nv 1 0 0\nv -1 0 0\nf 1 2 3 4\n' >half.obj
    FACETS=2500 compile_lit '(Include square "square.obj") (Include half "half.obj")' "$(awk 'BEGIN {
        for (i = 0; i < 2500; i++)
            printf "(I i%d %s (S .1 .1 1) (T %g %g 0) (color %s))\n", i, i % 2 ? "half" : "square",
                i % 50 / 5 - 4.9, int(i / 50) / 5 - 4.9, i % 2 ? "0 0 1" : "1 0 0"
    }')"
    assert_equal "$(convert shot.png -format %c histogram:info: | awk '{ print $1, $NF }' | xargs)" \
        '2500: black 2500: blue 5000: red'
}

# write_face FILE X,Y...
write_face() {
    printf 'v %s\n' "${@:2}" | tr , ' ' >"$1"
    echo "f $(seq -s ' ' $(($# - 1)))" >>"$1"
}

# Each end of a morph from a.obj to b.obj, filled and outlined, looks like that file alone.
assert_ends_match() {
    local lod end
    for lod in 2 3; do
        for end in 0:a 1:b; do
            compile <<<"(Include s \"${end#*:}.obj\") (G g (I s s (T 0.01 0.02) (lod $lod))) (Render g)"
            shoot alone.png
            compile -Werror <<<"(Include s \"a.obj\" (morph \"b.obj\" ${end%:*}))
                (G g (I s s (T 0.01 0.02) (lod $lod))) (Render g)"
            shoot morph.png
            assert_near "$(differences alone.png morph.png)" 0 6 # a line leaves out one of its ends
        done
    done
}

@test "a morphing face is cut to suit both its forms" {
    write_face a.obj -9,-9 9,-9 9,9 9,9 0,0 -9,9
    write_face b.obj -9,-9 9,-9 15,0 9,9 0,0 -9,9
    assert_ends_match
    write_face a.obj -9,-9 9,-9 9,9 0,0 -9,9 -12,0
    write_face b.obj -9,-9 9,-9 9,9 0,12 -9,9 0,0
    assert_ends_match
    write_face a.obj -9,-9 9,-9 9,9 -9,9
    write_face b.obj -9,-9 -3,3 9,9 -9,9
    assert_ends_match
    # Neither form's own cut suits the other.
    write_face a.obj 5,6 3,17 -9,2 -14,-10 -2,-6 7,-3
    write_face b.obj 9,2 5,7 -5,6 -5,-3 -2,-12 2,-6
    assert_ends_match
}

@test "a face that no cut suits in both forms gets a warning" {
    write_face a.obj 3,3 9,-9 9,9 -9,9
    write_face b.obj -9,-9 -3,3 9,9 -9,9
    run -0 scenec --check - <<<'(Include s "a.obj" (morph "b.obj" 1)) (Render s)'
    assert_contains "$output" '[morph-overlap]'
}
