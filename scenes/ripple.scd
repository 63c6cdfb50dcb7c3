# Two corks bob in a tank, and their ripples interfere.

(Scene (frames 0 49) (size 800 500) (background "#101820"))
(Let (ring x z) {cos(3.2hypot(x, z) - tau t/50)/(2.5 + hypot(x, z)^2/5)})
(Let (height x z) {ring(x - 2.5, z) + ring(x + 2.5, z)})
(Material water (ka 0.45) (kd 0.7) (ks 0.6) (ksp 60))

(G tank
    (I (Camera (fov 30)) (lookat 4 17 23  0 -1.8 0))
    (I sky (Light (color 1 1 1)))
    (I sun (Light (type directional) (color 1 0.95 0.85)) (lookat -6 9 -7  0 0 0))
    (I water
        (Patch (u 0 tau 112) (v 0 10 50) (material water)
            (Let h {height(v cos(u), v sin(u))})
            (p {v cos(u)} h {v sin(u)}) (hsv {0.58 - h/7} {0.8 - h/3} {0.7 + h/2})))
    (I rim (Torus (radius 10 0.3) (material water)) (color "#c9d4df"))
    (For side -1 1 2
        (I cork (Sphere (radius 0.5) (material water))
            (T {2.5side} {height(2.5, 0) + 0.2} 0) (color "#ff6b4a"))))

(Render tank)
