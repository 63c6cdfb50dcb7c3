#!/usr/bin/env bats
# scenec under the real make and git: awkward names in a rule, and the hook of docs/ci.md.

load compiler

# make_status: 0 if ./out is up to date by ./rule, 1 if it is stale, and 2 if make cannot tell.
make_status() {
    MAKEFLAGS='' make -rq -f rule -f <(echo 'out: ; :') out >&2
    echo $?
}

@test "make finds an included file whose name looks like its own syntax" {
    local name
    mkdir ./~root
    # shellcheck disable=SC2088 # no home folder is meant
    for name in 'a&' '~root/a' './~root/b' '~' '~daemon' 'a ' define undefine; do
        cp square.obj "./$name"
        echo "(Include a \"$name\") (Render a)" >a.scd
        scenec a.scd -o out -MF rule
        # All in the future, so that no real home folder can make it stale.
        touch -d '1 hour' out
        assert_equal "$name $(make_status)" "$name 0"
        touch -d '2 hours' "./$name"
        assert_equal "$name $(make_status)" "$name 1"
        rm "./$name"
        assert_equal "$name $(make_status)" "$name 1"
    done
}

@test "a rule's own target may end in & or start with ~" {
    one_instance '' >a.scd
    for name in 'a&' '~root'; do
        scenec a.scd -o "$name" -MF rule
        assert_contains "$(MAKEFLAGS='' make -rqp -f rule)" $'\n'"$name: a.scd square.obj"
    done
}

@test "an included file that is named as a special target does not change how make works" {
    cp square.obj .IGNORE
    compile -MF rule <<<'(Include a ".IGNORE") (Render a)'
    run -2 env MAKEFLAGS= make -f rule -f <(echo 'fail: ; false') fail
    assert_contains "$output" 'Error 1'
}

# new_repository FOLDER: makes and enters one.
new_repository() {
    export GIT_CONFIG_GLOBAL=$BATS_TEST_TMPDIR/gitconfig GIT_CONFIG_NOSYSTEM=1
    git config --global user.name test
    git config --global user.email test@example.invalid
    git config --global protocol.file.allow always
    git init -q "$BATS_TEST_TMPDIR/$1"
    cd "$BATS_TEST_TMPDIR/$1" || return
}

install_hook() {
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n '/^```sh$/,/^```$/{/```/!p}' "$ROOT/docs/ci.md" >.git/hooks/pre-commit
    chmod +x .git/hooks/pre-commit
}

commit_all() {
    git add -A && git commit -qm change
}

@test "the hook sees submodules, nested too, at their staged commits" {
    new_repository inner && write_square && commit_all
    new_repository shapes && git submodule -q add ../inner inner && write_square && commit_all
    new_repository top && install_hook
    git submodule -q add ../shapes 'my shapes'
    git submodule -q update --init --recursive
    echo '(Include a "my shapes/square.obj" (morph "my shapes/inner/square.obj" 0)) (Render a)' >a.scd
    commit_all

    (cd 'my shapes' && echo 'f 1 2 9' >>square.obj && echo '(Render x)' >b.scd && commit_all)
    git commit -qm 'The broken commit is not staged' --allow-empty
    run -1 git commit -qam 'Now it is'
    assert_contains "$output" 'my shapes/square.obj:6:7: error'
    assert_contains "$output" 'my shapes/b.scd:1:9: error'
    assert_equal "$(git -C 'my shapes' status --porcelain)" ''
}

@test "the hook checks what lies outside a sparse checkout" {
    new_repository top && install_hook
    git commit -qm 'Nothing to check' --allow-empty
    mkdir here away && write_square && mv square.obj here && cp here/square.obj away
    echo '(Include a "../away/square.obj") (Render a)' >here/a.scd
    echo '(Include a "../here/square.obj") (Render a)' >away/b.scd
    commit_all
    git sparse-checkout set --sparse-index here
    [[ ! -e away ]]
    echo '# changed' >>here/a.scd
    commit_all
    echo 'f 1 2 9' >>here/square.obj
    run -1 commit_all
    assert_contains "$output" 'away/b.scd:1:12: note'
}

@test "--inputs-fd gives each path that is tried, with its status, in spite of errors" {
    write_square
    echo '(Include a "square.obj") (Include b "no such.obj") (Render a)' >scene.txt
    run -1 scenec scene.txt --inputs-fd 5 -I more 5>records
    assert_equal "$(cut -zd' ' -f6- records | tr '\0' '|')" \
        'scene.txt|square.obj|no such.obj|more/no such.obj|no such.obj|.|'
    assert_equal "$(sed -zn 3p records | tr -d '\0')" '0 0 0 0 0 no such.obj'
    assert_equal "$(sed -zn 2p records | cut -zd' ' -f1-4 | tr -d '\0')" "$(stat -c '%d %i %s %Z' square.obj)"
    run -2 scenec scene.txt --inputs-fd 99
    assert_contains "$output" 'open file descriptor'
}
