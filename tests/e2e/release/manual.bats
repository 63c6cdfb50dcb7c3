#!/usr/bin/env bats
# The manual's examples compile, its links lead somewhere, and its limits are the real ones.

load ../common

# example PAGE LANGUAGE: the page's code blocks in that language.
example() {
    sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/\`\`\`/!p}" "$ROOT/$1"
}

@test "each language's example compiles without a warning" {
    example docs/obj.md obj >square.obj
    example docs/scd.md scd | compile -Werror
    assert_equal "$(sceneplay scene.bin --list | wc -l)" 4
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

@test "the page of limits has every limit's value" {
    local value count=0
    while read -r value; do
        grep -qw $((value)) <(tr -d , <"$ROOT/docs/limits.md")
        count=$((count + 1))
    done < <(grep -oP '^ +LIMIT_\w+ = \K[0-9 <]+' "$ROOT/format/limits.h")
    assert_equal $count "$(grep -c '^ *LIMIT_' "$ROOT/format/limits.h")"
}
