#!/usr/bin/env bats
# The command line, the files that it writes, and the recipes in docs/ci.md.

load compiler

# recipe LANGUAGE: the first such block of docs/ci.md.
recipe() {
    awk -v fence="\`\`\`$1" '$0 == fence { inside = 1; next } inside && /^```/ { exit } inside' "$ROOT/docs/ci.md"
}

@test "--version, and --help with every option that the manual has" {
    run -0 scenec --version
    assert_equal "$output" "scenec $(sed -n 's/.*define SCENE_VERSION "\(.*\)"/\1/p' "$ROOT/runtime/scene.h")"
    run -0 scenec --help
    local options
    mapfile -t options < <(grep -oP '(?<=`)--?(?!-?flag)[a-zA-Z][-a-zA-Z0]*' "$ROOT/docs/scenec.md")
    [[ ${#options[@]} -gt 15 ]]
    for option in "${options[@]}"; do
        assert_contains "$output" "$option"
    done
}

@test "wrong usage is one line and status 2" {
    one_instance '' >a.scd
    while IFS='|' read -r arguments words; do
        read -ra arguments <<<"$arguments"
        run -2 scenec "${arguments[@]}" </dev/null
        assert_equal "${#lines[@]}" 1
        assert_contains "$output" "$words"
    done <<'EOF'
|no input file
a.scd b.scd|only --check and --format take several
-|needs -o or --check
. -o x|cannot read .: it is a folder
a.scd --fast|unknown option '--fast'
a.scd -q|unknown option '-q'
a.scd -MM|unknown option '-MM'
a.scd -o|-o needs a value
a.scd --output=|needs a file name
a.scd -MF|-MF needs a value
a.scd --view=side|flat|3d
a.scd -Ofast|not 'fast'
a.scd --frames 9:1|A <= B
a.scd --frames 5|A:B
a.scd --max-errors -1|whole number
a.scd -Wno-lod-rnage|did you mean 'lod-range'
a.scd -Wno-such|no such warning
a.scd -Wno-cycle|an error, not a warning
a.scd --check --dump|together
a.scd --check -o x|write no file
- --watch -o x|needs a scene in a file
a.scd -o - --diagnostics=json|to itself
a.scd -o gone/a.bin|cannot write gone/a.bin: No such file
a.scd -MF gone/a.d|cannot write gone/a.d: No such file
a.scd -MF a.bin|cannot be both
EOF
    [[ ! -e a.bin ]]
}

@test "the default output is the stem and .bin, here" {
    mkdir in.d
    for name in a.b.scd plain .hidden -dash.txt; do
        one_instance '' >"in.d/$name"
    done
    scenec in.d/a.b.scd && scenec in.d/plain && scenec in.d/.hidden
    cp in.d/-dash.txt . && scenec -- -dash.txt
    [[ -f a.b.bin && -f plain.bin && -f .hidden.bin && -f -dash.bin ]]
}

@test "standard input and output" {
    one_instance "$(printf '(T 1 0) %.0s' {1..20000})" | scenec - -o - | cat >scene.bin
    assert_equal "$(leaves '.matrix[3]')" 20000
}

@test "a failed write to standard output is one line and status 2" {
    one_instance '(lod 9)' | compile -w
    for arguments in --help '--dump scene.bin' '--check --diagnostics=json scene.txt' '-w scene.txt -o -'; do
        run -2 bash -c "scenec $arguments >/dev/full"
        assert_equal "$output" 'scenec: error: cannot write to standard output: No space left on device'
    done
}

@test "a failed compile leaves the old output" {
    one_instance '' | compile
    cp scene.bin old.bin
    run -1 compile < <(one_instance '(T)')
    cmp scene.bin old.bin
}

@test "an output that is an input, by any name, is refused" {
    one_instance '' >a.bin
    ln -s a.bin soft && ln a.bin hard
    cat a.bin square.obj >before
    for arguments in '' '-o ./a.bin' '-o soft' '-o hard' '-o square.obj' '-o x -MF square.obj'; do
        read -ra arguments <<<"$arguments"
        run -2 scenec a.bin "${arguments[@]}"
        assert_contains "$output" 'would overwrite the input'
    done
    run -2 scenec - -o hard <a.bin
    cat a.bin square.obj | cmp - before
}

@test "the make rule lists every file read, in names that make reads back" {
    # shellcheck disable=SC2016
    local awkward='a b#$(c)%:=[d]*.obj'
    mkdir lib && cp square.obj "lib/$awkward" && convert xc:red tile.png
    echo "(Include a \"$awkward\" (morph \"square.obj\" 0)) (Material m (texture \"tile.png\")) (Render a)" >a.scd
    scenec -w a.scd -I lib -o 'out put.bin' -MFrule -MD
    printf 'include rule\nout\\ put.bin: ; @echo stale\n' >Makefile
    for changed in a.scd square.obj tile.png "lib/$awkward"; do
        touch -d '2 hours ago' a.scd square.obj tile.png lib/* && touch -d '1 hour ago' 'out put.bin'
        MAKEFLAGS='' make -q
        touch "$changed"
        assert_equal "$(MAKEFLAGS='' make -s)" stale
    done
    rm "lib/$awkward"
    assert_equal "$(MAKEFLAGS='' make -s)" stale
}

@test "a name that make cannot read is refused" {
    cp square.obj 'a;b.obj'
    run -2 compile -MD <<<'(Include a "a;b.obj") (Render a)'
    assert_contains "$output" 'make cannot read'
    [[ ! -e scene.bin && ! -e scene.d ]]
}

@test "the manual's makefile rebuilds a scene when its OBJ file changes" {
    recipe make >Makefile
    one_instance '' >a.scd
    touch -d '2 hours ago' a.scd square.obj
    MAKEFLAGS='' make
    touch -d '1 hour ago' a.bin
    MAKEFLAGS='' make -q
    touch square.obj
    run -1 env MAKEFLAGS= make -q
}

@test "the manual's hook checks what is staged" {
    git init -q .
    recipe sh >hook
    one_instance '' >'a b.scd'
    git add 'a b.scd' square.obj
    echo 'f 1 2 9' >>square.obj
    sh hook
    git add square.obj
    run ! sh hook
    assert_contains "$output" '[bad-index]'
}
