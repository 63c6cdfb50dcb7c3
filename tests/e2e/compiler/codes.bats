#!/usr/bin/env bats
# docs/diagnostics.md is the test: each code's example must give just the line shown under it.

load compiler

PAGE=$BATS_TEST_DIRNAME/../../../docs/diagnostics.md

documented_codes() {
    sed -n 's/^### //p' "$PAGE"
}

# Writes a code's blocks as example.LANGUAGE, and the line that it should give as expected.
extract() {
    awk -v code="$1" '
        /^##/ { inside = $2 == code }
        !inside { next }
        /^```/ { file = file == "" ? "example." substr($0, 4) : ""; next }
        file != "" { print > file; next }
        /It is advisory/ { print > "advisory" }
        /^    / { print substr($0, 5) > "expected" }' "$PAGE"
}

complete_example() {
    if [[ -f example.obj ]]; then
        cp example.obj shape.obj
        [[ -f example.scd ]] || echo '(Include top "shape.obj")' >example.scd
    fi
    if [[ -f example.scd ]]; then
        cp example.scd scene
        grep -q Render example.scd || echo '(Render top)' >>scene
        if grep -q ball example.scd; then echo '(Sphere ball)' >>scene; fi
    elif [[ -f example.cs4451 ]]; then
        cp example.cs4451 scene
        grep -q ^window example.cs4451 || window top >>scene
    else
        bash example.sh
    fi
}

@test "the page lists every code, with its severity" {
    run -0 scenec --check --diagnostics=sarif - <<<'(Sphere s) (Render s)'
    assert_equal "$(sed -nE 's/^    [^ ]+ (error|warning): .* \[(.*)\]$/\2 \1/p' "$PAGE")" \
        "$(jq -r '.runs[0].tool.driver.rules[] | "\(.id) \(.defaultConfiguration.level)"' <<<"$output")"
}

@test "each example gives its code, place, message and status" {
    convert -size 2x2 xc:red tile.png
    [[ $(documented_codes | wc -l) -gt 50 ]]
    for code in $(documented_codes); do
        rm -f example.* advisory expected scene scene.bin
        extract "$code"
        complete_example
        flags=()
        [[ ! -f example.flags ]] || read -ra flags <example.flags
        run scenec --check scene "${flags[@]}"
        assert_equal "$(grep -E '^[^ ]+ (error|warning):' <<<"$output")" "$(<expected)"
        assert_contains "$(<expected)" "[$code]"
        if grep -q '^[^ ]* error:' expected; then
            assert_equal "$code $status" "$code 1"
            [[ $code == unformatted ]] || run -1 scenec scene "${flags[@]}"
            [[ ! -e scene.bin ]]
        else
            assert_equal "$code $status" "$code 0"
            run -1 scenec --check "-Werror=$code" scene
            run scenec --check -Werror scene
            assert_equal "$code $status" "$code $([[ -e advisory ]] && echo 0 || echo 1)"
            run -0 scenec --check -Werror "-Wno-$code" scene
            assert_equal "$output" ''
            run -0 scenec scene
            run -0 scenec --dump scene.bin
        fi
    done
}
