# A robot that walks on a small moon, and waves. Each joint is a group whose origin is its pivot.
# The robot faces +z, and stands on y = 0. crowd.scd imports it.

(Scene (frames 0 99))

# One pair of steps takes 25 frames, and the moon turns once in 100.
(Let stride {tau t/25})
(Let swing {sin(stride)})

(Material paint (ka 1.3) (kd 0.9) (ks 0.45) (ksp 30))
(Material shell (color 0.92 0.92 0.9) (ka 1.3) (kd 0.9) (ks 0.45) (ksp 30))
(Material steel (color 0.55 0.6 0.68) (ka 0.8) (kd 0.7) (ks 0.9) (ksp 14) (ksm 0.6))
(Material glass (color 0.03 0.05 0.1) (ka 1) (kd 1) (ks 0.5) (ksp 60))
(Material glow (ka 4.2))
(Material dust (texture "textures/moon.jpg") (ka 0.7) (kd 0.85))

(Include block "shapes/block.obj" (material paint))
(Include plate "shapes/block.obj" (material shell))
(Include screen "shapes/block.obj" (material glass))
(Include rod "shapes/rod.obj" (material steel))
(Include stars "shapes/stars.obj")
(Sphere ball (material shell))
(Sphere bearing (material steel))
(Sphere lamp (material glow))

(G walk
    (I eye (Camera (l -0.2) (r 0.2) (b -0.2) (t 0.2) (f 100)) (T 0 1.95 17.5) (R -8 1 0 0))
    (I lights)
    (I bright_stars stars (S 30) (color 0.85 0.88 1))
    (I faint_stars stars (S 30) (R 130) (color 0.45 0.45 0.6))
    (I moon (Sphere (radius 1.9) (material dust))
        (R {-3.6t} 0 1 0) (R -90) (R 35 0 1 0) (T 0 -1.9 0))
    (I robot (R 35 0 1 0) (color 1 0.5 0.12)))

(Render walk)

(G lights
    (I key (Light (type directional) (color 0.95 0.88 0.78)) (R -32 1 0 0) (R -12 0 1 0))
    (I rim (Light (type point) (color 0.25 0.4 0.75)) (T 9 5 -3))
    (I fill (Light (type ambient) (color 0.24 0.25 0.3))))

# The right leg is the left one, half a stride later.
(G robot (params (waves 1))
    (Let hips {1.78 + 0.09cos(2stride)})
    (I pelvis plate (S 0.46 0.2 0.32) (T 0 {hips + 0.08} 0))
    (I left leg (T 0.32 hips 0))
    (I right leg (time {t + 12.5}) (T -0.32 hips 0))
    (I trunk (with (waves waves)) (R {7swing} 0 1 0) (R 3 1 0 0) (T 0 {hips + 0.3} 0)))

(G trunk (params (waves 1))
    (I waist bearing (S 0.34 0.2 0.26))
    (I chest block (S 0.66 0.56 0.45) (T 0 0.66 0))
    (I panel screen (S 0.36 0.2 0.05) (T 0 0.76 0.43))
    (I pulse lamp (S 0.07 0.07 0.04) (T {0.22sin(stride/2)} 0.76 0.48) (color 0.4 1 0.5))
    (I pack plate (S 0.45 0.42 0.2) (T 0 0.7 -0.58))
    (I neck rod (S 0.16 0.3 0.16) (T 0 1.45 0))
    (I head (R {5sin(stride/2)}) (R {-18 + 12sin(stride/4)} 0 1 0) (T 0 1.35 0))
    (I left arm (R 10) (R {30swing} 1 0 0) (T 0.8 0.98 0))
    (If waves
        (I right arm (with (waves 1)) (R {-105 + 6swing}) (T -0.8 0.98 0))
        (Else (I right arm (time {t + 12.5}) (R -10) (R {-30swing} 1 0 0) (T -0.8 0.98 0)))))

(G head
    (Let blink {keys(mod(t, 100), 67, 1, 70, 0.1, 73, 1)})
    (I skull plate (S 0.68 0.5 0.52) (T 0 0.5 0))
    (I visor screen (S 0.52 0.3 0.1) (T 0 0.5 0.46))
    (For side 1 -1 -2
        (I eye lamp (S 0.1 {0.14blink} 0.03) (T {0.22side} 0.52 0.56) (color 0.3 0.9 1))
        (I ear (Sphere (material paint)) (S 0.12 0.22 0.22) (T {0.68side} 0.5 0)))
    (I aerial (R {10sin(2stride)} 1 0 0) (T 0 0.98 0)))

(G aerial
    (I mast rod (S 0.025 0.4 0.025) (T 0 0.4 0))
    (I beacon lamp (S 0.09) (T 0 0.44 0) (color {0.7 + 0.3swing} 0.15 0.12)))

(G arm (params (waves 0))
    (I shoulder ball (S 0.23))
    (I bone rod (S 0.09 0.65 0.09))
    (If waves
        (I forearm (R {-48 + 24swing}) (T 0 -0.65 0))
        (Else (I forearm (R {-35 + 18swing} 1 0 0) (T 0 -0.65 0)))))

(G forearm
    (I elbow bearing (S 0.14))
    (I sleeve block (S 0.16 0.27 0.16) (T 0 -0.36 0))
    (I hand ball (S 0.19 0.22 0.15) (T 0 -0.78 0)))

(G leg (I thigh (R {-8 - 25swing} 1 0 0)))

# A knee bends while its leg swings forward.
(G thigh
    (I hip bearing (S 0.2) (T 0 -0.08 0))
    (I bone rod (S 0.11 0.8 0.11))
    (I shin (R {14 + 48max(cos(stride), 0)^2} 1 0 0) (T 0 -0.8 0)))

(G shin
    (I knee bearing (S 0.17))
    (I boot block (S 0.2 0.37 0.2) (T 0 -0.48 0))
    (I foot plate (S 0.24 0.12 0.38) (T 0 -0.94 0.13)))
