# The planets, with labels that face the camera. Sizes, distances and years are not to scale.

(Scene (frames 0 719) (size 960 540) (background "#070b14"))
(Material glow (ka 2.2))
(Let (distance k) {2.6 + 2.6k})
(Let (x k) {distance(k) cos(2.4k + (9 - k) tau t/720)})
(Let (z k) {-distance(k) sin(2.4k + (9 - k) tau t/720)})

(G planet (params (k 1) (size 1))
    (I orbit (Circle (radius {distance(k) + 0.04}) (inner {distance(k) - 0.04}) (material glow))
        (R -90 1 0 0) (opacity 0.45))
    (I globe (Sphere (radius size)) (T {x(k)} 0 {z(k)}))
    (If {k == 6}
        (I rings (Circle (radius 2.5) (inner 1.6) (material glow))
            (R -80 1 0 0.3) (T {x(k)} 0 {z(k)}) (opacity 0.6))))

(G system
    (I (Camera (fov 27)) (lookat 0 30 56  0 -2.5 0))
    (I night (Light (color 0.45 0.45 0.45)))
    (I sunlight (Light (type point) (color 1 1 0.9)))
    (I sun (Sphere (radius 2.2) (material glow)) (color "#ffc53d"))
    (I mercury planet (with (k 1) (size 0.4)) (color "#b8b0a8"))
    (I (Text "Mercury" (size 1.1) (facing) (material glow)) (T {x(1)} 1.5 {z(1)}))
    (I venus planet (with (k 2) (size 0.65)) (color "#f0cf8e"))
    (I (Text "Venus" (size 1.1) (facing) (material glow)) (T {x(2)} 1.8 {z(2)}))
    (I earth planet (with (k 3) (size 0.7)) (color "#4f9dff"))
    (I (Text "Earth" (size 1.1) (facing) (material glow)) (T {x(3)} 1.8 {z(3)}))
    (I mars planet (with (k 4) (size 0.5)) (color "#e8693c"))
    (I (Text "Mars" (size 1.1) (facing) (material glow)) (T {x(4)} 1.6 {z(4)}))
    (I jupiter planet (with (k 5) (size 1.5)) (color "#e0b084"))
    (I (Text "Jupiter" (size 1.1) (facing) (material glow)) (T {x(5)} 2.8 {z(5)}))
    (I saturn planet (with (k 6) (size 1.25)) (color "#ecd9a0"))
    (I (Text "Saturn" (size 1.1) (facing) (material glow)) (T {x(6)} 2.5 {z(6)}))
    (I uranus planet (with (k 7) (size 0.9)) (color "#9fe6ea"))
    (I (Text "Uranus" (size 1.1) (facing) (material glow)) (T {x(7)} 2.1 {z(7)}))
    (I neptune planet (with (k 8) (size 0.9)) (color "#5573ff"))
    (I (Text "Neptune" (size 1.1) (facing) (material glow)) (T {x(8)} 2.1 {z(8)}))
    (For k 1 300
        (I star (Sphere (radius {0.05 + 0.1rand(k)^3}) (material glow))
            (T {120rand(k, 1) - 60} {70rand(k, 2) - 70} -45))))

(Render system)
