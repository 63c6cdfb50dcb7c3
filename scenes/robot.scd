# A robot that walks on a small moon, and waves. Each joint is a group whose origin is its pivot.
# The robot faces +z. 14.4dgr*t is one pair of steps in 25 frames, and the moon turns once in 100.

(Material paint (ka 1.3) (kd 0.9) (ks 0.45) (ksp 30))
(Material steel (color 0.55 0.6 0.68) (ka 0.8) (kd 0.7) (ks 0.9) (ksp 14) (ksm 0.6))
(Material glass (color 0.03 0.05 0.1) (ka 1) (kd 1) (ks 0.5) (ksp 60))
(Material glow (ka 4.2))
(Material dust (texture "textures/moon.jpg") (ka 0.7) (kd 0.85))

(Include block "shapes/block.obj" (material paint))
(Include screen "shapes/block.obj" (material glass))
(Include rod "shapes/rod.obj" (material steel))
(Include stars "shapes/stars.obj")
(Sphere ball (material paint))
(Sphere bearing (material steel))
(Sphere lamp (material glow))
(Sphere moon (radius 1.9) (material dust))

(Light key (type directional) (color 0.95 0.88 0.78))
(Light rim (type point) (color 0.25 0.4 0.75))
(Light fill (type ambient) (color 0.24 0.25 0.3))
(Camera eye (l -0.2) (r 0.2) (b -0.2) (t 0.2) (n 1) (f 100))

(G walk
    (I eye eye (T 0 1.95 17.5) (R -8 1 0 0))
    (I key key (R -32 1 0 0) (R -12 0 1 0))
    (I rim rim (T 9 5 -3))
    (I fill fill)
    (I bright_stars stars (S 30 30 30) (color 0.85 0.88 1))
    (I faint_stars stars (S 30 30 30) (R 130 0 0 1) (color 0.45 0.45 0.6))
    (I moon moon (R {-3.6t} 0 1 0) (R -90 0 0 1) (R 35 0 1 0) (T 0 -1.9 0))
    (I robot robot (T 0 {1.78 + 0.09cos(28.8dgr*t)} 0) (R 35 0 1 0) (color 1 0.5 0.12)))

(Render walk)

(G robot
    (I pelvis block (S 0.46 0.2 0.32) (T 0 0.08 0) (color 0.92 0.92 0.9))
    (I left_leg left_leg (R {-8 - 25sin(14.4dgr*t)} 1 0 0) (T 0.32 0 0))
    (I right_leg right_leg (R {-8 + 25sin(14.4dgr*t)} 1 0 0) (T -0.32 0 0))
    (I trunk trunk (R {7sin(14.4dgr*t)} 0 1 0) (R 3 1 0 0) (T 0 0.3 0)))

# ---- Above the waist ----

(G trunk
    (I waist bearing (S 0.34 0.2 0.26))
    (I chest block (S 0.66 0.56 0.45) (T 0 0.66 0))
    (I panel screen (S 0.36 0.2 0.05) (T 0 0.76 0.43))
    (I pulse lamp (S 0.07 0.07 0.04) (T {0.22sin(7.2dgr*t)} 0.76 0.48) (color 0.4 1 0.5))
    (I pack block (S 0.45 0.42 0.2) (T 0 0.7 -0.58) (color 0.92 0.92 0.9))
    (I neck rod (S 0.16 0.3 0.16) (T 0 1.45 0))
    (I head head (R {5sin(7.2dgr*t)} 0 0 1) (R {-18 + 12sin(3.6dgr*t)} 0 1 0) (T 0 1.35 0))
    (I left_arm swinging_arm (R 10 0 0 1) (R {30sin(14.4dgr*t)} 1 0 0) (T 0.8 0.98 0))
    (I right_arm waving_arm (R {-105 + 6sin(14.4dgr*t)} 0 0 1) (T -0.8 0.98 0)))

# The eyes blink at frame 70.
(G head
    (I skull block (S 0.68 0.5 0.52) (T 0 0.5 0) (color 0.92 0.92 0.9))
    (I visor screen (S 0.52 0.3 0.1) (T 0 0.5 0.46))
    (I eyes eyes (S 1 {clamp(abs(mod(t, 100) - 70) / 3, 0.1, 1)} 1) (T 0 0.52 0.56))
    (I left_ear ball (S 0.12 0.22 0.22) (T 0.68 0.5 0))
    (I right_ear ball (S 0.12 0.22 0.22) (T -0.68 0.5 0))
    (I aerial aerial (R {10sin(28.8dgr*t)} 1 0 0) (T 0 0.98 0)))

(G eyes
    (I left lamp (S 0.1 0.14 0.03) (T 0.22 0 0) (color 0.3 0.9 1))
    (I right lamp (S 0.1 0.14 0.03) (T -0.22 0 0) (color 0.3 0.9 1)))

(G aerial
    (I mast rod (S 0.025 0.4 0.025) (T 0 0.4 0))
    (I beacon lamp (S 0.09 0.09 0.09) (T 0 0.44 0) (color {0.7 + 0.3sin(14.4dgr*t)} 0.15 0.12)))

(G swinging_arm
    (I upper upper_arm)
    (I forearm forearm (R {-35 + 18sin(14.4dgr*t)} 1 0 0) (T 0 -0.65 0)))

(G waving_arm
    (I upper upper_arm)
    (I forearm forearm (R {-48 + 24sin(14.4dgr*t)} 0 0 1) (T 0 -0.65 0)))

(G upper_arm
    (I shoulder ball (S 0.23 0.23 0.23) (color 0.92 0.92 0.9))
    (I bone rod (S 0.09 0.65 0.09)))

(G forearm
    (I elbow bearing (S 0.14 0.14 0.14))
    (I sleeve block (S 0.16 0.27 0.16) (T 0 -0.36 0))
    (I hand ball (S 0.19 0.22 0.15) (T 0 -0.78 0) (color 0.92 0.92 0.9)))

# ---- Legs: a knee bends while its leg swings forward ----

(G left_leg
    (I thigh thigh)
    (I shin shin (R {14 + 48max(cos(14.4dgr*t), 0)^2} 1 0 0) (T 0 -0.8 0)))

(G right_leg
    (I thigh thigh)
    (I shin shin (R {14 + 48max(-cos(14.4dgr*t), 0)^2} 1 0 0) (T 0 -0.8 0)))

(G thigh
    (I hip bearing (S 0.2 0.2 0.2) (T 0 -0.08 0))
    (I bone rod (S 0.11 0.8 0.11)))

(G shin
    (I knee bearing (S 0.17 0.17 0.17))
    (I boot block (S 0.2 0.37 0.2) (T 0 -0.48 0))
    (I foot block (S 0.24 0.12 0.38) (T 0 -0.94 0.13) (color 0.92 0.92 0.9)))
