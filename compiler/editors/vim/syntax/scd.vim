" SCD scenes. A word is a keyword only just after a bracket.
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,_,192-255

syntax match scdOpening '(' nextgroup=scdStatement,scdKey skipwhite
syntax keyword scdStatement contained
      \ I G Include Sphere Material Light Camera Render Let For If Else params with Import
      \ Library Scene Rect Circle Polygon Line Text Image Box Cylinder Torus Patch
syntax keyword scdKey contained
      \ T S R Xform color lod radius material morph type falloff deaddistance angularfalloff
      \ perspective l r b t n f texture ka kd ks ksp ksm kt ktn ma ml ms msp msm mt mtn lookat
      \ hsv time opacity fov frames size background title view extent boxes samples fit
      \ materials kr offset p u v round inner arc sides width closed arrow height bottom top
      \ extrude facing align font
" This one word is both, and custom tells them apart.
syntax case match
syntax keyword scdStatement contained Material
syntax case ignore

syntax match scdNumber '\v[-+]?(<\d+\.?\d*|\.\d+)(e[-+]?\d+)?' display
syntax match scdComment '#.*' contains=@Spell
syntax match scdTime '\<t\>' display

" An expression that lacks its brace ends before the next statement.
syntax region scdExpression matchgroup=scdBrace start='{' end='}' end='^\ze('
      \ contains=scdName,scdNumber,scdOperator,scdComment
syntax match scdOperator '[-+*/%^<>=!&|]' contained display
syntax match scdName '\v(\k&\D)(\k|\.)*' contained display
syntax match scdTime '\vt(\k|\.)@!' contained containedin=scdExpression,scdValue
syntax match scdConstant '\v(dgr|pi|tau)(\k|\.)@!'
      \ contained containedin=scdExpression,scdValue
syntax match scdFunction '\v(sin|cos|tan|asin|acos|atan|exp|ln|log|sqrt|abs|floor|ceil|
      \round|sign|min|max|pow|atan2|mod|clamp|mix|step|smoothstep|
      \tg|arcsin|arccos|arctan|atg|arctg|fract|hypot|if|keys|ease|
      \spline|rand|noise)\ze\s*\('
      \ contained containedin=scdExpression,scdValue

syntax region scdString start='"' skip='\\.' end='"' end='$' contains=scdEscape,scdValue keepend
syntax match scdEscape '\\[n"\\{}]' contained
syntax region scdValue matchgroup=scdBrace start='{' end='}' contained oneline
      \ contains=scdName,scdNumber,scdOperator

highlight default link scdStatement Statement
highlight default link scdKey Type
highlight default link scdNumber Number
highlight default link scdComment Comment
highlight default link scdTime Special
highlight default link scdBrace Delimiter
highlight default link scdOperator Operator
highlight default link scdConstant Constant
highlight default link scdFunction Function
highlight default link scdString String
highlight default link scdEscape SpecialChar

let b:current_syntax = 'scd'
