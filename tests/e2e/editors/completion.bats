#!/usr/bin/env bats
# Bash completion, against the options that the programs really take.

load ../common

# offers WORD...: what is offered for the last word, in order.
offers() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    # shellcheck source=compiler/editors/completion.bash
    source "$ROOT/compiler/editors/completion.bash"
    "$(complete -p "$1" | cut -d ' ' -f 3)" || true
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort | paste -sd ,
}

# options PROGRAM: each, and 1 if it needs a value.
options() {
    LD_PRELOAD=$BUILD/tests/print_options.so ASAN_OPTIONS=verify_asan_link_order=0 "$1"
}

@test "every option is offered, and no other" {
    for program in scenec sceneplay; do
        assert_equal "$(offers $program - | tr , '\n' | sed -E 's/^(-[MOW]).*/\1/' | uniq)" \
            "$(options $program | cut -d ' ' -f 1 | LC_ALL=C sort)"
    done
}

@test "a scene is offered after a flag, and not as an option's value" {
    touch x.scd
    for program in scenec sceneplay; do
        while read -r option value; do
            assert_equal "$option $(offers $program "$option" x)" "$option $([[ $value == 1 ]] || echo x.scd)"
        done < <(options $program | grep -v '^-[MOW]\|--dump')
    done
}

@test "an option's choices are those that the program lists when it refuses one" {
    local count=0 choices
    for program in scenec sceneplay; do
        while read -r option; do
            choices=$($program "$option=?" 2>&1 | sed -En 's/.* takes ([a-z0-9]+(\|[a-z0-9]+)+|([a-z]+, )+[a-z]+ or [a-z]+)[,;] .*/\1/p')
            [[ -n $choices ]] || continue
            choices=$(sed -E 's/\||, | or /\n/g' <<<"$choices" | LC_ALL=C sort | paste -sd ,)
            assert_equal "$(offers $program "$option" '')" "$choices"
            assert_equal "$(offers $program "$option" =)" "$choices"
            count=$((count + 1))
        done < <(options $program | sed -n 's/^\(--.*\) 1$/\1/p')
    done
    ((count >= 5))
    assert_equal "$(offers scenec --view = f)" flat
}

@test "files are offered by their kind" {
    mkdir art
    touch 'a b.scd' a.txt a.bin a.png a.c
    assert_equal "$(offers scenec a)" 'a b.scd,a.txt,art'
    assert_equal "$(offers scenec --dump a)" a.bin,art
    assert_equal "$(offers scenec -I a)" art
    assert_equal "$(offers sceneplay a)" 'a b.scd,a.bin,a.txt,art'
    assert_equal "$(offers sceneplay a.bin -o a)" a.png,art
}
