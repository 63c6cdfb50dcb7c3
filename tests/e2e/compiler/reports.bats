#!/usr/bin/env bats
# How diagnostics look, to people and to programs.

load compiler

@test "a diagnostic shows its line, a caret and its notes" {
    printf '(Include fish "square.obj")\n(G top\n    (I left fsh (S 0.5 0.5)))\n(Render top)\n' >pond.scd
    run -1 --separate-stderr scenec --check pond.scd
    assert_equal "$output" ''
    # shellcheck disable=SC2154
    assert_equal "$stderr" "pond.scd:3:13: error: undefined name 'fsh' [undefined-name]
    3 |     (I left fsh (S 0.5 0.5)))
      |             ^~~
pond.scd:1:10: note: did you mean 'fish'?
    1 | (Include fish \"square.obj\")
      |          ^~~~
pond.scd:3:13: note: --lenient drops the instance and carries on"
}

@test "the caret stays aligned over tabs, wide characters and stray bytes" {
    printf '(G top\t(I 魚é top2))#\xFF\e\r\n(Render top)' >a.scd
    run -1 env LC_ALL=C scenec --check a.scd
    assert_contains "${lines[0]}" 'a.scd:1:14: error'
    assert_equal "${lines[1]}" '    1 | (G top  (I 魚é top2))#<FF><U+001B>'
    assert_equal "${lines[2]}" '      |                ^~~~'
}

@test "a long line is clipped round the caret" {
    printf '(G top %s(I a b!) %s)(Render top)' "$(seq -f '(I é%g top2) ' 5000 | tr -d '\n')" "$(printf ' %.0s' {1..500})" |
        sed 's/$/(G top2)/' >a.scd
    run -1 scenec --check a.scd
    [[ ${#lines[1]} -lt 130 && ${lines[1]} == '    1 | ...'*'...' ]]
    local before=${lines[1]%%b!*}
    assert_equal "${lines[2]}" "$(printf '      |%*s^~' $(($(LC_ALL=C.UTF-8 wc -m <<<"$before") - 8)) '')"
}

@test "an OBJ file's error points into it, with a note at the Include" {
    echo 'f 1 2 9' >>square.obj
    one_instance '' | expect '6:bad-index status 1'
    assert_equal "$(jq -c '[.file, .column, .end_column, (.notes[] | .file, .line, .column)]' findings.json)" \
        '["square.obj",7,8,"scene.txt",1,17]'
}

@test "--check covers every file, counts, and gives the worst status" {
    one_instance '' >good.scd
    one_instance '(lod 9) (color 2 0 0)' >odd.scd
    one_instance '(T)' >bad.scd
    run -0 scenec --check good.scd odd.scd
    assert_equal "${lines[-1]}" '2 files checked: 0 errors, 2 warnings'
    run -1 scenec bad.scd odd.scd --check good.scd
    assert_equal "${lines[-1]}" '3 files checked: 1 error, 2 warnings'
    run -2 scenec --check gone.scd bad.scd
    assert_equal "${lines[0]}" 'scenec: error: cannot read gone.scd: No such file or directory'
    assert_equal "${lines[-1]}" '2 files checked: 1 error, 0 warnings; some could not be checked'
    run -1 compgen -G '*.bin'
}

@test "-Werror, -w and -Wno-CODE" {
    one_instance '(lod 9) (color 2 0 0)' >odd.scd
    expect '2:lod-range 2:color-range status 1' -Werror <odd.scd
    assert_equal "$(jq -r .severity findings.json | xargs)" 'error error'
    expect '2:color-range status 0' -Wno-lod-range -Werror -Wno-error <odd.scd
    expect 'status 0' -w -Werror <odd.scd
    run -1 scenec -Werror odd.scd
    [[ ! -e odd.bin ]]
    one_instance '(spin 1)' | expect '2:unknown-key status 1' -Wno-unknown-key -w
    one_instance '(spin 1)' | expect 'status 0' -Wno-unknown-key --lenient
}

@test "--max-errors, and the count of warnings not shown" {
    one_instance "$(printf '(T) %.0s' {1..30})" >many.scd
    run -1 scenec --check many.scd
    assert_equal "$(grep -c error: <<<"$output") ${lines[-1]}" \
        '20 scenec: too many errors in many.scd; --max-errors 0 shows them all'
    run -1 scenec --check many.scd --max-errors 2
    assert_equal "$(grep -c error: <<<"$output")" 2
    run -1 scenec --check many.scd --max-errors=0
    assert_equal "$(grep -c error: <<<"$output")" 30
    run -0 scenec --check - < <(one_instance "$(printf '(S 0 0) %.0s' {1..130})")
    assert_equal "$(grep -c '^<stdin>:.*warning:' <<<"$output")" 100
    assert_contains "$output" '30 more like this'
}

@test "colour follows --color, the terminal and NO_COLOR" {
    one_instance '(T)' >bad.scd
    run -1 scenec --check bad.scd --color=always
    assert_contains "$output" $'\e[1;31merror: '
    run -1 scenec --check bad.scd
    [[ $output != *$'\e'* ]]
    run -1 env TERM=xterm NO_COLOR= script -qec 'scenec --check bad.scd' /dev/null </dev/null
    assert_contains "$output" $'\e[1;31merror: '
    for command in 'NO_COLOR=1 scenec' 'scenec --color never'; do
        run -1 env TERM=xterm script -qec "$command --check bad.scd" /dev/null </dev/null
        [[ $output == *error:* && $output != *$'\e'* ]]
    done
}

AWKWARD=$'a "b",c:\\ 100%\n::error::\e[2J é.scd'

write_awkward() {
    printf '(G top (I a %%0A\e[2J\\)) (G top) (Render top)' >"$AWKWARD"
}

@test "text passes no control character to the terminal" {
    write_awkward
    run -1 scenec --check "$AWKWARD"
    [[ $output != *$'\e'* && $output != *$'\n::'* ]]
    assert_contains "$output" '<U+001B>[2J'
}

@test "JSON holds any name" {
    write_awkward
    run -1 scenec --check --diagnostics json "$AWKWARD"
    assert_equal "$(jq -r .file <<<"${lines[0]}")" "$AWKWARD"
    assert_contains "$(jq -r .message <<<"${lines[0]}")" $'%0A\e[2J\\'
}

@test "GitHub annotations are escaped, and come with the text" {
    write_awkward
    run -1 --separate-stderr scenec --check --diagnostics=github "$AWKWARD"
    assert_equal "${#lines[@]}" 2
    assert_contains "${lines[0]}" "::error file=a \"b\"%2Cc%3A\\ 100%25%0A%3A%3Aerror%3A%3A<U+001B>[2J é.scd,line=1,col=13,endColumn=21,title=bad-name::'%250A"
    assert_contains "${lines[1]}" 'is already defined%0Aa "b",c:\ 100%25%0A'
    assert_contains "$stderr" '[duplicate-name]'
}

@test "SARIF is one document, whatever the files hold" {
    write_awkward
    one_instance '(lod 9)' >odd.scd
    run -1 scenec --check --diagnostics=sarif "$AWKWARD" "$PWD/odd.scd"
    assert_equal "$(jq -c '[.version, (.runs[0] | .invocations[0].executionSuccessful,
        (.tool.driver.rules as $rules | .results[] | .level, .ruleId, $rules[.ruleIndex].id == .ruleId))]' <<<"$output")" \
        '["2.1.0",true,"error","bad-name",true,"error","duplicate-name",true,"warning","lod-range",true]'
    assert_equal "$(jq -c '.runs[0].results[1].relatedLocations[0].physicalLocation' <<<"$output")" \
        '{"artifactLocation":{"uri":"a%20%22b%22%2Cc%3A%5C%20100%25%0A%3A%3Aerror%3A%3A%1B%5B2J%20%C3%A9.scd"},"region":{"startLine":1,"startColumn":4,"endColumn":7}}'
    assert_contains "$output" '"uri":"file:///'
    run -2 --separate-stderr scenec --check --diagnostics=sarif gone.scd
    assert_equal "$(jq -c '.runs[0] | [.results, .invocations[0].executionSuccessful]' <<<"$output")" '[[],false]'
}

# Prints the lines of standard input that GitHub's runner would obey, apart from our annotations.
log_commands() {
    sed -E 's/^::(error|warning) file=[^:]*,title=[a-z-]+:://' | LC_ALL=C grep -aP '^[ \x80-\xFF]*::|##\[' || true
}

@test "no name, source line or message reaches a log as a workflow command" {
    local name
    for name in '::warning::a' '  ::warning::a' $'\xC2\xA0::warning::a' : 'a ##[error]b'; do
        printf '(G top (I a a)) (G top) ##[error]\n(Include s "##[group]") (Render top)' >"$name"
        run -2 scenec --check --diagnostics=github --max-errors 3 "$name" "$name.gone" "$name"
        assert_contains "$output" '[duplicate-name]'
        assert_contains "$output" 'cannot read'
        assert_equal "$(log_commands <<<"$output")" ''
    done
    run -2 scenec --diagnostics=github '--##[error]'
    assert_equal "$(log_commands <<<"$output")" ''
}

@test "annotations stay whole in a log that they share with the text" {
    one_instance "$(printf '(T) %.0s' {1..200})" >many.scd
    run -1 scenec --check --diagnostics=github --max-errors 0 many.scd
    assert_equal "$(grep -c '^::error file=many.scd,' <<<"$output") $(grep -c '^many.scd:' <<<"$output")" '200 200'
}

@test "the caret stays aligned after a bracket that is spelt out" {
    cp square.obj '##[a'
    echo '(Include s "##[a") (Render x)' >a.scd
    run -1 scenec --check --diagnostics=github a.scd
    assert_equal "${lines[1]}" '    1 | (Include s "##<U+005B>a") (Render x)'
    assert_equal "${lines[2]}" '      |                                   ^'
}

@test "SARIF doubles the braces of a message, and lists every line end" {
    printf '\r\r(Include s "{0}}.obj") (Render s)' >a.scd
    run -1 scenec --check --diagnostics=sarif a.scd
    assert_contains "$(jq -r '.runs[0].results[0].message.text' <<<"$output")" '"{{0}}}}.obj"'
    assert_equal "$(jq -c '.runs[0] | [.newlineSequences, .results[0].locations[0].physicalLocation.region.startLine]' <<<"$output")" \
        '[["\r\n","\n","\r"],3]'
}

# assert_uri SCENE URI
assert_uri() {
    assert_equal "$(scenec --check --diagnostics=sarif "$1" |
        jq -r '.runs[0].results[0].locations[0].physicalLocation.artifactLocation.uri')" "$2"
}

@test "a SARIF URI has no dot segments, and still names the file" {
    local top
    top=$(pwd -P)
    mkdir -p work/a/b work-too
    ln -s a/b work/link
    touch x work/x work/a/x work/a/..x work-too/x
    cd work
    assert_uri a/../x x
    assert_uri ./a/.//b/../..x a/..x
    assert_uri link/../x a/x
    assert_uri ../work/a/x a/x
    assert_uri ../x "file://$top/x"
    assert_uri ../work-too/x "file://$top/work-too/x"
    assert_uri "$top/work/a/../x" "file://$top/work/x"
    assert_uri "/..$top/x" "file://$top/x"
}

@test "an output that is named as a picture or a film gets a note, and nothing else changes" {
    one_instance '' | compile
    for name in x.png x.JPG x.gif f%04d.bmp x.mp4; do
        run -0 --separate-stderr scenec scene.txt -o "$name" -Werror --diagnostics=json
        assert_equal "$output" ''
        assert_contains "$stderr" "scenec: note: $name holds a compiled scene"
        assert_contains "$stderr" sceneplay
        cmp scene.bin "$name"
    done
    mkdir a.png
    assert_equal "$(scenec scene.txt -o a.png/png 2>&1; scenec scene.txt -o a.png.bin 2>&1; scenec scene.txt -w -o x.png 2>&1)" ''
}
