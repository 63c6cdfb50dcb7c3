#include "player/export/glb/lights.h"

enum {
    MEASURED_SHAPES = 1000
};

struct lamp {
    const struct fmt_node *node;
    uint64_t switching; /* a chain */
    vec3 ambient;       /* that its light adds to, on the usual material */
    double distance; /* at which glTF's falloff is made to agree with its own; 0 if directional */
};

enum lamp_field {
    LAMP_COLOR,
    LAMP_INTENSITY,
    LAMP_CONE
};

/* The geometric mean of how far the first shapes are. Each counts for its size in the view, up to
 * a limit, so that stars, a sky or a vast floor do not decide. */
static double typical_distance(const struct exporter *e, vec3 position) {
    const double largest = 0.1; /* radians */
    double sum = 0;
    double weights = 0;
    int count = 0;
    for (struct walk walk = walk_start(e->pose, e->view->frames, WALK_GEOMETRY);
         count < MEASURED_SHAPES && walk_next(&walk);) {
        const struct walk_frame *frame = walk.at;
        if (frame->node->kind == FMT_GROUP) {
            walk_enter(&walk);
            continue;
        }
        struct hull hull = hull_transform(&frame->state->hull, &frame->world);
        double distance = max_of(vec3_length(vec3_sub(hull.center, position)), hull.radius / 2);
        double size = hull.radius / vec3_length(vec3_sub(hull.center, e->eye));
        if (isnormal(distance) && size < 1) {
            double weight = pow(min_of(size, largest), 2);
            sum += weight * log(distance);
            weights += weight;
        }
        count++;
    }
    return weights > 0 ? exp(sum / weights) : max_of(vec3_length(position), 1);
}

static vec3 usual_ambient(const struct exporter *e) {
    double ambient = 0;
    double diffuse = 0;
    for (uint32_t i = 0; i < e->tables->materials_count; i++) {
        struct fmt_node user = {.material = i};
        struct shape_material material = shape_material(e->pose, &user, (vec3){0, 0, 0});
        ambient += material.parameters[FMT_MATERIAL_AMBIENT];
        diffuse += material.parameters[FMT_MATERIAL_DIFFUSE];
    }
    return vec3_scale(e->ambient, diffuse > 0 ? clamp_to(ambient / diffuse, 0, 1) : 1);
}

/* A white face that looks at the light gets as bright as in our pictures, with the ambient light.
 */
static vec4 sample_lamp(struct exporter *e, const struct property *property) {
    const double faintest = 0.05; /* of a spot, where its cone ends */
    const struct lamp *lamp = property->subject;
    double scratch[FMT_LIGHT_PARAMETERS];
    const double *values = pose_tuple(e->pose, lamp->node->parameters, COUNT_OF(scratch), scratch);
    double reach = lamp->distance + values[FMT_LIGHT_DEAD_DISTANCE];
    vec3 shown = vec3_scale(vec3_from_doubles(values + FMT_LIGHT_RED),
                            lamp->distance > 0 ? pow(reach, -values[FMT_LIGHT_FALLOFF]) : 1);
    vec3 light =
        vec3_sub(linear_color(vec3_add(lamp->ambient, shown)), linear_color(lamp->ambient));
    double most = max_of(vec3_largest(light), 0);
    double spread = lamp->distance > 0 ? lamp->distance * lamp->distance : 1;
    bool shines = chain_now(e, (chain_id)lamp->switching).lod != LOD_NONE;
    double cone = acos(pow(faintest, 1 / values[FMT_LIGHT_ANGULAR_FALLOFF]));
    const vec4 fields[] = {[LAMP_COLOR] = vec4_from(color_clamp(vec3_scale(light, 1 / most)), 0),
                           [LAMP_INTENSITY] = {.x = shines ? MATH_PI * most * spread : 0},
                           [LAMP_CONE] = {.x = clamp_to(cone, 1e-3, 1.57)}};
    return fields[property->field];
}

static uint32_t write_light(struct exporter *e, const struct lamp *lamp, enum fmt_light_type type) {
    static const char *const names[] = {[FMT_LIGHT_DIRECTIONAL] = "directional",
                                        [FMT_LIGHT_POINT] = "point",
                                        [FMT_LIGHT_SPOT] = "spot"};
    bool moves = fmt_is_animated(lamp->node->parameters);
    struct list *json = json_begin(&e->asset, LIST_LIGHTS);
    json_put_name(json, e->tables->strings + lamp->node->name);
    json_put(json, "'type':'%s',", names[type]);
    put_property(
        e, json, "color",
        &(struct property){sample_lamp, lamp, 0, LAMP_COLOR, VALUE_NUMBERS, 3, .animated = moves});
    put_property(e, json, "intensity",
                 &(struct property){sample_lamp, lamp, 0, LAMP_INTENSITY, VALUE_NUMBERS, 1,
                                    .animated = moves || lamp->switching != 0});
    if (type == FMT_LIGHT_SPOT) {
        json_put(json, "'spot':{");
        put_property(e, json, "spot/outerConeAngle",
                     &(struct property){sample_lamp, lamp, 0, LAMP_CONE, VALUE_NUMBERS, 1,
                                        .animated = moves});
        json_put(json, "}");
    }
    return json_end(json);
}

static void put_use(struct list *json, uint32_t light) {
    json_put(json, "'extensions':{");
    json_begin_extension(json, EXTENSION_LIGHTS);
    json_put(json, "'light':%u}},", light);
}

/* At full strength it stands for the ambient light too: shown through sRGB's curve, a cosine is
 * near to a quarter plus three quarters of itself. */
void light_put_headlight(struct exporter *e, struct list *json) {
    if (!view_is_flat(e->view) && !pose_root(e->pose)->traits.has_light) {
        struct list *light = json_begin(&e->asset, LIST_LIGHTS);
        json_put(light, "'name':'headlight','type':'directional','intensity':%.9g", MATH_PI);
        put_use(json, json_end(light));
    }
}

void light_put(struct exporter *e, struct list *json, const struct fmt_node *node,
               const struct inheritance *inheritance, vec3 position) {
    double scratch[FMT_LIGHT_PARAMETERS];
    const double *values = pose_tuple(e->pose, node->parameters, COUNT_OF(scratch), scratch);
    enum fmt_light_type type = light_type(node, values[FMT_LIGHT_TYPE]);
    bool moves = exporter_animates(e, node->parameters);
    e->lost[LOSS_AMBIENT] |= type == FMT_LIGHT_AMBIENT;
    e->lost[LOSS_HELD] |=
        moves && e->tables->references[node->parameters ^ FMT_ANIMATED] & FMT_ANIMATED;
    if (type >= FMT_LIGHT_AMBIENT) {
        return;
    }
    if (type == FMT_LIGHT_SPOT && !moves && values[FMT_LIGHT_ANGULAR_FALLOFF] == 0) {
        type = FMT_LIGHT_POINT; /* it shines all round */
    }
    bool is_local = type != FMT_LIGHT_DIRECTIONAL;
    struct lamp lamp = {node, inheritance->switching, usual_ambient(e),
                        is_local ? typical_distance(e, position) : 0};
    struct memo *memo = asset_memo(&e->asset, MEMO_LAMP, &lamp, sizeof lamp);
    e->lost[LOSS_FALLOFF] |= is_local && values[FMT_LIGHT_FALLOFF] != 2;
    if (memo != NULL) {
        memo->index = memo->index == FMT_NONE ? write_light(e, memo->key, type) : memo->index;
        put_use(json, memo->index);
    }
}
