(Import p "parts.scd")
(G g (I p.a (with (k {p.f(p.n)}))) (I p (color "#f80"))
  (I (Box (material p.m)) (T {p.