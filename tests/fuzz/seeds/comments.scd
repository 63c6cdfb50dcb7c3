# first


( # after a bracket
 Let (f # in a signature
  a b) {a # in braces
  * -b ^ 2 + max(a , # after a comma

  b) % 3 + (1 + 2)(3 + 4) + 2 sin (t) + 1000000000000000000000000000000 / 20000000000000000000000000000000 < 3 || !a})
(G g (params (k 1)   (n {f(1,2)}))

  (I (Rect) (Xform 1 0 0 # a row
    0 1 0
    0 0 1) (color "#f80"))	
  (If k (I a (Text "{k + n}\"#")) (Else
  # alone
  )))(Render g) # last
