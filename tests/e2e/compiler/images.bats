#!/usr/bin/env bats
# The image decoders, against ImageMagick's and ffmpeg's.

load compiler

SCENE='(Material m (texture "image")) (Sphere s (material m)) (Render s)'

# assert_decodes TOLERANCE [OPTION...]: ./image gives the texels that ImageMagick does. Its 16-bit
# values are rounded here, since it would truncate them.
assert_decodes() {
    compile -Werror <<<"$SCENE"
    assert_near "$(section texels u1)" "$(convert image "${@:2}" -depth 16 -endian LSB rgba:- |
        od -An -v -tu2 | awk '{ for (i = 1; i <= NF; i++) printf "%d ", $i / 257 + 0.5 }')" "$1"
}

# Some releases of ImageMagick refuse an RLE image that ends early.
assert_decodes_as_ffmpeg() {
    assert_near "$(section texels u1)" "$(ffmpeg -v error -i image -f rawvideo -pix_fmt rgba - | od -An -v -tu1)" 0
}

# write_png TYPE DEPTH INTERLACED [OPTION...]: noise of that colour type, as ./image.
write_png() {
    local top=$(((1 << $2) - 1))
    local -a shape=() interlace=(None PNG)
    case $1 in
    0) shape=(-alpha off -fx "round(u.r * $top) / $top" -colorspace gray) ;;
    2) shape=(-alpha off) ;;
    3) shape=(-alpha off -colors $((top < 99 ? top + 1 : 99))) ;;
    4) shape=(-fx u.r +channel -colorspace gray) ;;
    esac
    convert -size 13x11 -seed 1 xc:gray -alpha set -channel RGBA -fx 'rand()' -channel RGB "${shape[@]}" \
        -depth $(($1 == 3 ? 8 : $2)) -interlace "${interlace[$3]}" -define "png:color-type=$1" \
        -define "png:bit-depth=$2" -define png:exclude-chunks=bKGD,gAMA,cHRM "${@:4}" PNG:image
    assert_equal "$(od -An -tu1 -j24 -N5 image | xargs)" "$2 $1 0 0 $3"
}

# bytes SIZE NUMBER...: prints each number, little-endian.
bytes() {
    local number i escapes=''
    for number in "${@:2}"; do
        for ((i = 0; i < $1; i++)); do
            printf -v escapes '%s\\x%02x' "$escapes" $((number >> 8 * i & 255))
        done
    done
    printf '%b' "$escapes"
}

# write_rle BITS WIDTH HEIGHT BYTE...: ./image, with five colours. Colour i has a red of 10 + i.
write_rle() {
    {
        printf BM
        bytes 4 $((74 + $# - 3)) 0 74 40 "$2" "$3" $((1 | $1 << 16)) $(($1 == 8 ? 1 : 2)) $(($# - 3)) 0 0 5 0
        bytes 4 0x0A1122 0x0B3344 0x0C5566 0x0D7788 0x0E99AA
        bytes 1 "${@:4}"
    } >image
}

# The palette index of each texel of such an image, as a word for each row.
indices() {
    compile -Werror <<<"$SCENE"
    section texels u1 | awk '{ for (i = 1; i <= NF; i += 4) printf "%d", $i - 10 }' |
        fold -w "$(section textures u4 | cut -d' ' -f1)" | xargs
}

refused() {
    expect "1:$1 status 1" <<<"$SCENE"
    said "$2"
}

@test "PNG of every colour type and depth, interlaced or not" {
    for form in 0:{1,2,4,8,16} 2:{8,16} 3:{1,2,4,8} 4:{8,16} 6:{8,16}; do
        for interlaced in 0 1; do
            write_png "${form%:*}" "${form#*:}" "$interlaced"
            assert_decodes 0
        done
    done
}

@test "a PNG's transparent colour becomes alpha" {
    for kind in PNG8 PNG24 PNG48; do
        convert xc:red xc:blue +append -transparent blue -interlace PNG "$kind:image"
        grep -q tRNS image
        assert_decodes 0
    done
}

@test "a PNG that states its gamma is converted to sRGB" {
    for depth in 8 16; do
        convert xc:'#404040' xc:'#C0C0C0' +append -set gamma 1 -define "png:bit-depth=$depth" \
            -define png:color-type=2 -define png:include-chunks=none,gAMA PNG:image
        compile -Werror <<<"$SCENE"
        # 255 (v / 255)^(1 / 2.2)
        assert_near "$(section texels u1)" '136 136 136 255 224 224 224 255' 1
    done
}

@test "a PNG cut anywhere in its picture is an error, but it may lack its closing chunk" {
    write_png 6 16 1 -define png:exclude-chunks=all
    mv image whole
    local end=$(($(stat -c %s whole) - 12))
    for size in 4 8 20 33 41 $(seq 50 200 "$end") $((end - 1)); do
        head -c "$size" whole >image
        refused bad-image 'it is cut short'
    done
    head -c "$end" whole >image
    compile -Werror <<<"$SCENE"
}

@test "a PNG that is too wide even for libpng is told our limit" {
    printf 'IHDR\x7F\xFF\xFF\xFF\0\0\0\1\x08\0\0\0\0' >chunk
    local -a crc
    read -ra crc < <(gzip <chunk | tail -c 8 | od -An -tu1 -N4)
    {
        printf '\x89PNG\r\n\x1A\n\0\0\0\x0D' && cat chunk
        bytes 1 "${crc[3]}" "${crc[2]}" "${crc[1]}" "${crc[0]}" && printf '\0\0\0\1IDAT'
    } >image
    refused limit '2147483647 by 1 pixels; a side may have from 1 to the limit of 16384'
}

@test "BMP as ImageMagick compresses it, whatever the width and the header" {
    for kind in BMP BMP3; do
        for width in 29 30 31 32; do
            convert -size "${width}x9" -seed 1 plasma: -colors 40 -type palette -compress RLE "$kind:image"
            assert_equal "$(od -An -tu4 -j30 -N4 image | xargs)" 1
            assert_decodes 0
        done
    done
}

@test "RLE8 and RLE4: runs, literal pixels with their padding, deltas and early ends" {
    write_rle 8 8 4 2 1 0 3 2 3 4 0 3 1 0 0 1 4 0 2 2 1 2 3 0 0 1 2 0 1
    assert_equal "$(indices)" '20000000 00033000 40000000 11234111'
    assert_decodes_as_ffmpeg
    write_rle 4 8 4 3 0x12 0 5 0x34 0x12 0x30 0 0 0 1 0x40 0 2 2 1 0 3 0x12 0x30 0 0 2 0x24 0 1
    assert_equal "$(indices)" '24000000 00012300 40000000 12134123'
    assert_decodes_as_ffmpeg
}

@test "an RLE image may run from the top, and nothing is painted outside it" {
    write_rle 8 2 -2 255 1 0 0 1 2 0 2 255 0 9 3 0 2 0 255 9 4
    assert_equal "$(indices)" '11 20'
}

@test "an RLE image that is cut short, damaged or too large is an error" {
    write_rle 4 8 2 3 0x12 0 5 0x34 0x12 0x30 0 0 2 0 0 0 0 2 0x24 0 1
    mv image whole
    for size in 54 73 $(seq 74 91); do
        head -c "$size" whole >image
        refused bad-image 'it is cut short'
    done
    write_rle 8 1 1 1 5 0 1
    refused bad-image 'not in its palette'
    write_rle 24 1 1 1 1 0 1
    refused bad-image 'its header is damaged'
    write_rle 8 16385 1 0 1
    refused limit 'the limit of 16384'
}

# write_photograph ORDER ORIENTATION [SEGMENT]: ./plain.jpg as ./image, with EXIF data in byte order
# II or MM, which follows the JFIF segment and any other.
write_photograph() {
    local tiff
    case $1 in
    II) tiff="II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\x$2\0\0\0" ;;
    MM) tiff="MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0\x$2\0\0" ;;
    esac
    # shellcheck disable=SC2059 # the escapes are meant
    { head -c 20 plain.jpg && printf "${3-}\xFF\xE1\0\x22Exif\0\0$tiff\0\0\0\0" && tail -c +21 plain.jpg; } >image
}

@test "a JPEG is turned upright, in all eight EXIF orientations and both byte orders" {
    convert -size 5x3 -seed 1 xc: +noise Random -quality 100 -sampling-factor 1x1 plain.jpg
    for order in II MM; do
        for orientation in 1 2 3 4 5 6 7 8; do
            write_photograph "$order" "0$orientation"
            assert_decodes 2 -auto-orient
            assert_equal "$(section textures u4 | cut -d' ' -f1)" $((orientation < 5 ? 5 : 3))
        done
    done
}

@test "EXIF data may follow other segments, and an orientation that means nothing is ignored" {
    convert -size 5x3 -seed 1 xc: +noise Random -quality 100 -sampling-factor 1x1 plain.jpg
    for segment in '\xFF\xE1\0\x0Chttp://ns.' '\xFF\xE2\0\4ab' '\xFF\xFE\0\4hi'; do
        write_photograph II 06 "$segment"
        assert_decodes 2 -rotate 90
    done
    for orientation in 00 09 FF; do
        write_photograph MM "$orientation"
        assert_decodes 2
    done
}
