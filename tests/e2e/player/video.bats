#!/usr/bin/env bats
# --fps, --transparent, and videos as ffprobe and ffmpeg read them.

load player

# probe FILE ENTRY,...
probe() {
    ffprobe -v error -count_frames -show_entries "stream=$2" -of json "$1" |
        jq -r --arg names "$2" '[.streams[0][$names | split(",")[]]] | join(" ")'
}

compile_soft_edges() {
    compile <<'END'
(Scene (size 120 120) (extent 6))
(G g (I (Circle (radius 3)) (T {t - 2} 0) (color 1 0.5 0))
  (I (Rect (size 4 9)) (R 20) (T 2 0) (color 0 0.4 1) (opacity 0.4)))
(Render g)
END
}

# A stand-in for ffmpeg, which runs the commands on standard input.
fake_ffmpeg() {
    mkdir -p fake
    { echo '#!/bin/sh' && cat; } >fake/ffmpeg
    chmod +x fake/ffmpeg
}

@test "--fps numbers picture k for t = 30k/N" {
    compile_slider
    shoot %d.png --size 80x80 --frames 3:5 --fps 60
    assert_equal "$(printf '%s\n' [0-9]*.png | sort -n | xargs)" '6.png 7.png 8.png 9.png 10.png 11.png'
    shoot half.png --size 80x80 -t 5.5
    cmp 11.png half.png
    shoot slow%d.png --size 80x80 --frames 1:10 --fps 12
    assert_equal "$(echo slow*)" 'slow1.png slow2.png slow3.png slow4.png'
    shoot film.gif --size 40x40 --frames 0:29 --fps 25
    assert_equal "$(identify -format '%T\n' film.gif | uniq -c | xargs)" '25 4'
    refused 2 'not both' scene.bin -o film.gif --frames 0:9:2 --fps 60
    refused 2 'no picture falls' scene.bin -o film.gif --frames 1:9 --fps 1
    refused 2 'from 0.001 to 1000' scene.bin -o film.gif --fps 0
    refused 2 'cannot hold more than 100' scene.bin -o film.gif --fps 101
}

@test "a transparent picture over any colour is the picture with that background" {
    for renderer in --no-boxes --trace; do
        for scene in compile_soft_edges compile_balls; do
            $scene
            sceneplay scene.bin "$renderer" --size 120x120 --samples 4 --transparent -o clear.png
            assert_equal "$(convert clear.png -format '%[fx:p{0,0}.a]' info:)" 0
            sceneplay scene.bin "$renderer" --size 120x120 --samples 4 --background 0.2,1,0.6 -o green.png
            convert clear.png -background 'rgb(51,255,153)' -flatten over.png
            # A mirror ball shows the background in its own tint, which one alpha cannot.
            [[ $scene$renderer == compile_balls--trace ]] || assert_alike green.png over.png 2
        done
    done
    compile_soft_edges
    shoot clear.png --transparent
    assert_near "$(convert clear.png -crop 1x1+90+60 -depth 8 rgba:- | od -An -tu1)" '0 102 255 102' 2
}

@test "a transparent GIF is clear where a shape has been" {
    compile_slider
    shoot film.gif --size 80x80 --frames 0:20:20 --transparent
    convert film.gif -coalesce -background blue -alpha remove frame%d.png
    assert_pixel frame0.png 20 40 '255 0 0'
    assert_pixel frame1.png 20 40 '0 0 255'
    assert_pixel frame1.png 60 40 '255 0 0'
    assert_pixel frame1.png 40 40 '0 255 0'
}

@test "a format with no alpha refuses --transparent" {
    compile_slider
    for name in shot.bmp shot.ppm film.mp4 -; do
        refused 2 'cannot be --transparent' scene.bin --transparent -o "$name"
    done
}

@test "a video is yuv420p in BT.709, at its rate, with its colours, and padded to even sides" {
    compile_slider
    for name in film.mp4 film.webm; do
        shoot "$name" --size 81x61 --frames 0:9 --fps 60 --background 0.2,0.4,0.8
        assert_equal "$(probe "$name" width,height,pix_fmt,color_space,color_primaries,color_transfer,r_frame_rate,nb_read_frames)" \
            '82 62 yuv420p bt709 bt709 bt709 60/1 20'
        ffmpeg -v error -y -i "$name" -frames:v 1 -sws_flags accurate_rnd+full_chroma_int frame.png
        assert_pixel frame.png 25 30 '255 0 0' 6
        assert_pixel frame.png 81 61 '51 102 204' 4
    done
    shoot film.mp4 --size 40x40 --frames 0:9:4
    assert_equal "$(probe film.mp4 codec_name,r_frame_rate,nb_read_frames)" 'h264 15/2 3'
    assert_equal "$(grep -aoE 'moov|mdat' film.mp4 | xargs)" 'moov mdat'
}

@test "a transparent WebM has alpha, and no dark fringe" {
    compile_soft_edges
    shoot film.webm --frames 0:1 --transparent
    ffmpeg -v error -c:v libvpx-vp9 -i film.webm -frames:v 1 frame.png
    convert frame.png -background white -flatten over.png
    shoot white.png --background 1,1,1
    assert_pixel over.png 2 2 '255 255 255' 2
    convert white.png -crop 40x120+0+0 +repage white.png
    convert over.png -crop 40x120+0+0 +repage over.png
    assert_alike white.png over.png 24
}

@test "a video's name is only a name" {
    compile_slider
    # shellcheck disable=SC2016 # it must not be expanded
    shoot './-y $(touch run) http:x.mp4' --size 20x20 --frames 0:1
    assert_equal "$(probe ./-y*.mp4 nb_read_frames)" 2
    [[ ! -e run ]]
}

@test "a video needs no standard streams, and ffmpeg may talk while it succeeds" {
    compile_slider
    shoot closed.mp4 --size 20x20 --frames 0:1 <&- >&-
    assert_equal "$(probe closed.mp4 nb_read_frames)" 2
    fake_ffmpeg <<<"echo 'libtinfo.so.6: no version information available' >&2; exec $(command -v ffmpeg) \"\$@\""
    PATH=$PWD/fake:$PATH shoot noisy.mp4 --size 20x20 --frames 0:1
    cmp closed.mp4 noisy.mp4
}

@test "a video on a full disk is a failure" {
    compile_slider
    for name in film.mp4 film.webm; do
        ln -s /dev/full "$name"
        refused 2 'No space left on device' scene.bin -o "$name" --size 20x20 --frames 0:1
    done
}

@test "without ffmpeg, or when it fails, the old file stays and the message says why" {
    compile_slider
    mkdir out
    echo old >out/film.mp4
    run -2 env PATH="$BUILD" sceneplay scene.bin -o out/film.mp4
    assert_contains "$output" 'needs ffmpeg, which is not on the PATH'
    fake_ffmpeg <<<'echo "Unknown encoder" >&2; exit 1'
    PATH=$PWD/fake:$PATH refused 2 'ffmpeg failed: Unknown encoder' scene.bin -o out/film.mp4
    fake_ffmpeg <<<'cat >/dev/null; echo half; exit 3'
    PATH=$PWD/fake:$PATH refused 2 'with status 3' scene.bin -o out/film.mp4 --frames 0:1
    fake_ffmpeg <<<'exit 0'
    PATH=$PWD/fake:$PATH refused 2 'ended early' scene.bin -o out/film.mp4
    assert_equal "$(ls -A out) $(<out/film.mp4)" 'film.mp4 old'
}
