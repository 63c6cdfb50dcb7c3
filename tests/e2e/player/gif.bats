# Animations. ImageMagick is the decoder.

load player

# film OPTION...: exports film.gif, and writes its pixels to shown.rgb and the true ones to true.rgb.
film() {
    shoot film.gif "$@"
    shoot - "$@" | convert ppm:- rgb:- >true.rgb
    convert film.gif -coalesce -alpha off -depth 8 rgb:- >shown.rgb
    assert_equal "$(wc -c <shown.rgb)" "$(wc -c <true.rgb)"
}

# assert_faithful WxH: every frame has a PSNR of at least 40 dB.
assert_faithful() {
    local worst
    worst=$(convert -size "$1" -depth 8 rgb:shown.rgb null: rgb:true.rgb -compose difference \
        -layers composite -evaluate pow 2 -format '%[fx:(mean.r + mean.g + mean.b) / 3]\n' info: | sort -g | tail -n 1)
    [[ -n $worst ]]
    assert_near "$worst" 0 0.0001
}

# assert_partial_frames COUNT: so many frames of film.gif hold only the part that changed.
assert_partial_frames() {
    assert_equal "$(identify -format '%w %h %W %H\n' film.gif | awk '$1 * $2 < $3 * $4' | wc -l)" "$1"
}

# compile_tiles EXPRESSION: 16 by 17 tiles, with as many different colours as the expression says.
compile_tiles() {
    awk -v count="$1" 'BEGIN {
        print "(Include square \"square.obj\") (G top"
        for (i = 0; i < 272; i++)
            printf "(I i%d square (S 1.25 1.25) (T %g %g) (color {mod(%d, %s) %% 16 / 255} {floor(mod(%d, %s) / 16) / 17} {floor(t/2) / 10}))\n",
                i, i % 17 * 2.5 - 20, int(i / 17) * 2.5 - 18.75, i, count, i, count
        print ") (Render top)"
    }' | compile
}

@test "it loops, and its 100 frames run at a true 30 a second" {
    compile_slider
    shoot film.gif --size 40x40
    assert_equal "$(identify -format '%T ' film.gif)" "$(printf '3 4 3 %.0s' {1..33})3 "
    assert_contains "$(identify -verbose 'film.gif[0]')" 'Iterations: 0'
}

@test "a step keeps real time, up to the longest delay" {
    compile_slider
    shoot film.gif --size 40x40 --frames 1:11:2
    assert_equal "$(identify -format '%T ' film.gif)" '7 6 7 7 6 7 '
    shoot film.gif --size 40x40 --frames 0:19660:19660
    assert_equal "$(identify -format '%T ' film.gif)" '65533 65534 '
    refused 2 'more than 19660 frames' scene.bin --frames 0:19661:19661 -o film.gif
}

@test "few colours are exact, in one frame or many, moving or still" {
    compile_slider
    for frames in 4:4 0:40; do
        film --size 41x37 --frames $frames --background 0.1,0.2,0.3 --boxes
        cmp shown.rgb true.rgb
    done
    assert_partial_frames 40
}

@test "frames in which nothing moves are all kept" {
    compile <<<'(Include square "square.obj") (Render square)'
    shoot film.gif --size 40x40 --frames 0:5
    assert_equal "$(identify -format '%T ' film.gif)" '3 4 3 3 4 3 '
}

@test "256 colours are exact, even as they all change" {
    for count in 255 256 '254 + t % 3'; do
        compile_tiles "$count"
        film --size 34x32 --frames 0:7
        cmp shown.rgb true.rgb
    done
}

@test "a frame of few colours is exact after one of too many" {
    compile_tiles '272 - 20 * (t % 2)'
    film --size 34x32 --frames 0:1
    local frame=$((3 * 34 * 32))
    run -1 cmp -n $frame shown.rgb true.rgb
    cmp -i $frame shown.rgb true.rgb
}

@test "the palette follows the colours, and what is still does not flicker" {
    compile_balls
    film --size 120x120 --frames 0:30
    assert_faithful 120x120
    assert_partial_frames 30
    convert film.gif -coalesce -crop 120x62+0+0 +repage -format '%# %k\n' info: | sort -u >upper.txt
    assert_equal "$(wc -l <upper.txt)" 1
    [[ $(cut -d ' ' -f 2 upper.txt) -gt 100 ]]
}

@test "the sample scenes keep a PSNR of 40 dB in every frame" {
    for name in pond.scd robot.scd earth.scd fractal.scd checkerboard.txt blobby-man.txt; do
        scenec "$ROOT/scenes/$name" -o scene.bin
        film --size 200x200 --frames 0:99:9 --samples 4
        assert_faithful 200x200
    done
}

@test "memory does not grow with the number of frames" {
    [[ -z ${SANITIZED:-} ]] || skip 'AddressSanitizer holds freed memory back'
    compile_balls
    shoot warm.png # a shader that is not in the driver's cache takes memory to compile
    for last in 49 649; do
        command time -f %M -o "peak$last" sceneplay scene.bin --size 200x200 --threads 4 --frames "0:$last" -o film.gif
    done
    assert_near "$(<peak649)" "$(<peak49)" 12000 # KB; even at a byte a pixel, 600 frames are twice that
}
