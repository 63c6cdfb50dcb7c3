# Textures, under ambient light alone, so that a pixel is its texel.

load player

# compile_textured SHAPE TRANSFORM: with map.png, in a picture that is two units across.
compile_textured() {
    compile <<END
(Material m (texture "map.png")) (Light sky (type ambient) (color 1 1 1))
(Camera eye (perspective 0) (l -1) (r 1) (b -1) (t 1))
$1
(G top (I eye eye (T 0 0 5)) (I sky sky) (I it shape $2))
(Render top)
END
    shoot shot.png --size 101x101
}

# Red and green above, blue and yellow below.
write_quarters() {
    convert \( xc:red xc:lime +append \) \( xc:blue xc:yellow +append \) -append -scale 64x64 map.png
}

write_panel() {
    grep '^v ' square.obj >panel.obj
    printf 'vt 0 0\nvt %s 0\nvt %s %s\nvt 0 %s\nf 1/1 2/2 3/3 4/4\n' "$1" "$1" "$1" "$1" >>panel.obj
}

assert_quarters() {
    assert_equal "$(for at in "$1 $1" "$2 $1" "$1 $2" "$2 $2"; do
        pixel shot.png "${at% *}" "${at#* }"
    done | xargs)" '255 0 0 0 255 0 0 0 255 255 255 0'
}

@test "a mesh wears its texture upright, and repeats it" {
    write_quarters
    write_panel 1
    compile_textured '(Include shape "panel.obj" (material m))'
    assert_quarters 25 75
    write_panel 2
    compile_textured '(Include shape "panel.obj" (material m))'
    assert_quarters 62 87
}

@test "a mesh with no vt takes the texture's mean colour" {
    write_quarters
    compile_textured '(Include shape "square.obj" (material m))'
    assert_pixel shot.png 25 25 '127.5 127.5 63.75' 1
}

@test "a sphere wears its texture by longitude and latitude, with the middle towards +z" {
    write_quarters
    compile_textured '(Sphere shape (material m))'
    assert_quarters 30 70
    compile_textured '(Sphere shape (material m))' '(R 180 0 1 0)'
    assert_pixel shot.png 30 30 '0 255 0'
    compile_textured '(Sphere shape (material m))' '(S -1 1 1)'
    assert_pixel shot.png 30 30 '0 255 0'
}

@test "a sphere has no seam, at the back or at a pole" {
    # White but for a patch on the far side: the coarsest mipmap, or the other pole, would show grey.
    convert -size 256x128 xc:white -fill black -draw 'rectangle 112,70 144,127' map.png
    for turn in '(R 180 0 1 0) (R 20 1 0 0)' '(R 183 0 1 0) (R 20 1 0 0) (R 30)' '(R 90 1 0 0)'; do
        compile_textured '(Sphere shape (material m) (radius 1.8))' "$turn"
        assert_equal "$(identify -format '%k %[fx:mean]' shot.png)" '1 1'
    done
}

@test "a fine texture is averaged, and does not sparkle" {
    convert -size 1024x1024 pattern:gray50 map.png
    write_panel 1
    for shape in '(Include shape "panel.obj" (material m))' '(Sphere shape (material m) (radius 1.5))'; do
        compile_textured "$shape"
        assert_near "$(identify -format '%[fx:255*minima] %[fx:255*maxima]' shot.png)" '127.5 127.5' 3
    done
}

@test "from far away, a texture of any size is its mean colour" {
    write_panel 5000
    for size in 1x3 3x3 6x2 12x48; do
        convert xc:red xc:lime xc:blue -append -sample "$size!" map.png
        compile_textured '(Include shape "panel.obj" (material m))'
        assert_pixel shot.png 50 50 "$(convert map.png -format '%[fx:255*mean.r] %[fx:255*mean.g] %[fx:255*mean.b]' info:)" 1
    done
}
