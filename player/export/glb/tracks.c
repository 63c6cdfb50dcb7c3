#include "player/export/glb/tracks.h"

#include <stdlib.h>
#include <string.h>

/* A value that travels far counts as ranging over only this many of its longest strides. */
static const double STRIDES = 20;

struct channel {
    const char *path;
    enum list_kind list;
    uint32_t object, track;
};

static vec4 sample(struct exporter *e, const struct property *property) {
    if (!property->is_step) {
        exporter_catch_up(e);
    }
    return vec4_in_float_range(property->sample(e, property));
}

/* ---- Properties ---- */

static void put_numbers(struct list *json, const char *path, vec4 value, unsigned width,
                        bool is_list) {
    const double numbers[] = {value.x, value.y, value.z, value.w};
    const char *slash = strrchr(path, '/');
    json_put(json, "'%s':%s", slash == NULL ? path : slash + 1, is_list ? "[" : "");
    for (unsigned i = 0; i < width && i < COUNT_OF(numbers); i++) {
        json_put(json, "%.9g,", float_range(numbers[i]) + 0);
    }
    json_put(json, "%s", is_list ? "]," : "");
}

void put_value(struct list *json, const char *path, vec4 value, unsigned width) {
    put_numbers(json, path, value, width, width > 1);
}

void put_property(struct exporter *e, struct list *json, const char *path,
                  const struct property *property) {
    put_numbers(json, path, value_as_written(property->kind, sample(e, property)), property->width,
                property->width > 1 || property->kind == VALUE_WEIGHTS);
    animate(e, json, path, property);
}

uint32_t track_for(struct exporter *e, const struct property *property) {
    struct memo *memo = property->animated && e->ticks > 0
                            ? asset_memo(&e->asset, MEMO_TRACK, property, sizeof *property)
                            : NULL;
    if (memo != NULL && memo->index == FMT_NONE) {
        struct track track = {.property = memo->key,
                              .keys = {.kind = property->kind, .width = property->width}};
        memo->index = asset_check(&e->asset, ARRAY_PUSH(&e->tracks, track))
                          ? (uint32_t)e->tracks.count - 1
                          : FMT_NONE;
    }
    return memo == NULL ? FMT_NONE : memo->index;
}

void animate(struct exporter *e, const struct list *json, const char *path,
             const struct property *property) {
    struct channel channel = {path, json->kind, json_index(json), track_for(e, property)};
    if (channel.track != FMT_NONE) {
        asset_check(&e->asset, ARRAY_PUSH(&e->channels, channel));
    }
}

/* ---- Sampling ---- */

struct range {
    vec4 least, most, last;
    double stride;
};

static void widen(struct range *range, vec4 value) {
    vec4 *least = &range->least;
    vec4 *most = &range->most;
    *least = vec4_from(vec3_min(vec4_xyz(*least), vec4_xyz(value)), min_of(least->w, value.w));
    *most = vec4_from(vec3_max(vec4_xyz(*most), vec4_xyz(value)), max_of(most->w, value.w));
    range->stride = max_of(range->stride, vec4_length(vec4_add_scaled(value, -1, range->last)));
    range->last = value;
}

static double tolerance_for(enum value_kind kind, const struct range *range) {
    if (kind == VALUE_TURN || kind == VALUE_QUATERNION) {
        return kind == VALUE_TURN ? KEY_TOLERANCE / MATH_DEGREE : KEY_TOLERANCE / 2;
    }
    double extent = vec4_length(vec4_add_scaled(range->most, -1, range->least));
    return max_of(KEY_TOLERANCE * min_of(extent, STRIDES * range->stride),
                  FLT_EPSILON * vec4_length(range->most));
}

/* A track that has keys up to the start of a span, and its value at the end. */
struct stretch {
    struct track *track;
    vec4 end;
};

static void start_tracks(struct exporter *e, const struct stretch *stretches, struct range *ranges,
                         size_t count) {
    for (size_t i = 0; i < count; i++) {
        vec4 value = sample(e, stretches[i].track->property);
        keys_start(e, &stretches[i].track->keys, value);
        ranges[i] = (struct range){value, value, value, 0};
    }
    for (int64_t tick = 0; tick < e->ticks; tick += TICKS_PER_INTERVAL) {
        double end = (double)(tick + TICKS_PER_INTERVAL);
        exporter_seek_steps(e, tick == 0 ? probe_between(0, end) : end);
        for (size_t i = 0; i < count; i++) {
            widen(&ranges[i], sample(e, stretches[i].track->property));
        }
    }
    for (size_t i = 0; i < count; i++) {
        struct keys *keys = &stretches[i].track->keys;
        keys->tolerance = tolerance_for(keys->kind, &ranges[i]);
    }
}

static bool strays(const struct stretch *stretch, double share, vec4 value) {
    const struct keys *keys = &stretch->track->keys;
    vec4 start = keys->latest.value;
    return value_distance(keys->kind, value,
                          value_between(keys->kind, start, stretch->end, share)) >
               keys_tolerance_near(keys, vec4_length(start) + vec4_length(stretch->end)) ||
           values_are_far_apart(keys->kind, start, stretch->end);
}

/* What merely curves is nearer to the line than to either end. */
static void cross_tick(struct exporter *e, double tick, const struct stretch *stretch) {
    struct keys *keys = &stretch->track->keys;
    vec4 middle = sample(e, stretch->track->property);
    vec4 start = keys->latest.value;
    vec4 line = value_between(keys->kind, start, stretch->end, 0.5);
    if (strays(stretch, 0.5, middle) && value_distance(keys->kind, middle, line) >
                                            value_distance(keys->kind, line, stretch->end) / 2) {
        keys_jump(e, keys, tick,
                  value_distance(keys->kind, middle, start) <
                      value_distance(keys->kind, middle, stretch->end),
                  stretch->end);
    }
    keys_add(e, keys, tick_seconds(e, tick + 1), stretch->end);
}

/* Takes tracks across a span, which it splits for those that are not straight there. The scene is
 * evaluated for all of them at once. After the stretches, it has room for as many for each split.
 */
/* NOLINTNEXTLINE(misc-no-recursion): to DEEPEST_SPLIT */
static void cross(struct exporter *e, double from, double to, struct stretch *stretches,
                  size_t count) {
    double probe = probe_between(from, to);
    struct stretch *halves = stretches + count;
    size_t bent = 0;
    exporter_seek_steps(e, probe);
    for (size_t i = 0; i < count; i++) {
        if (to - from > 1) {
            halves[i] =
                (struct stretch){stretches[i].track, sample(e, stretches[i].track->property)};
        } else {
            cross_tick(e, from, &stretches[i]);
        }
    }
    if (to - from <= 1) {
        return;
    }
    exporter_seek_steps(e, from + SECOND_PROBE * (to - from));
    for (size_t i = 0; i < count; i++) {
        struct stretch whole = stretches[i];
        if (strays(&whole, (probe - from) / (to - from), halves[i].end) ||
            strays(&whole, SECOND_PROBE, sample(e, whole.track->property))) {
            halves[bent] = halves[i];
            stretches[bent++] = whole;
        } else {
            keys_add(e, &whole.track->keys, tick_seconds(e, to), whole.end);
        }
    }
    if (bent > 0) {
        cross(e, from, probe, halves, bent);
        cross(e, probe, to, stretches, bent);
    }
}

/* Gives each track that is no factor a stretch, which ends at the pose's frame, and counts them. */
static size_t gather_stretches(struct exporter *e, struct stretch *stretches) {
    size_t count = 0;
    for (size_t i = 0; i < e->tracks.count; i++) {
        struct track *track = &e->tracks.items[i];
        if (!track->is_factor) {
            stretches[count++] = (struct stretch){track, sample(e, track->property)};
        }
    }
    return count;
}

static void find_keys(struct exporter *e) {
    struct range *ranges = calloc(e->tracks.count, sizeof *ranges);
    struct stretch *stretches = calloc(e->tracks.count, (1 + DEEPEST_SPLIT) * sizeof *stretches);
    if (asset_check(&e->asset, ranges != NULL && stretches != NULL)) {
        start_tracks(e, stretches, ranges, gather_stretches(e, stretches));
        for (int64_t tick = 0; tick < e->ticks && exporter_is_sound(e);
             tick += TICKS_PER_INTERVAL) {
            double end = (double)(tick + TICKS_PER_INTERVAL);
            exporter_seek_steps(e, end);
            cross(e, (double)tick, end, stretches, gather_stretches(e, stretches));
        }
    }
    free(ranges);
    free(stretches);
}

/* ---- Writing ---- */

uint32_t curve_write(struct asset *asset, size_t start, const float *times, size_t time_count,
                     const float *values, size_t value_count, unsigned width, bool steps) {
    uint32_t input = asset_floats(asset, start, times, time_count, 1, true);
    uint32_t output = asset_floats(asset, start, values, value_count / width, width, false);
    struct list *json = json_begin(asset, LIST_CURVES);
    json_put(json, "'input':%u,'output':%u,%s", input, output,
             steps ? "'interpolation':'STEP'" : "");
    return json_end(json);
}

static void write_channel(struct asset *asset, const struct channel *channel, uint32_t curve) {
    struct list *json = json_begin(asset, LIST_CHANNELS);
    json_put(json, "'sampler':%u,'target':{", curve);
    if (channel->list == LIST_NODES) {
        json_put(json, "'node':%u,'path':'%s'}", channel->object, channel->path);
    } else {
        json_put(json, "'path':'pointer','extensions':{");
        json_begin_extension(json, EXTENSION_POINTER);
        json_put(json, "'pointer':'/%s/%u/%s'}}}", json_path(&asset->lists[channel->list]),
                 channel->object, channel->path);
    }
    json_end(json);
}

void put_channel(struct list *json, const char *path, uint32_t curve) {
    write_channel(json->asset, &(struct channel){path, json->kind, json_index(json), 0}, curve);
}

static void write_track(struct exporter *e, struct track *track, size_t start) {
    struct keys *keys = &track->keys;
    keys_flush(e, keys);
    e->asset.size -= (keys->times.count + keys->values.count) * sizeof(float); /* they move */
    track->curve =
        curve_write(&e->asset, start, keys->times.items, keys->times.count, keys->values.items,
                    keys->values.count, keys->width, keys->kind == VALUE_SWITCH);
}

void tracks_write(struct exporter *e) {
    if (e->tracks.count == 0 || !exporter_is_sound(e)) {
        return;
    }
    find_keys(e);
    size_t start = asset_offset(&e->asset);
    for (size_t i = 0; i < e->channels.count && exporter_is_sound(e); i++) {
        struct track *track = &e->tracks.items[e->channels.items[i].track];
        if (track->keys.varies && track->keys.written.time < track->keys.latest.time) {
            write_track(e, track, start);
        }
        if (track->keys.varies) {
            write_channel(&e->asset, &e->channels.items[i], track->curve);
        }
    }
    if (asset_offset(&e->asset) > start) {
        asset_view(&e->asset, start, TARGET_NONE);
    }
}

void tracks_free(struct exporter *e) {
    for (size_t i = 0; i < e->tracks.count; i++) {
        free(e->tracks.items[i].keys.times.items);
        free(e->tracks.items[i].keys.values.items);
    }
    free(e->tracks.items);
    free(e->channels.items);
}
