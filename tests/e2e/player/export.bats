# Stills, sequences and streams. ImageMagick is the decoder.

load player

# raw IMAGE...: their pixels, three bytes each.
raw() {
    convert "$@" -alpha off -depth 8 rgb:-
}

unfinished() {
    find . -name '.scene-*'
}

@test "PNG, BMP and PPM decode to the pixels on stdout, whatever the width" {
    compile_balls
    for size in 1x1 61x47 62x3 63x40 64x64; do
        shoot - --size $size --frames 3:3 --background 0.2,0.4,0.6 >frame.ppm
        assert_equal "$(head -n 3 frame.ppm | xargs)" "P6 ${size/x/ } 255"
        tail -n +4 frame.ppm >rendered.rgb
        for name in shot.png shot.bmp shot.ppm 'Upper case.PNG'; do
            shoot "$name" --size $size -t 3 --background 0.2,0.4,0.6
            raw "$name" | cmp - rendered.rgb
        done
    done
    assert_equal "$(identify -format '%m ' shot.png shot.bmp shot.ppm)" 'PNG BMP3 PPM '
    assert_pixel shot.bmp 0 0 '51 102 153'
}

@test "a sequence is numbered by frame, and is 0 to 99 by default" {
    compile_slider
    shoot 'f%04d.bmp' --size 40x40
    assert_equal "$(echo f*.bmp)" "$(echo f{0000..0099}.bmp)"
    shoot 'g%d.png' --size 40x40 --frames 8:15:3
    assert_equal "$(echo g*.png)" 'g11.png g14.png g8.png'
    assert_alike g14.png f0014.bmp
    assert_equal "$(extent f0020.bmp)" 16x16+18+12
}

@test "stdout carries the same frames, one after another" {
    compile_slider
    shoot - --size 40x40 >all.ppm
    shoot 'f%02d.ppm' --size 40x40
    cat f??.ppm | cmp - all.ppm
    shoot - --size 40x40 -t 90 >later.ppm
    assert_equal "$(wc -c <later.ppm)" "$(wc -c <all.ppm)"
    cmp -n "$(wc -c <f90.ppm)" f90.ppm later.ppm
}

@test "-t takes fractions, and frames may be negative" {
    compile_slider
    shoot half.png -t -2.4
    assert_equal "$(extent half.png)" 276x240+54+180
    shoot 'f%d.png' --frames -2:-2
    assert_equal "$(extent f-2.png)" 270x240+60+180
}

@test "an export that is split with GNU parallel gives the files of a whole one" {
    compile_balls
    mkdir whole split
    local options=(--size 80x60 --fit=0:20 --orbit '20,10' --samples 4 --jiggle moving@2)
    sceneplay scene.bin "${options[@]}" --frames 0:11 -o whole/%03d.png
    HOME=$PWD parallel --will-cite sceneplay scene.bin "${options[@]}" --frames {}:11:3 \
        -o split/%03d.png ::: 0 1 2
    diff -r whole split
    sceneplay scene.bin "${options[@]}" -t 7 -o single.png
    cmp single.png whole/007.png
    [[ $(differences whole/000.png whole/011.png) -gt 100 ]]
}

@test "the name is never a printf format" {
    compile_slider
    for name in %s%n.png %d-%d.png %.3d.png %x.png 100%.png %99999999999d.png; do
        refused 2 'write any other % as %%' scene.bin -o "$name"
    done
    shoot '100%%s-%3d.png' --frames 7:7
    shoot '50%%.png'
    assert_equal "$(echo ./*.png)" './100%s-  7.png ./50%.png'
}

@test "an output that makes no sense is refused" {
    compile_slider
    refused 2 'must end in .png, .bmp, .ppm, .gif, .mp4' scene.bin -o film.avi
    refused 2 'holds one frame' scene.bin -o shot.png --frames 0:5
    refused 2 'takes no frame number' scene.bin -o film%d.gif
    refused 2 '-t must be whole' scene.bin -o f%d.png -t 0.5
    refused 2 'cannot write absent/shot.png: No such file' scene.bin -o absent/shot.png
    cp scene.bin scene.png
    refused 2 'is the scene itself' scene.png -o ./scene.png
    cmp scene.bin scene.png
}

@test "a device or a pipe is written to, and a link is followed" {
    compile_slider
    shoot /dev/null --frames 0:1
    [[ -c /dev/null ]]
    shoot plain.png
    mkfifo pipe.png
    cat pipe.png >piped.png 3>&- &
    shoot pipe.png
    wait $!
    ln -s real.png link.png
    shoot link.png
    [[ -p pipe.png && -L link.png ]]
    cmp plain.png piped.png
    cmp plain.png real.png
}

@test "a full disk is an error, and leaves the old file as it was" {
    compile_balls
    for name in shot.png shot.bmp shot.ppm film.gif; do
        echo old >"$name"
        (
            ulimit -f 8
            MESA_SHADER_CACHE_DISABLE=true refused 2 "cannot write $name: File too large" \
                scene.bin -o "$name"
        )
        assert_equal "$(<"$name") $(unfinished)" 'old '
        ln -s /dev/full "full-$name"
        refused 2 'No space left on device' scene.bin -o "full-$name"
    done
    run -2 bash -c 'sceneplay scene.bin -o - >/dev/full'
    assert_equal "$output" 'sceneplay: error: cannot write to standard output: No space left on device'
}

# interrupt SIGNAL FILES OUTPUT: starts an endless export, and signals it once FILES exist.
interrupt() {
    env --default-signal sceneplay scene.bin --size 200x200 --frames 0:999999999 -o "$3" 3>&- &
    local child=$! status=0
    until compgen -G "$2" >/dev/null; do
        kill -0 $child
        sleep 0.02
    done
    kill -s "$1" $child
    wait $child || status=$?
    assert_equal "$status $(unfinished)" "$((128 + $(kill -l "$1"))) "
}

@test "Ctrl-C leaves no half-written file" {
    compile_balls
    echo old >film.gif
    interrupt INT '.scene-*' film.gif
    interrupt TERM '.scene-*' film.gif
    assert_equal "$(<film.gif)" old
    interrupt INT f5.bmp f%d.bmp
    assert_equal "$(stat -c %s f*.bmp | sort -u)" $((54 + 3 * 200 * 200))
}

@test "a picture may be as wide as the driver allows, and no wider" {
    compile_slider
    refused 2 'from 1 to 32768' scene.bin --size 32769x1 -o shot.ppm
    sceneplay scene.bin --size 32768x32768 --pick 32767,32767
    local most=32768
    if ! shoot shot.ppm --size ${most}x2 2>error.txt; then
        most=$(sed -n 's/.* allows \([0-9]*\) pixels a side.*/\1/p' error.txt)
        refused 2 "allows $most pixels" scene.bin --size 2x$((most + 1)) -o shot.ppm
    fi
    shoot shot.ppm --size "${most}x40"
    assert_equal "$(head -n 2 shot.ppm | xargs)" "P6 $most 40"
    assert_equal "$(tail -n +4 shot.ppm | od -An -tu1 -j $((3 * (20 * most + most / 2))) -N 3 | xargs)" '0 255 0'
}

@test "--samples blends an edge by how much of the pixel it covers" {
    compile <<<'(Include square "square.obj") (G top (I s square (S 10.5 10))) (Render top)'
    shoot shot.png --size 40x40 --samples 4
    assert_pixel shot.png 30 20 '127.5 127.5 127.5' 1
    assert_pixel shot.png 29 20 '255 255 255'
}

@test "a progress bar shows on a terminal, and only there" {
    compile_slider
    script -qec 'sceneplay scene.bin --size 40x40 -o film.gif' /dev/null >terminal.txt
    assert_contains "$(<terminal.txt)" '[##########          ] 50/100 frames'
    run -0 shoot film.gif --size 40x40
    assert_equal "$output" ''
    run -2 script -qec 'sceneplay scene.bin -o -' /dev/null
    assert_contains "$output" 'standard output is a terminal'
}

@test "LIBGL_ALWAYS_SOFTWARE keeps an export away from EGL's devices, where Mesa would ignore it" {
    compile_slider
    for setting in 0:device 1:surfaceless TRUE:surfaceless; do
        LIBGL_ALWAYS_SOFTWARE=${setting%:*} count_paths scene.bin -o "${setting%:*}.png" >paths.txt
        assert_paths "platform=${setting#*:}"
    done
    assert_alike 0.png 1.png 0 8
}
