# The Earth and the Moon, for picking. Click where one covers the other: both are hit, nearest
# first. The orbit and the stars are lines and points, which are drawn but never picked.

(Material ocean (texture "textures/earth.jpg") (ka 1) (kd 1) (ks 0.22) (ksp 24))
(Material dust (texture "textures/moon.jpg") (ka 1) (kd 1))

(Sphere earth (radius 1) (material ocean))
(Sphere moon (radius 0.5) (material dust))
(Include circle "shapes/orbit.obj")
(Include stars "shapes/stars.obj")

(Light sun (type directional) (color 1.15 1.1 1))
(Light starlight (type ambient) (color 0.13 0.14 0.2))
(Camera eye (l -0.32) (r 0.32) (b -0.2) (t 0.2) (n 1) (f 100))

# The Moon turns with its orbit, so it always shows the Earth one face.
(G orbit
    (I line circle (S 2 2 2) (color 0.15 0.6 0.3))
    (I moon moon (T 0 0 2)))

(G sky
    (I bright stars (color 0.9 0.92 1))
    (I faint stars (R 100 0 0 1) (color 0.5 0.52 0.65))
    (I fainter stars (R 215 0 0 1) (color 0.35 0.3 0.3)))

(G system
    (I eye eye (T 0 -0.08 8.4) (R -15 1 0 0))
    (I sun sun (R -22 1 0 0) (R -42 0 1 0))
    (I starlight starlight)
    (I sky sky (S 30 30 30) (R -15 1 0 0))
    (I earth earth (R {3.6t} 0 1 0) (R -23.4 0 0 1))
    (I orbit orbit (R {3.6t + 35} 0 1 0) (R 5 0 0 1)))

(Render system)
