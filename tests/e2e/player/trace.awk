# Traces one ellipsoid in double precision, straight from the shading formula, and prints a PPM.
# The eye is at the origin and looks down -z. Its input is lines of:
#
#   view SIZE HALF NEAR              HALF is the picture's half width at a distance of 1
#   ellipsoid X Y Z  A B C           its centre and its semi-axes
#   material R G B  KA KD KS KSP KSM
#   ambient R G B
#   directional R G B  X Y Z         the way in which it travels
#   point R G B  X Y Z  FALLOFF DEAD
#   spot R G B  X Y Z  FALLOFF DEAD ANGULAR  X Y Z

function take(v, first,    k) { for (k = 0; k < 3; k++) v[k] = $(first + k) }
function dot(a, b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] }
function positive(x) { return x > 0 ? x : 0 }

function normalise(v,    k, size) {
    size = sqrt(dot(v, v))
    for (k = 0; k < 3; k++) v[k] /= size
    return size
}

function add_light(line,    k, l, r, axis, distance, strength, facing) {
    $0 = line
    take(l, 5)
    for (k = 0; k < 3; k++) l[k] = $1 == "directional" ? -l[k] : l[k] - p[k]
    distance = normalise(l)
    strength = $1 == "directional" ? 1 : 1 / (distance + $9) ^ $8
    if ($1 == "spot") {
        take(axis, 11)
        normalise(axis)
        strength *= positive(-dot(l, axis)) ^ $10
    }
    facing = dot(n, l)
    for (k = 0; k < 3; k++) r[k] = 2 * facing * n[k] - l[k]
    for (k = 0; k < 3; k++)
        shade[k] += $(2 + k) * strength * (kd * color[k] * positive(facing) + \
            ks * (ksm * color[k] + 1 - ksm) * positive(dot(r, v)) ^ ksp)
}

function trace(x, y,    k, ray, o, d, a, b, root, s, side) {
    ray[0] = x; ray[1] = y; ray[2] = -1
    for (k = 0; k < 3; k++) { o[k] = -centre[k] / axes[k]; d[k] = ray[k] / axes[k]; shade[k] = 0 }
    a = dot(d, d); b = dot(o, d); root = b * b - a * (dot(o, o) - 1)
    if (root < 0) return
    s = (-b - sqrt(root)) / a
    if (s < near) s = (-b + sqrt(root)) / a
    if (s < near) return
    for (k = 0; k < 3; k++) { p[k] = s * ray[k]; v[k] = -p[k]; n[k] = (p[k] - centre[k]) / axes[k] ^ 2 }
    normalise(v); normalise(n)
    side = dot(n, v) < 0 ? -1 : 1
    for (k = 0; k < 3; k++) { n[k] *= side; shade[k] = ka * color[k] * ambient[k] }
    for (k = 0; k < count; k++) add_light(lights[k])
}

$1 == "view" { size = $2; half = $3; near = $4 }
$1 == "ellipsoid" { take(centre, 2); take(axes, 5) }
$1 == "material" { take(color, 2); ka = $5; kd = $6; ks = $7; ksp = $8; ksm = $9 }
$1 == "ambient" { take(ambient, 2) }
$1 ~ /directional|point|spot/ { lights[count++] = $0 }

END {
    print "P3", size, size, 255
    for (row = 0; row < size; row++)
        for (column = 0; column < size; column++) {
            trace(half * ((2 * column + 1) / size - 1), half * (1 - (2 * row + 1) / size))
            for (i = 0; i < 3; i++) print int(255 * (shade[i] > 1 ? 1 : shade[i]) + 0.5)
        }
}
