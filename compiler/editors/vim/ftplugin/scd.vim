if exists('b:did_ftplugin')
  finish
endif
let b:did_ftplugin = 1

setlocal comments=:# commentstring=#\ %s expandtab shiftwidth=4
setlocal indentkeys=!^F,o,O
let &l:indentexpr = expand('<SID>') . 'Indent()'
let b:undo_ftplugin = 'setlocal comments< commentstring< expandtab< shiftwidth< indentexpr< indentkeys<'

" One step further in than the line whose bracket is still open.
function! s:Indent() abort
  call cursor(v:lnum, 1)
  let is_text = 'synIDattr(synID(line("."), col("."), 0), "name") =~# "Comment\\|String"'
  let opening = searchpair('(', '', ')', 'bnW', is_text, max([v:lnum - 500, 1]))
  return opening > 0 ? indent(opening) + shiftwidth() : v:lnum > 500 ? -1 : 0
endfunction
