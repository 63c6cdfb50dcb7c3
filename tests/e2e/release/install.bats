#!/usr/bin/env bats
# Builds the tarball, installs it, removes the sources, and uses what is left.

load ../common

# A make of its own, as a user would run it. Optimising would only slow the test.
user_make() {
    env -u MAKEFLAGS -u MAKELEVEL -u BUILD -u GENERATED -u SANITIZE \
        make -s -j"$(nproc)" CFLAGS=-O0 "$@"
}

setup_file() {
    [[ -z $SANITIZED ]] || return 0
    cd "$BATS_FILE_TMPDIR" || return
    export prefix="$PWD/opt"
    user_make -C "$ROOT" dist BUILD="$PWD"
    tar -xzf scenec-*.tar.gz
    mv scenec-*/ source
    user_make -C source install PREFIX="$prefix"
    user_make -C source install PREFIX=/usr DESTDIR="$PWD/my stage"
    (cd 'my stage' && find . ! -type d) >staged
    grep '^libdir=' 'my stage/usr/lib/pkgconfig/scene.pc' >staged-libdir
    user_make -C source uninstall PREFIX=/usr DESTDIR="$PWD/my stage"
    (cd source && rm -r build && find . ! -type d | cut -c3- | sort) >packed
    rm -r source
}

setup() {
    [[ -z $SANITIZED ]] || skip "it makes a build of its own"
    enter_scratch
    export PATH="$prefix/bin:/usr/bin:/bin" PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
    export LD_LIBRARY_PATH="$prefix/lib"
    read -ra library < <(pkg-config --cflags --libs scene)
}

@test "the installed programs compile and draw every installed sample" {
    local sample
    for sample in "$prefix"/share/scenec/scenes/*.{scd,txt}; do
        scenec "$sample" -o scene.bin
        sceneplay scene.bin --size 60x60 -o shot.png
        (($(identify -format %k shot.png) > 2))
    done
}

@test "the tarball holds every file under version control" {
    git -C "$ROOT" ls-files --error-unmatch Makefile || skip "this is no git checkout"
    assert_equal "$(git -C "$ROOT" ls-files | sort | comm -23 - "$BATS_FILE_TMPDIR/packed")" ''
}

@test "DESTDIR stages everything, and uninstall takes it all back" {
    cd "$BATS_FILE_TMPDIR"
    assert_equal "$(grep -v '/scenes/\|/editors/' staged | LC_ALL=C sort | xargs)" "$(echo ./usr/{bin/{scenec,sceneplay},include/scene.h,lib/{libscene.{a,so,so.1},pkgconfig/scene.pc},share/{bash-completion/completions/{scenec,sceneplay},man/man1/{scenec,sceneplay}.1}})"
    assert_equal "$(<staged-libdir)" libdir=/usr/lib
    assert_equal "$(find 'my stage' ! -type d -o -name scenec)" ''
}

@test "the editors' files and the completions are installed" {
    diff -r -x completion.bash -x node_modules "$ROOT/compiler/editors" "$prefix/share/scenec/editors"
    for program in scenec sceneplay; do
        cmp "$ROOT/compiler/editors/completion.bash" "$prefix/share/bash-completion/completions/$program"
    done
}

@test "the installed manual pages format without a warning" {
    for program in scenec sceneplay; do
        groff -man -Tascii -ww -P-cbou -rHY=0 "$prefix/share/man/man1/$program.1" >page 2>warnings
        assert_equal "$(<warnings)" ''
        assert_contains "$(<page)" "$program"
    done
}

@test "the manual's example builds, shared and static, and runs" {
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '/^```c$/,/^```$/{/```/!p}' "$ROOT/docs/embedding.md" >example.c
    write_square
    echo '(Include s "square.obj") (G top (I a s) (I b s (T {t/3} 2))) (Render top)' | compile
    cc -std=c11 -Wall -Wextra -Wpedantic -Werror example.c "${library[@]}" -o example
    assert_equal "$(./example)" $'top/a is at 0 0\ntop/b is at 10 2\nhit s'
    read -ra static < <(pkg-config --cflags --libs --static scene)
    cc -static example.c "${static[@]}" -o static
    assert_equal "$(./static)" "$(./example)"
    run -1 ./example scene.txt
    assert_contains "$output" 'not a compiled scene'
}

# The pixel's centre is at (2.5, 0.5), which is (-0.125, -0.375) in the triangle's own frame.
@test "a program written for 1.0.0 runs on libscene.so.1" {
    printf 'v -1 -1 0\nv 1 -1 0\nv -1 1 0\nf 1 2 3\n' >corner.obj
    compile <<<'(Include s "corner.obj") (G top (I a s (S 4 4) (T {t} 2) (color 1 0.5 0.25) (lod 2))) (Render top)'
    cc -I"$ROOT" "$ROOT/tests/abi/client.c" "${library[@]}" -o client
    assert_contains "$(objdump -p client | xargs)" 'NEEDED libscene.so.1 '
    assert_equal "$(./client scene.bin)" 'status 3: not a compiled scene
out of memory
top/a s mesh, matrix 4 0 0 3 0 4 0 2 0 0 1 0 0 0 0 1, colour 1 1 0.5 0.25, lod 2
status 0, 1 hit, then none
top/a s, depth 0.5 0.5, face 0, at 2.5 0.5 0, weights 0.4375 0.3125
status 0, 1 hit, then none
top/a s, depth 0.5 0.5, face -1
status 5, 0 hit, then none
status 6'
}

@test "the installed player finds its compiler with no PATH" {
    echo '(Rect r) (Render r)' >r.scd
    run -0 env PATH= "$prefix/bin/sceneplay" r.scd --list
    assert_contains "$output" 'r  mesh r'
}

@test "C++ includes scene.h and links" {
    printf '#include <scene.h>\nint main() { return scene_open("absent", nullptr) != nullptr; }\n' >use.cpp
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror use.cpp "${library[@]}" -o use
    ./use
}

@test "the library exports what scene.h declares, needs three libraries, and has no variables" {
    local declared
    declared=$(grep -E '^[a-z].*\(' "$prefix/include/scene.h" | grep -v ^typedef | grep -oE 'scene_[a-z_]+\(' | tr -d '(' | sort)
    assert_equal "$(nm -Dj --defined-only "$prefix/lib/libscene.so" | sort)" "$declared"
    assert_equal "$(nm -gj --defined-only "$prefix/lib/libscene.a" | sort)" "$declared"
    assert_equal "$(objdump -p "$prefix/lib/libscene.so" | awk '/NEEDED/ { print $2 }' | cut -d. -f1 | sort | xargs)" 'libc libm libz'
    assert_equal "$(size -A "$prefix/lib/libscene.a" | awk '$1 ~ /^\.(data|data\.rel\.local|bss)$/ && $2 > 0')" ''
}

@test "the compiler links no window or OpenGL library" {
    run ! grep -E 'libGL|libEGL|libOpenGL|libglfw|libX11' < <(ldd "$prefix/bin/scenec")
}
