#!/usr/bin/env bats
# The manual's examples compile, its links lead somewhere, and its limits and flags are the real ones.

load ../common

# example PAGE LANGUAGE: the page's code blocks in that language.
example() {
    sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/\`\`\`/!p}" "$ROOT/$1"
}

@test "each language's example compiles without a warning" {
    example docs/obj.md obj >square.obj
    example docs/scd.md scd | csplit -s -z - '/^(Render/1' '{*}'
    for scene in xx*; do
        compile -Werror <"$scene"
        sceneplay scene.bin --info --json | jq .shapes
    done >shapes
    assert_equal "$(xargs <shapes)" "4 12 $((2 ** 30))"
    example docs/models.md scd | compile -Werror
    example docs/cs4451.md cs4451 | compile -Werror
    assert_equal "$(sceneplay scene.bin --list | wc -l)" 3
}

@test "every link in the manual has its file" {
    local page link count=0
    for page in "$ROOT"/README.md "$ROOT"/docs/*.md; do
        while read -r link; do
            [[ -e ${page%/*}/$link ]] || assert_equal "$page: $link" 'a file'
            count=$((count + 1))
        done < <(grep -oP '(\]\(|src=")\K[^)#":]+(?=[)#"])' "$page")
    done
    ((count > 20))
}

check_limits() {
    python3 "$ROOT/tests/manual/limits.py" "${2:-$ROOT/format/limits.h}" "$1"
}

check_scenec() {
    python3 "$ROOT/tests/manual/flags.py" scenec "$1"
}

check_sceneplay() {
    python3 "$ROOT/tests/manual/flags.py" sceneplay "$1"
}

# caught CHECK PAGE EDIT COMPLAINT: the check fails on the page as sed edits it.
caught() {
    sed "$3" "$ROOT/docs/$2" >edited
    local said
    said=$("check_$1" edited 2>&1) && return 1
    assert_contains "$said" "$4"
}

@test "each limit has one row, with its value" {
    check_limits "$ROOT/docs/limits.md"
}

@test "a limit that is wrong, missing or surplus is caught" {
    caught limits limits.md '/LIMIT_DEPTH/s/10,000/100,000/' 'LIMIT_DEPTH is not 100,000'
    caught limits limits.md 's/10³⁷/10³⁸/' 'LIMIT_COORDINATE is not'
    caught limits limits.md '/LIMIT_FIT_FRAMES/d' 'LIMIT_FIT_FRAMES is missing'
    caught limits limits.md '/LIMIT_STACK/p' 'surplus row'
    caught limits limits.md '/LIMIT_STACK/a| Cameras | 64 | |' 'surplus row: Cameras'
    sed 's/LIMIT_LIGHTS = 64/LIMIT_LIGHTS = 128, LIMIT_CAMERAS = 64/' "$ROOT/format/limits.h" >limits.h
    run -1 check_limits "$ROOT/docs/limits.md" limits.h
    assert_equal "$output" $'LIMIT_LIGHTS is not 64\nLIMIT_CAMERAS is missing'
}

@test "each man page has exactly its program's options, with their arguments" {
    check_scenec "$ROOT/docs/man/scenec.1"
    check_sceneplay "$ROOT/docs/man/sceneplay.1"
}

@test "an option that is wrong, missing or surplus is caught" {
    caught scenec man/scenec.1 '/^.B \\-\\-dump$/d' '--dump is missing' # though the synopsis has it
    caught scenec man/scenec.1 's/\\-\\-lenient/&ly/' '--leniently does not exist'
    caught scenec man/scenec.1 's/^.B \\-z$/& level/' '-z level takes no value'
    caught scenec man/scenec.1 's/errors " N"/errors/' '--max-errors takes a value'
    caught scenec man/scenec.1 's/ | sarif//' 'takes text|json|sarif|github'
    caught scenec man/scenec.1 's/\\-MD/\\-MM/' $'-MM is refused\n-MD is missing'
    caught scenec man/scenec.1 's/\\-MF " .*/\\-MF/' '-MF is refused'
    caught sceneplay man/sceneplay.1 's/^.SS Time$/&\n.TP\n.B \\-\\-loop/' '--loop does not exist'
    caught sceneplay man/sceneplay.1 's/" W" x H/" W" , H/' '--size W,H takes XxX'
    caught sceneplay man/sceneplay.1 's/" R" , G , B/" R" , G/' '--background R,G takes X,X,X'
    caught sceneplay man/sceneplay.1 's/\\-\\-fit .*/\\-\\-fit " A:B"/' 'takes an optional value'
}
