#!/usr/bin/env bats
# Includes go one way, between the project's folders and between the runtime's files.

load ../common

# includes TREE: prints "file header" for each include of a header that is in the tree.
includes() (
    cd "$1" || exit
    grep -rHo --include='*.[chly]' '^#include "[^"]*"' common format runtime compiler player |
        sed 's/:#include "/ /; s/"$//' |
        while read -r file header; do
            [[ ! -e $header ]] || echo "$file $header"
        done
)

# upward_includes TREE: prints the includes that reach a later layer, or a file that is in none.
# The compiler and the player are side by side, so neither may include the other.
upward_includes() {
    includes "$1" | awk '
        function layer(path,    i) {
            for (i = 1; i <= count; i++) if (path ~ "^(" layers[i] ")") return i
            return 0
        }
        BEGIN {
            count = split("common/ format/ runtime/scene[.] runtime/file[.] runtime/math/ " \
                "runtime/vm[.] runtime/pose/ runtime/walk/ runtime/ray/ runtime/stream/ " \
                "runtime/camera/ runtime/pick/ runtime/view[./] compiler/base/ compiler/image/ compiler/font/ " \
                "compiler/(diagnostics/|files/reader|options|compilation) compiler/files/ " \
                "compiler/syntax/ compiler/mesh/ compiler/model/ compiler/(obj|stl|ply|gltf)/ " \
                "compiler/expression/ " \
                "compiler/scd/ compiler/cs4451/ compiler/parse[.] compiler/formatter/ compiler/assets/ " \
                "compiler/graph/ compiler/shapes/ compiler/resolve/ compiler/check/ compiler/expand/ " \
                "compiler/emit/ compiler/compile[.] compiler/lsp/ compiler/(cli/|dump|main) player/", layers, " ")
        }
        !layer($1) || !layer($2) || layer($1) < layer($2) || $1 ~ /^player/ && $2 ~ /^compiler/'
}

# sort_modules TREE: fails if the runtime's files, each taken with its header, include in a circle.
sort_modules() {
    includes "$1" | sed -n '/^runtime/ s/\.[ch]\b//gp' | tsort
}

copy_sources() {
    cp -r "$ROOT"/{common,format,runtime,compiler,player} .
}

@test "no folder includes one above it" {
    assert_contains "$(includes "$ROOT")" 'runtime/view/pick.c runtime/view.h'
    assert_equal "$(upward_includes "$ROOT")" ''
}

@test "the runtime's files do not include one another in a circle" {
    sort_modules "$ROOT"
}

@test "the layers below the view do not know of it" {
    cd "$ROOT/runtime"
    assert_equal "$(grep -rlw scene_view . | cut -d / -f 2 | LC_ALL=C sort -u | xargs)" 'scene.h view view.h'
}

@test "an include that goes the wrong way is caught" {
    copy_sources
    echo '#include "runtime/view.h"' >>runtime/walk/cull.c
    echo '#include "runtime/vm.h"' >>format/read.c
    assert_equal "$(upward_includes . | sort)" $'format/read.c runtime/vm.h\nruntime/walk/cull.c runtime/view.h'
    run -1 sort_modules .
    assert_contains "$output" loop
}
