/* The singular value decomposition, by one-sided Jacobi rotations. */
#include "player/export/glb/decompose.h"

/* Floats would not show less. */
static const double NEGLIGIBLE = 1e-8;

enum {
    MOST_SWEEPS = 12
};

static const vec3 AXES[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static void turn_pair(vec3 *a, vec3 *b, double angle) {
    vec3 old = *a;
    *a = vec3_add_scaled(vec3_scale(old, cos(angle)), sin(angle), *b);
    *b = vec3_add_scaled(vec3_scale(*b, cos(angle)), -sin(angle), old);
}

/* Turns the columns of a matrix until they are at right angles, and those of `turn` with them. */
static void orthogonalize(vec3 columns[3], vec3 turn[3]) {
    for (int step = 0, settled = 0; step < 3 * MOST_SWEEPS && settled < 3; step++, settled++) {
        int i = step % 3;
        int j = (step + 1) % 3;
        double ii = vec3_dot(columns[i], columns[i]);
        double jj = vec3_dot(columns[j], columns[j]);
        double ij = vec3_dot(columns[i], columns[j]);
        if (fabs(ij) > NEGLIGIBLE * sqrt(ii) * sqrt(jj)) {
            double angle = atan(2 * ij / (ii - jj)) / 2;
            turn_pair(&columns[i], &columns[j], angle);
            turn_pair(&turn[i], &turn[j], angle);
            settled = -1;
        }
    }
}

/* The unit vector along what `v` has at right angles to the unit vector `axis`, or zero. */
static vec3 unit_across(vec3 v, vec3 axis) {
    vec3 across = vec3_add_scaled(v, -vec3_dot(v, axis), axis);
    return vec3_length(across) > 1e-3 * vec3_length(v) ? vec3_unit(across) : (vec3){0, 0, 0};
}

/* A right-handed frame along orthogonal columns, of which any may be zero. In a mirror, the
 * shortest is the one that runs against its axis. */
static void find_frame(const vec3 columns[3], vec3 frame[3]) {
    int last = 2;
    for (int i = 1; i >= 0; i--) {
        last = vec3_length(columns[i]) < (1 - NEGLIGIBLE) * vec3_length(columns[last]) ? i : last;
    }
    int first = (last + 1) % 3;
    int second = (last + 2) % 3;
    if (vec3_length(columns[first]) < vec3_length(columns[second])) {
        first = second;
        second = (last + 1) % 3;
    }
    frame[first] = vec3_length(columns[first]) > 0 ? vec3_unit(columns[first]) : AXES[first];
    frame[second] = unit_across(columns[second], frame[first]);
    for (int i = 0; vec3_length(frame[second]) == 0; i++) {
        frame[second] = unit_across(AXES[(second + i) % 3], frame[first]);
    }
    frame[last] = vec3_cross(frame[(last + 1) % 3], frame[(last + 2) % 3]);
}

/* Each of these rows is the quaternion, scaled by one of its own parts. The longest is the surest.
 */
static vec4 quaternion_of(const vec3 columns[3]) {
    vec3 x = columns[0];
    vec3 y = columns[1];
    vec3 z = columns[2];
    const vec4 rows[] = {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                         {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
                         {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                         {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}};
    vec4 best = {0, 0, 0, 1};
    double longest = 0;
    for (int i = 0; i < 4; i++) {
        double length = hypot(vec3_length(vec4_xyz(rows[i])), rows[i].w);
        best = length > longest ? vec4_scale(rows[i], 1 / length) : best;
        longest = max_of(length, longest);
    }
    return best;
}

static vec3 rotate(vec4 quaternion, vec3 v) {
    vec3 twice = vec3_scale(vec3_cross(vec4_xyz(quaternion), v), 2);
    return vec3_add(vec3_add_scaled(v, quaternion.w, twice),
                    vec3_cross(vec4_xyz(quaternion), twice));
}

static vec4 inverse_rotation(vec4 q) {
    return (vec4){-q.x, -q.y, -q.z, q.w};
}

struct affine affine_of(const mat4 *matrix) {
    const double largest = 1e100; /* whose squares' sums are finite */
    vec4 bottom = matrix->row[3];
    double shrink = bottom.w > 0 ? 1 / bottom.w : 0; /* what is past the horizon is left out */
    struct affine affine = {.origin = vec3_scale(mat4_origin(matrix), shrink),
                            .is_projective =
                                bottom.x != 0 || bottom.y != 0 || bottom.z != 0 || bottom.w <= 0};
    for (int i = 0; i < 3; i++) {
        vec3 column = vec3_add_scaled(mat4_direction(matrix, AXES[i]),
                                      -vec3_dot(vec4_xyz(bottom), AXES[i]), affine.origin);
        column = vec3_scale(column, shrink);
        affine.axes[i] = vec3_length(column) < largest ? column : AXES[i];
    }
    return affine;
}

/* `columns` are what the matrix makes of `turn`, and lie along `frame`. */
static struct decomposition gather(const vec3 turn[3], const vec3 columns[3], const vec3 frame[3],
                                   vec3 origin) {
    return (struct decomposition){
        {[FACTOR_SHEAR] = inverse_rotation(quaternion_of(turn)),
         [FACTOR_SCALE] = {vec3_dot(columns[0], frame[0]), vec3_dot(columns[1], frame[1]),
                           vec3_dot(columns[2], frame[2]), 0},
         [FACTOR_ROTATION] = quaternion_of(frame),
         [FACTOR_TRANSLATION] = {origin.x, origin.y, origin.z, 0}}};
}

struct decomposition decompose(const struct affine *matrix) {
    vec3 columns[3] = {matrix->axes[0], matrix->axes[1], matrix->axes[2]};
    vec3 turn[3] = {AXES[0], AXES[1], AXES[2]};
    vec3 frame[3];
    orthogonalize(columns, turn);
    find_frame(columns, frame);
    return gather(turn, columns, frame, matrix->origin);
}

/* Reverses two axes of a frame, if that brings it nearer to a rotation's. */
static void align_frame(vec3 frame[3], vec4 rotation) {
    double agreement[3];
    int best = 0;
    for (int i = 0; i < 3; i++) {
        agreement[i] = vec3_dot(frame[i], rotate(rotation, AXES[i]));
        best = agreement[i] > agreement[best] ? i : best;
    }
    int one = (best + 1) % 3;
    int other = (best + 2) % 3;
    if (agreement[one] + agreement[other] < 0) {
        frame[one] = vec3_scale(frame[one], -1);
        frame[other] = vec3_scale(frame[other], -1);
    }
}

/* Each Jacobi rotation is the least that will do, so from the last turn they find the nearest. */
struct decomposition decompose_near(const struct affine *matrix, const struct decomposition *last,
                                    bool shears) {
    vec3 columns[3];
    vec3 turn[3];
    vec3 frame[3];
    for (int i = 0; i < 3; i++) {
        turn[i] = shears ? rotate(inverse_rotation(last->factors[FACTOR_SHEAR]), AXES[i]) : AXES[i];
        columns[i] = vec3_add_scaled(
            vec3_add_scaled(vec3_scale(matrix->axes[0], turn[i].x), turn[i].y, matrix->axes[1]),
            turn[i].z, matrix->axes[2]);
    }
    if (shears) {
        orthogonalize(columns, turn);
    }
    find_frame(columns, frame);
    align_frame(frame, last->factors[FACTOR_ROTATION]);
    return gather(turn, columns, frame, matrix->origin);
}

void recompose(const struct decomposition *parts, vec3 axes[3]) {
    vec4 scale = parts->factors[FACTOR_SCALE];
    for (int i = 0; i < 3; i++) {
        vec3 v = rotate(parts->factors[FACTOR_SHEAR], AXES[i]);
        axes[i] = rotate(parts->factors[FACTOR_ROTATION],
                         (vec3){scale.x * v.x, scale.y * v.y, scale.z * v.z});
    }
}

bool factor_is_identity(enum factor factor, vec4 value) {
    double identity = factor == FACTOR_SCALE;
    vec3 change = vec3_sub(vec4_xyz(value), (vec3){identity, identity, identity});
    return vec3_length(change) <= (factor == FACTOR_TRANSLATION ? 0 : NEGLIGIBLE);
}
