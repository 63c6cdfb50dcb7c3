#include "player/export/glb/names.h"

#include <ctype.h>
#include <string.h>

/* What is known of a stem. */
enum {
    STEM_IS_NUMBERED,
    STEM_IS_TWIN /* it is a name as well */
};

/* FNV-1a hashes of a name as three.js spells it. Should two be equal by chance, it costs a node. */
struct spelling {
    uint64_t whole;
    uint64_t stem; /* without a last _ and digits; or 0, if it does not end so */
};

static struct spelling spelling_of(const char *name) {
    struct spelling spelling = {0xCBF29CE484222325, 0};
    for (; *name != '\0'; name++) {
        unsigned char byte = isspace((unsigned char)*name) ? '_' : (unsigned char)*name;
        if (strchr("[].:/", byte) == NULL) {
            spelling.stem = byte == '_' ? spelling.whole : isdigit(byte) ? spelling.stem : 0;
            spelling.whole = (spelling.whole ^ byte) * 0x100000001B3;
        }
    }
    return spelling;
}

static struct memo *find_stem(struct exporter *e, uint64_t hash) {
    return asset_find_memo(&e->asset, MEMO_STEM, &hash, sizeof hash);
}

static void mark_twin(struct exporter *e, const char *name) {
    struct memo *memo = find_stem(e, spelling_of(name).whole);
    if (memo != NULL) {
        memo->index = STEM_IS_TWIN;
        e->has_twin_names = true;
    }
}

void names_survey(struct exporter *e) {
    const char *end = e->tables->strings + e->tables->strings_count;
    for (const char *name = e->tables->strings; name < end; name += strlen(name) + 1) {
        uint64_t stem = spelling_of(name).stem;
        struct memo *memo = stem == 0 ? NULL : asset_memo(&e->asset, MEMO_STEM, &stem, sizeof stem);
        if (memo != NULL) {
            memo->index = STEM_IS_NUMBERED;
        }
    }
    for (const char *name = e->tables->strings; name < end; name += strlen(name) + 1) {
        mark_twin(e, name);
    }
    mark_twin(e, VIEW_NAME);
}

static bool is_twin(struct exporter *e, uint64_t hash) {
    const struct memo *memo = find_stem(e, hash);
    return memo != NULL && memo->index == STEM_IS_TWIN;
}

bool name_is_twin(struct exporter *e, const char *name) {
    if (!e->has_twin_names) {
        return false;
    }
    struct spelling spelling = spelling_of(name);
    return is_twin(e, spelling.whole) || is_twin(e, spelling.stem);
}
