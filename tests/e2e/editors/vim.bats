#!/usr/bin/env bats
# The files for Vim and Neovim, in headless Neovim, and its client against the server.

load ../common

editor() {
    HOME=$PWD XDG_CACHE_HOME=$PWD XDG_STATE_HOME=$PWD timeout 100 nvim --headless --clean -n \
        --cmd "set runtimepath^=$ROOT/compiler/editors/vim" "$@" </dev/null
}

# show FILE EXPRESSION: prints a list of lines that Vim works out.
show() {
    editor "$1" -c "call writefile($2, 'shown')" -c 'quitall!'
    cat shown
}

# groups FILE: for each line, the syntax groups of its characters, without repeats.
groups() {
    show "$1" "map(getline(1, '\$'), {l, text -> join(filter(uniq(map(range(1, len(text)), \
        {_, c -> synIDattr(synID(l + 1, c, 0), 'name')})), 'len(v:val)'))})" | sed 's/scd\|cs4451//g'
}

# words CLASS...: the compiler's own, in order.
words() {
    print_keywords | grep -E "^($(tr ' ' '|' <<<"$*")) " | cut -d ' ' -f 2 | sort -u | xargs
}

# listed FILE GROUP: the words that a syntax file gives a group, in order.
listed() {
    sed -z 's/\n *\\//g' "$ROOT/compiler/editors/vim/syntax/$1.vim" |
        sed -En "s/^syntax keyword $1$2 contained( nextgroup=\w+ skipwhite)?//p
            s/^syntax match $1$2 '.v\(([^)]*)\).*/\1/p" | tr '| ' '\n' | sort -u | xargs
}

@test "Neovim finds a mistake, mends it, renames across an import and formats" {
    printf '(Library)\r\n(Rect fish)\r\n' >'my parts.scd'
    printf '(Import é "my parts.scd")\n(G   pond (I 🐟 é.fsh))   (Render pond)\n' >pond.scd
    run -0 --separate-stderr editor pond.scd -c "luafile $ROOT/tests/editors/session.lua"
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    assert_equal "$output" "$(printf '%s\n' scd é.fsh '```scd # In my parts.scd (Rect fish) ```  A shape.' \
        'my parts.scd' fish 2)"
    assert_equal "$(<'my parts.scd')" $'(Library)\r\n(Rect koi)\r'
    assert_equal "$(<pond.scd)" $'(Import é "my parts.scd")\n(G pond (I 🐟 é.koi))\n(Render pond)'
}

@test "the glossary has every word, with the numbers of values that the compiler takes" {
    print_keywords >/dev/null
}

@test "Vim's words are the compiler's" {
    assert_contains "$(words key)" ' radius '
    for class in Statement Key Function Constant; do
        assert_equal "$(listed scd $class)" "$(words ${class,})"
    done
    for class in Element Setting; do
        assert_equal "$(listed cs4451 $class)" "$(words ${class,})"
    done
}

@test "a word is a keyword only where it stands as one" {
    printf '%s\n' '(g G # (I' '( Material m' '(material sin)' '(t t)' '{2SIN(t) + (r) tau taut}' \
        '"a # {pi:2} \" b" a1' '{1 +' '(Render -.5e3)' >a.scd
    assert_equal "$(groups a.scd)" "$(printf '%s\n' 'Opening Statement Comment' 'Opening Statement' \
        'Opening Key' 'Opening Key Time' \
        'Brace Number Function Expression Time Expression Operator Expression Name Expression Constant Expression Name Brace' \
        'String Brace Constant Value Number Brace String Escape String' 'Brace Number Expression Operator' \
        'Opening Statement Number')"
    printf '%s\n' 'Cube cube 1 # a' '  rotateX 9' 'a-1 cube' cubes >a.cs4451
    assert_equal "$(groups a.cs4451)" $'Element Name Number Comment\nStart Setting Number'
}

@test "a scene is told from other text, and is indented by its brackets" {
    echo 'group photo on Friday' >notes.txt
    assert_equal "$(show notes.txt '[&filetype]')" text
    assert_equal "$(show "$ROOT/scenes/blobby-man.txt" '[&filetype]')" cs4451
    printf '%s\n' '(G g # (' '(For k 0 1' '(I a b)' '(I c d))' '(I e f))' '(Render g)' >a.scd
    editor a.scd -c 'silent normal gg=G' -c 'silent wq'
    assert_equal "$(awk '{ print index($0, "(") - 1 }' a.scd | xargs)" '0 4 8 8 4 0'
}
