# Bash completion for scenec and sceneplay.

# _scene_offer COMPGEN-OPTION...: adds what compgen gives for the caller's $word.
_scene_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$word")
}

# _scene_offer_files EXTENSION...: those files, and every folder.
_scene_offer_files() {
    local extension
    compopt -o filenames 2>/dev/null
    _scene_offer -d
    for extension; do
        _scene_offer -f -X "!*.$extension"
    done
}

# Sets the caller's $word, and $option to the word before it. Bash splits --view=flat into three.
_scene_find_word() {
    word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]}
    COMPREPLY=()
    if [[ $word == = ]]; then
        word=
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]}
    fi
}

_scenec() {
    local word option
    _scene_find_word
    case $option,$word in
    --view,*) _scene_offer -W 'flat 3d' ;;
    --light-numbers,*) _scene_offer -W 'berkeley stanford' ;;
    --diagnostics,*) _scene_offer -W 'text json sarif github' ;;
    --color,*) _scene_offer -W 'auto always never' ;;
    -I,* | --confine,*) _scene_offer_files ;;
    -o,* | --output,*) _scene_offer_files bin ;;
    -MF,*) _scene_offer_files d ;;
    -D,* | --frames,* | --inputs-fd,* | --max-errors,* | --max-instances,*) ;;
    *,-*)
        _scene_offer -W '-D -I -MD -MF -O0 -Werror -h -o -w -z --check --color --confine
            --diagnostics --dump --format --frames --help --inputs-fd --lenient --light-numbers --lsp
            --max-errors --max-instances --output --version --view --watch'
        ;;
    *)
        if [[ " ${COMP_WORDS[*]} " == *' --dump '* ]]; then
            _scene_offer_files bin
        else
            _scene_offer_files scd txt cs4451
        fi
        ;;
    esac
}

_sceneplay() {
    local word option
    _scene_find_word
    case $option,$word in
    --renderer,*) _scene_offer -W 'auto opengl cpu' ;;
    -I,*) _scene_offer_files ;;
    -o,* | --output,*) _scene_offer_files png bmp ppm gif mp4 webm svg glb html ;;
    -D,* | -t,* | --background,* | --depth,* | --fps,* | --frames,* | --hide,* | --jiggle,*) ;;
    --max-nodes,* | --orbit,* | --pick,* | --samples,* | --set,* | --size,* | --threads,* | --time,*) ;;
    *,-*)
        _scene_offer -W '-D -I -h -o -t --background --boxes --depth --exact --fit --fps --frames
            --help --hide --info --jiggle --json --lenient --list --max-nodes --no-boxes --no-panel
            --orbit --output --panel --pick --renderer --samples --set --size --threads --time --trace
            --transparent --version'
        ;;
    *) _scene_offer_files scd txt cs4451 bin ;;
    esac
}

complete -F _scenec scenec
complete -F _sceneplay sceneplay
