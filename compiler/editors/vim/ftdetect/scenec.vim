" Vim takes .scd for other languages, which this overrides. A CS4451 scene is usually a .txt, and is
" known by its first element and its window.
function! s:IsCS4451() abort
  let first = matchstr(getline(1, 100), '^\s*[^#[:space:]]')
  return first =~? '\v^\s*(group|cube|sphere|polygone?|mesh|ambientlight|pointlight|window)\s'
endfunction

autocmd BufRead,BufNewFile *.scd let &l:filetype = s:IsCS4451() ? 'cs4451' : 'scd'
autocmd BufRead,BufNewFile *.cs4451 setlocal filetype=cs4451
autocmd BufRead *.txt
      \ if s:IsCS4451() && search('\c^\s*lookat\s\+[-+.0-9]', 'nw') | setlocal filetype=cs4451 | endif
