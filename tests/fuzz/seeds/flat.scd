(Include s "square.obj" (morph "wide.obj" {t/9})) # a comment
(Include e "ell.obj") (Include w "wire.obj")
(G pair (I a s (S 2 {1+sin(t)^2}) (R {90dgr t}) (color 1 .5 0)) (I b e (T -3 1e0) (lod {t%4})))
(G top (I p pair (Xform 1 .2 0 0 1 0 {t/99} 0 1)) (I q pair (lod 1) (T {clamp(t,-1,2)} 5.)) (I w w))
(Render top)
