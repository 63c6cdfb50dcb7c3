#!/usr/bin/env bats
# --confine: a scene learns nothing of what lies outside the folder.

load compiler

setup() {
    enter_scratch
    mkdir -p work/shapes private
    echo 'v password hunter2' >private/secret.obj
    cd work || return
    write_square
}

# check NAME [OPTION...]: of a scene that includes that file.
check() {
    printf '(Include s "%s")\n(Render s)\n' "$1" >scene.txt
    scenec --check scene.txt "${@:2}"
}

@test "without it, a line of any file is quoted" {
    run -1 check ../private/secret.obj
    assert_contains "$output" hunter2
}

@test "no way out is read, and a file that exists looks like one that does not" {
    ln -s ../private out
    ln -s ../private/secret.obj link.obj
    ln -s ../private/absent.obj dangling.obj
    mkdir ../work-2 && cp square.obj ../work-2
    for name in ../private/{secret,absent,secrt}.obj '..\private\secret.obj' "$PWD/../private/secret.obj" \
        out/secret.obj out/absent.obj link.obj dangling.obj shapes/../../private/secret.obj \
        ../{private,absent}/../work/square.obj ../work-2/square.obj /proc/self/environ ..; do
        run -1 check "$name" --confine . --lenient
        assert_equal "${lines[0]}" "scene.txt:1:12: error: cannot read \"$name\": it leads outside the folder given to --confine [outside-folder]"
        assert_equal "${#lines[@]}" 3
    done
}

@test "textures and morphs are confined too, with --lenient as well" {
    expect '1:outside-folder 2:outside-folder status 1' --confine . --lenient <<'EOF'
(Material m (texture "../private/secret.obj"))
(Include s "square.obj" (morph "../private/secret.obj" 1) (material m)) (Render s)
EOF
}

@test "what stays inside is read, by any spelling" {
    ln -s "$PWD/square.obj" shapes/absolute.obj
    ln -s work ../alias
    for name in square.obj shapes/../square.obj ../work/square.obj "$PWD/square.obj" shapes/absolute.obj; do
        check "$name" --confine .
        check "$name" --confine ../alias
    done
    (cd ../private && scenec --check --confine ../work ../alias/scene.txt)
    run -1 check Square.obj --confine .
    assert_contains "$output" "did you mean 'square.obj'?"
}

@test "folders outside are not searched, listed for make or used for suggestions" {
    run -1 check secret.obj --confine . -I ../private
    assert_contains "$output" 'as far as --confine allows'
    [[ $output != *hunter2* ]]
    cp square.obj ../private/part.obj
    cp square.obj shapes/part.obj
    check part.obj -I shapes
    scenec scene.txt --confine . -I ../private -I shapes -MD
    assert_equal "$(head -n 1 scene.d)" 'scene.bin: scene.txt shapes/part.obj'
    cd ../private
    run -1 scenec --check --confine ../work - <<<'(Include s "secrt.obj") (Render s)'
    [[ $output != *secret* ]]
}

@test "a scene that links outside is not read, and the folder must exist" {
    ln -s ../private/secret.obj linked.scd
    run -2 scenec --check --confine . linked.scd
    assert_equal "$output" 'scenec: error: cannot read linked.scd: it leads outside the folder given to --confine'
    run -2 check square.obj --confine absent
    run -2 check square.obj --confine square.obj
}
