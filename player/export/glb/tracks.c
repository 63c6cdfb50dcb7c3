#include "player/export/glb/tracks.h"

#include <stdlib.h>
#include <string.h>

/* How far a value may stray between frames: a share of its range, or of a radian. */
static const double TOLERANCE = 1e-3;
/* A value that travels far counts as ranging over only this many of its longest strides. */
static const double STRIDES = 20;
/* A key is left out if its neighbours give it this exactly. */
static const double EXACT = 1e-9;
/* A slerp takes the short way round, so keys are at most this many degrees apart. */
static const double LONGEST_TURN = 120;

struct key {
    double time; /* in seconds */
    vec4 value;
};

struct track {
    const struct property *property;
    double tolerance;
    struct key written, latest; /* the latest waits, in case the next makes it needless */
    bool varies;
    uint32_t curve;
    ARRAY(float) times;
    ARRAY(float) values;
};

struct channel {
    const char *path;
    enum list_kind list;
    uint32_t object, track;
};

/* ---- Values ---- */

static vec4 sample(struct exporter *e, const struct property *property) {
    vec4 v = property->sample(e, property);
    return (vec4){float_range(v.x), float_range(v.y), float_range(v.z), float_range(v.w)};
}

static vec4 as_written(enum value_kind kind, vec4 value) {
    double half = value.w * MATH_DEGREE / 2;
    return kind == VALUE_TURN ? vec4_from(vec3_scale(vec4_xyz(value), sin(half)), cos(half))
                              : value;
}

static double length(vec4 v) {
    return sqrt(vec4_dot(v, v));
}

/* Of a quaternion's two signs, the one that is nearer to `other`. */
static vec4 facing_value(const struct track *track, vec4 value, vec4 other) {
    bool opposed = track->property->kind == VALUE_QUATERNION && vec4_dot(value, other) < 0;
    return opposed ? vec4_scale(value, -1) : value;
}

static double distance(const struct track *track, vec4 a, vec4 b) {
    return length(vec4_add_scaled(a, -1, facing_value(track, b, a)));
}

static vec4 interpolate(const struct track *track, vec4 a, vec4 b, double share) {
    b = facing_value(track, b, a);
    double angle =
        track->property->kind == VALUE_QUATERNION ? 2 * asin(distance(track, a, b) / 2) : 0;
    return angle > EXACT ? vec4_add_scaled(vec4_scale(a, sin((1 - share) * angle) / sin(angle)),
                                           sin(share * angle) / sin(angle), b)
                         : vec4_add_scaled(a, share, vec4_add_scaled(b, -1, a));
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
    put_numbers(json, path, as_written(property->kind, sample(e, property)), property->width,
                property->width > 1 || property->kind == VALUE_WEIGHTS);
    animate(e, json, path, property);
}

void animate(struct exporter *e, const struct list *json, const char *path,
             const struct property *property) {
    struct memo *memo = property->animated && e->ticks > 0
                            ? asset_memo(&e->asset, MEMO_TRACK, property, sizeof *property)
                            : NULL;
    if (memo != NULL && memo->index == FMT_NONE) {
        memo->index = (uint32_t)e->tracks.count;
        asset_check(&e->asset, ARRAY_PUSH(&e->tracks, (struct track){.property = memo->key}));
    }
    if (memo != NULL) {
        struct channel channel = {path, json->kind, json_index(json), memo->index};
        asset_check(&e->asset, ARRAY_PUSH(&e->channels, channel));
    }
}

/* ---- Keys ---- */

static void store_key(struct exporter *e, struct track *track, struct key key) {
    size_t width = track->property->width;
    size_t count = track->times.count;
    float time = (float)key.time;
    if (count > 0 && time <= track->times.items[count - 1]) {
        time = nextafterf(track->times.items[count - 1], INFINITY);
    }
    vec4 v = as_written(track->property->kind, key.value);
    const float numbers[] = {(float)v.x, (float)v.y, (float)v.z, (float)v.w};
    if (asset_charge(&e->asset, (1 + width) * sizeof(float)) &&
        asset_check(&e->asset,
                    ARRAY_PUSH(&track->times, time) && ARRAY_RESERVE(&track->values, width))) {
        memcpy(track->values.items + track->values.count, numbers, width * sizeof(float));
        track->values.count += width;
    }
}

/* A long turn gets keys on the way, though no more than one for each tick. */
static void write_latest(struct exporter *e, struct track *track) {
    struct key from = track->written;
    struct key to = track->latest;
    double span = to.time - from.time;
    double turns = track->property->kind == VALUE_TURN ? fabs(to.value.w - from.value.w) : 0;
    int64_t pieces = (int64_t)ceil(min_of(turns / LONGEST_TURN, span / tick_seconds(e, 1)));
    for (int64_t i = 1; i < pieces; i++) {
        double share = (double)i / (double)pieces;
        store_key(e, track,
                  (struct key){from.time + share * span,
                               interpolate(track, from.value, to.value, share)});
    }
    store_key(e, track, to);
    track->written = to;
}

/* Where a value is small, as at the start of a deep zoom, its size counts in place of its range. */
static double tolerance_near(const struct track *track, double size) {
    return track->property->kind == VALUE_NUMBERS ? min_of(track->tolerance, TOLERANCE * size)
                                                  : track->tolerance;
}

/* Whether a value is not, but for rounding, one that was worked out from numbers of that size. */
static bool differs(const struct track *track, vec4 value, vec4 expected, double size) {
    return distance(track, value, expected) >
           EXACT / TOLERANCE * tolerance_near(track, length(value)) + 16 * DBL_EPSILON * size;
}

static bool needs_latest(const struct track *track, struct key next) {
    const struct key *from = &track->written;
    const struct key *latest = &track->latest;
    vec4 expected = track->property->kind == VALUE_SWITCH
                        ? from->value
                        : interpolate(track, from->value, next.value,
                                      (latest->time - from->time) / (next.time - from->time));
    return differs(track, latest->value, expected, length(from->value) + length(expected));
}

static void add_key(struct exporter *e, struct track *track, double time, vec4 value) {
    struct key key = {time, facing_value(track, value, track->latest.value)};
    if (needs_latest(track, key)) {
        write_latest(e, track);
    }
    track->varies |= differs(track, key.value, track->written.value, 0);
    track->latest = key;
}

/* A jump within a tick is two keys at neighbouring floats. They lie just inside the end of the tick
 * that it is nearer to, so that both ends show their own values however their times are rounded. */
static void add_jump(struct exporter *e, struct track *track, double tick, vec4 middle, vec4 end) {
    const float earliest = 1e-6F;
    vec4 start = track->latest.value;
    float before = distance(track, middle, start) < distance(track, middle, end)
                       ? nextafterf(nextafterf((float)tick_seconds(e, tick + 1), 0), 0)
                       : nextafterf(fmaxf((float)tick_seconds(e, tick), earliest), INFINITY);
    add_key(e, track, before, start);
    add_key(e, track, nextafterf(before, INFINITY), end);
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
    range->stride = max_of(range->stride, length(vec4_add_scaled(value, -1, range->last)));
    range->last = value;
}

static double tolerance_for(enum value_kind kind, const struct range *range) {
    if (kind == VALUE_TURN || kind == VALUE_QUATERNION) {
        return kind == VALUE_TURN ? TOLERANCE / MATH_DEGREE : TOLERANCE / 2;
    }
    double extent = length(vec4_add_scaled(range->most, -1, range->least));
    return max_of(TOLERANCE * min_of(extent, STRIDES * range->stride),
                  FLT_EPSILON * length(range->most));
}

static void start_tracks(struct exporter *e, struct range *ranges) {
    for (size_t i = 0; i < e->tracks.count; i++) {
        struct track *track = &e->tracks.items[i];
        vec4 value = sample(e, track->property);
        track->written = track->latest = (struct key){0, value};
        store_key(e, track, track->latest);
        ranges[i] = (struct range){value, value, value, 0};
    }
    for (int64_t tick = 0; tick < e->ticks; tick += TICKS_PER_INTERVAL) {
        double end = (double)(tick + TICKS_PER_INTERVAL);
        exporter_seek(e, tick == 0 ? probe_between(0, end) : end);
        for (size_t i = 0; i < e->tracks.count; i++) {
            widen(&ranges[i], sample(e, e->tracks.items[i].property));
        }
    }
    for (size_t i = 0; i < e->tracks.count; i++) {
        struct track *track = &e->tracks.items[i];
        track->tolerance = tolerance_for(track->property->kind, &ranges[i]);
    }
}

/* A track that has keys up to the start of a span, and its value at the end. */
struct stretch {
    struct track *track;
    vec4 end;
};

enum {
    DEEPEST_SPLIT = 10 /* of an interval, by probe_between */
};

/* Takes tracks across a span, which it splits for those that are not straight there. The scene is
 * evaluated once for all of them. After the stretches, it has room for as many for each split. */
/* NOLINTNEXTLINE(misc-no-recursion): to DEEPEST_SPLIT */
static void cross(struct exporter *e, double from, double to, struct stretch *stretches,
                  size_t count) {
    double probe = probe_between(from, to);
    struct stretch *halves = stretches + count;
    size_t bent = 0;
    exporter_seek(e, probe);
    for (size_t i = 0; i < count; i++) {
        struct stretch whole = stretches[i];
        struct track *track = whole.track;
        vec4 value = sample(e, track->property);
        vec4 line =
            interpolate(track, track->latest.value, whole.end, (probe - from) / (to - from));
        bool strays = distance(track, value, line) >
                      tolerance_near(track, length(track->latest.value) + length(whole.end));
        if (strays && to - from > 1) {
            halves[bent] = (struct stretch){track, value};
            stretches[bent++] = whole;
            continue;
        }
        /* What merely curves is nearer to the line than to either end. */
        if (strays && distance(track, value, line) > distance(track, line, whole.end) / 2) {
            add_jump(e, track, from, value, whole.end);
        }
        add_key(e, track, tick_seconds(e, to), whole.end);
    }
    if (bent > 0) {
        cross(e, from, probe, halves, bent);
        cross(e, probe, to, stretches, bent);
    }
}

static void find_keys(struct exporter *e) {
    size_t count = e->tracks.count;
    struct range *ranges = calloc(count, sizeof *ranges);
    struct stretch *stretches = calloc(count, (1 + DEEPEST_SPLIT) * sizeof *stretches);
    if (asset_check(&e->asset, ranges != NULL && stretches != NULL)) {
        start_tracks(e, ranges);
        for (int64_t tick = 0; tick < e->ticks && exporter_is_sound(e);
             tick += TICKS_PER_INTERVAL) {
            double end = (double)(tick + TICKS_PER_INTERVAL);
            exporter_seek(e, end);
            for (size_t i = 0; i < count; i++) {
                struct track *track = &e->tracks.items[i];
                stretches[i] = (struct stretch){track, sample(e, track->property)};
            }
            cross(e, (double)tick, end, stretches, count);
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
    write_latest(e, track);
    e->asset.size -= (track->times.count + track->values.count) * sizeof(float); /* they move */
    track->curve = curve_write(&e->asset, start, track->times.items, track->times.count,
                               track->values.items, track->values.count, track->property->width,
                               track->property->kind == VALUE_SWITCH);
}

void tracks_write(struct exporter *e) {
    if (e->tracks.count == 0 || !exporter_is_sound(e)) {
        return;
    }
    find_keys(e);
    size_t start = asset_offset(&e->asset);
    for (size_t i = 0; i < e->channels.count && exporter_is_sound(e); i++) {
        struct track *track = &e->tracks.items[e->channels.items[i].track];
        if (track->varies && track->written.time < track->latest.time) {
            write_track(e, track, start);
        }
        if (track->varies) {
            write_channel(&e->asset, &e->channels.items[i], track->curve);
        }
    }
    if (asset_offset(&e->asset) > start) {
        asset_view(&e->asset, start, TARGET_NONE);
    }
}

void tracks_free(struct exporter *e) {
    for (size_t i = 0; i < e->tracks.count; i++) {
        free(e->tracks.items[i].times.items);
        free(e->tracks.items[i].values.items);
    }
    free(e->tracks.items);
    free(e->channels.items);
}
