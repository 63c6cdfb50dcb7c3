" CS4451 scenes. A word is a keyword only at the start of a line.
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,_,192-255,-,.

syntax match cs4451Start '^\s*\ze\a' nextgroup=cs4451Element,cs4451Setting
syntax keyword cs4451Element contained nextgroup=cs4451Name skipwhite
      \ group cube sphere polygon polygone mesh ambientlight pointlight window
syntax keyword cs4451Setting contained
      \ identity translate scale rotate rotateX rotateY rotateZ size lookat perspective
syntax match cs4451Name '\k\+' contained
syntax match cs4451Number '\v\S@<![-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\k@!' display
syntax match cs4451Comment '#.*' contains=@Spell

highlight default link cs4451Element Statement
highlight default link cs4451Setting Type
highlight default link cs4451Name Identifier
highlight default link cs4451Number Number
highlight default link cs4451Comment Comment

let b:current_syntax = 'cs4451'
