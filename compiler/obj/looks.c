/* The OBJ grammar's actions for the statements that give looks. */
#include "compiler/obj/parser.h"
#include "compiler/obj/words.h"

void obj_library(struct obj_parser *p, struct span keyword) {
    if (p->looks != NULL) {
        HEAP_PUSH(&p->c->heap, &p->looks->libraries, obj_rest_of_line(keyword));
    }
}

void obj_use_material(struct obj_parser *p, struct span keyword) {
    if (p->looks != NULL) {
        HEAP_PUSH(&p->c->heap, &p->looks->uses,
                  (struct obj_material_use){obj_rest_of_line(keyword), obj_mark_of(p->polygons)});
    }
}

void obj_smoothing(struct obj_parser *p, struct span keyword) {
    if (p->looks != NULL) {
        struct span rest = obj_rest_of_line(keyword);
        struct span word = obj_take_word(&rest);
        double group = 0;
        group = obj_word_is_number(word, &group) ? fabs(group) : span_spells(word, "on");
        HEAP_PUSH(&p->c->heap, &p->looks->smoothings,
                  (struct obj_smoothing){(uint32_t)min_of(group, UINT32_MAX),
                                         (uint32_t)p->polygons->faces.count});
    }
}

void obj_color(struct obj_parser *p, const double color[3]) {
    while (p->looks->colors.count + 1 < p->polygons->positions.count) {
        HEAP_PUSH(&p->c->heap, &p->looks->colors, (struct fmt_float3){{NAN, NAN, NAN}});
    }
    HEAP_PUSH(&p->c->heap, &p->looks->colors,
              (struct fmt_float3){{(float)color[0], (float)color[1], (float)color[2]}});
}
