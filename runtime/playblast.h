/*
 * playblast.h: plays a baked Playblast cutscene. It is C99 and also compiles as C++. It needs no library, and it never
 * allocates. Every function is static, so include it wherever you use it.
 *
 *   pb_cutscene cutscene;
 *   if (pb_open(&cutscene, bytes, size) != PB_OK) return;
 *   pb_cursor cursor = pb_start(&cutscene, NULL);
 *
 *   // On each frame of the game:
 *   pb_advance(&cursor, pb_frames_of(&cutscene, seconds), on_event, game);
 *   pb_view view = pb_sample_view(&cursor);
 *   pb_pose pose = pb_sample_object(&cursor, hero);
 *
 * The bytes and the pb_cutscene are only ever read, so any number of cursors and threads may share them.
 */
#ifndef PLAYBLAST_H
#define PLAYBLAST_H

#include <stddef.h>
#include <stdint.h>

#define PB_FORMAT_VERSION 1u
/* An index that names nothing. */
#define PB_NONE 0xFFFFFFFFu

/* ---- The records of a file. Each name, kind, language and text is an index for pb_string. ---- */

typedef enum pb_axes { PB_RH_Y_UP, PB_LH_Y_UP, PB_RH_Z_UP, PB_LH_Z_UP } pb_axes;

typedef struct pb_table {
  uint32_t offset, count;
} pb_table;

typedef struct pb_header {
  uint32_t magic, version, size, name;
  /* The frame rate is fps_numerator / fps_denominator. */
  uint32_t fps_numerator, fps_denominator, frame_count;
  /* The number that people see for frame 0. */
  int32_t start_frame;
  uint32_t loop, axes;
  float units_per_metre, aspect;
  /* How far the curves may be from the timeline on a whole frame: in units, in degrees, and for any other number. */
  float position_tolerance, rotation_tolerance, value_tolerance;
  /* The curves of the view and the fade. */
  uint32_t translation, rotation, fov, focus, projection, cut, blend, fade, fade_color;
  pb_table text, strings, curves, keys, objects, properties, clips, assets, subtitles, events, sounds;
} pb_header;

/* Each key is its frame and then `width` numbers. `first` is an index into the file's numbers. */
typedef struct pb_curve {
  uint32_t first, key_count, width;
} pb_curve;

typedef struct pb_object {
  /* `kind` is the document's, except that a light's is "sun", "point" or "spot". */
  uint32_t id, name, kind;
  /* For a model: its asset, and the index and name of the one node that it places, if it does. */
  uint32_t asset, node, node_name;
  uint32_t translation, rotation, scale, shear, status, offset_translation, offset_rotation, offset_scale;
  uint32_t first_property, property_count, first_clip, clip_count;
} pb_object;

typedef struct pb_property {
  uint32_t name, curve;
} pb_property;

/* One animation of a model. It has either a name or an index. A kept clip lies under all the others. */
typedef struct pb_clip {
  uint32_t name, index, asset, loop, kept;
  float bias;
  uint32_t seconds, weight;
} pb_clip;

/* `name` is the asset's name in the library, or else its file's. `id` is its SHA-256. */
typedef struct pb_asset {
  uint32_t name, id, is_sound;
} pb_asset;

/* It shows from the frame `start` up to, but not including, `end`. `speaker` may be PB_NONE. */
typedef struct pb_subtitle {
  uint32_t start, end, language, text, speaker;
} pb_subtitle;

/* `payload` is JSON text. */
typedef struct pb_event {
  double frame, sequence_id;
  uint32_t name, payload;
} pb_event;

/* It plays from the frame `start` up to `end`, from `offset_seconds` into its asset. Its pitch follows `speed`. */
typedef struct pb_sound {
  double start, end, offset_seconds;
  float speed;
  uint32_t asset, loop, gain;
} pb_sound;

/* ---- Opening a file ---- */

/* It points into the bytes, which must outlive it. The count of each table is in the header. */
typedef struct pb_cutscene {
  const pb_header *header;
  const char *text;
  const uint32_t *strings;
  const pb_curve *curves;
  const float *keys;
  const pb_object *objects;
  const pb_property *properties;
  const pb_clip *clips;
  const pb_asset *assets;
  const pb_subtitle *subtitles;
  const pb_event *events;
  const pb_sound *sounds;
} pb_cutscene;

typedef enum pb_result { PB_OK, PB_MISALIGNED, PB_NOT_A_CUTSCENE, PB_UNKNOWN_VERSION, PB_TRUNCATED, PB_DAMAGED } pb_result;

static inline const char *pb_describe(pb_result result) {
  switch (result) {
    case PB_OK: return "the cutscene is valid";
    case PB_MISALIGNED: return "the bytes must start at a multiple of 8";
    case PB_NOT_A_CUTSCENE: return "this is not a .cutscene file, or this machine is not little-endian";
    case PB_UNKNOWN_VERSION: return "the file's version needs a newer playblast.h";
    case PB_TRUNCATED: return "the file is cut short";
    case PB_DAMAGED: break;
  }
  return "the file is damaged";
}

#ifdef __cplusplus
#define PB_CAST_(type, value) static_cast<type>(value)
#define PB_NULL_ nullptr
#else
#define PB_CAST_(type, value) ((type)(value))
#define PB_NULL_ NULL
#endif

#define PB_MAGIC_ 0x53434250u
#define PB_MAX_FRAME_ 10000000u
#define PB_MAX_WIDTH_ 6u
#define PB_TICKS_PER_FRAME_ 7207200

/* It is false for NaN. */
static inline int pb_within_(double value, double low, double high) { return value >= low && value <= high; }

/* It is null if the table does not lie within the file. */
static inline const void *pb_table_at_(const pb_header *header, pb_table table, size_t record_size) {
  if (table.offset % 8 != 0 || table.offset > header->size) return PB_NULL_;
  if (table.count > (header->size - table.offset) / record_size) return PB_NULL_;
  return PB_CAST_(const char *, PB_CAST_(const void *, header)) + table.offset;
}

static inline int pb_find_tables_(pb_cutscene *c) {
  const pb_header *h = c->header;
  c->text = PB_CAST_(const char *, pb_table_at_(h, h->text, 1));
  c->strings = PB_CAST_(const uint32_t *, pb_table_at_(h, h->strings, sizeof(uint32_t)));
  c->curves = PB_CAST_(const pb_curve *, pb_table_at_(h, h->curves, sizeof(pb_curve)));
  c->keys = PB_CAST_(const float *, pb_table_at_(h, h->keys, sizeof(float)));
  c->objects = PB_CAST_(const pb_object *, pb_table_at_(h, h->objects, sizeof(pb_object)));
  c->properties = PB_CAST_(const pb_property *, pb_table_at_(h, h->properties, sizeof(pb_property)));
  c->clips = PB_CAST_(const pb_clip *, pb_table_at_(h, h->clips, sizeof(pb_clip)));
  c->assets = PB_CAST_(const pb_asset *, pb_table_at_(h, h->assets, sizeof(pb_asset)));
  c->subtitles = PB_CAST_(const pb_subtitle *, pb_table_at_(h, h->subtitles, sizeof(pb_subtitle)));
  c->events = PB_CAST_(const pb_event *, pb_table_at_(h, h->events, sizeof(pb_event)));
  c->sounds = PB_CAST_(const pb_sound *, pb_table_at_(h, h->sounds, sizeof(pb_sound)));
  return c->text && c->strings && c->curves && c->keys && c->objects && c->properties && c->clips && c->assets &&
         c->subtitles && c->events && c->sounds;
}

static inline int pb_check_strings_(const pb_cutscene *c) {
  const pb_header *h = c->header;
  if (h->text.count == 0 || c->text[h->text.count - 1] != '\0') return 0;
  for (uint32_t i = 0; i < h->strings.count; i++) {
    if (c->strings[i] >= h->text.count) return 0;
  }
  return 1;
}

/* The curves lie end to end, so each number is checked once. */
static inline int pb_check_curves_(const pb_cutscene *c) {
  uint32_t next = 0;
  for (uint32_t i = 0; i < c->header->curves.count; i++) {
    const pb_curve curve = c->curves[i];
    if (curve.first != next || curve.width == 0 || curve.width > PB_MAX_WIDTH_) return 0;
    if (curve.key_count == 0 || curve.key_count > (c->header->keys.count - next) / (curve.width + 1)) return 0;
    float frame = 0;
    for (uint32_t key = 0; key < curve.key_count; key++) {
      if (!pb_within_(c->keys[next], frame, PB_MAX_FRAME_)) return 0;
      frame = c->keys[next++];
      for (uint32_t part = 0; part < curve.width; part++) {
        if (!pb_within_(c->keys[next++], -2e30, 2e30)) return 0;
      }
    }
  }
  return 1;
}

static inline int pb_is_curve_(const pb_cutscene *c, uint32_t curve, uint32_t width) {
  return curve < c->header->curves.count && c->curves[curve].width == width;
}

static inline int pb_is_range_(uint32_t first, uint32_t count, pb_table table) {
  return first <= table.count && count <= table.count - first;
}

static inline int pb_check_header_(const pb_cutscene *c) {
  const pb_header *h = c->header;
  return h->fps_numerator > 0 && h->fps_denominator > 0 && h->frame_count > 0 && h->frame_count <= PB_MAX_FRAME_ &&
         h->axes <= PB_CAST_(uint32_t, PB_LH_Z_UP) && pb_within_(h->units_per_metre, 1e-6, 1e6) &&
         pb_within_(h->aspect, 0.01, 100) && pb_is_curve_(c, h->translation, 3) && pb_is_curve_(c, h->rotation, 4) &&
         pb_is_curve_(c, h->fov, 1) && pb_is_curve_(c, h->focus, 2) && pb_is_curve_(c, h->projection, 3) &&
         pb_is_curve_(c, h->cut, 3) && pb_is_curve_(c, h->blend, 1) && pb_is_curve_(c, h->fade, 1) &&
         pb_is_curve_(c, h->fade_color, 3);
}

static inline int pb_check_object_(const pb_cutscene *c, const pb_object *o) {
  const pb_header *h = c->header;
  const int has_valid_offset = o->offset_translation == PB_NONE ||
                               (pb_is_curve_(c, o->offset_translation, 3) && pb_is_curve_(c, o->offset_rotation, 4) &&
                                pb_is_curve_(c, o->offset_scale, 3));
  return has_valid_offset && (o->asset == PB_NONE || o->asset < h->assets.count) &&
         pb_is_curve_(c, o->translation, 3) && pb_is_curve_(c, o->rotation, 4) && pb_is_curve_(c, o->scale, 3) &&
         (o->shear == PB_NONE || pb_is_curve_(c, o->shear, 6)) && pb_is_curve_(c, o->status, 4) &&
         pb_is_range_(o->first_property, o->property_count, h->properties) &&
         pb_is_range_(o->first_clip, o->clip_count, h->clips);
}

static inline int pb_check_records_(const pb_cutscene *c) {
  const pb_header *h = c->header;
  for (uint32_t i = 0; i < h->objects.count; i++) {
    if (!pb_check_object_(c, &c->objects[i])) return 0;
  }
  for (uint32_t i = 0; i < h->properties.count; i++) {
    if (!pb_is_curve_(c, c->properties[i].curve, 1) && !pb_is_curve_(c, c->properties[i].curve, 3)) return 0;
  }
  for (uint32_t i = 0; i < h->clips.count; i++) {
    const pb_clip *clip = &c->clips[i];
    if (clip->asset >= h->assets.count || !pb_within_(clip->bias, -1e12, 1e12)) return 0;
    if (!pb_is_curve_(c, clip->seconds, 1) || !pb_is_curve_(c, clip->weight, 1)) return 0;
  }
  for (uint32_t i = 0; i < h->events.count; i++) {
    if (!pb_within_(c->events[i].frame, i > 0 ? c->events[i - 1].frame : 0, h->frame_count)) return 0;
    if (!pb_within_(c->events[i].sequence_id, 0, 1e16)) return 0;
  }
  for (uint32_t i = 0; i < h->sounds.count; i++) {
    const pb_sound *sound = &c->sounds[i];
    if (sound->asset >= h->assets.count || !pb_is_curve_(c, sound->gain, 1)) return 0;
    if (!pb_within_(sound->start, 0, h->frame_count) || !pb_within_(sound->end, sound->start, h->frame_count)) return 0;
    if (!pb_within_(sound->offset_seconds, -1e30, 1e30) || !pb_within_(sound->speed, 0, 1e30)) return 0;
  }
  return 1;
}

/*
 * Checks the bytes once, and points `cutscene` into them. They must start at a multiple of 8, as malloc's do. After
 * PB_OK, no function here can read outside them, whatever they hold. After any other result, do not use `cutscene`.
 */
static inline pb_result pb_open(pb_cutscene *cutscene, const void *bytes, size_t size) {
#ifdef __cplusplus
  if (reinterpret_cast<uintptr_t>(bytes) % 8 != 0) return PB_MISALIGNED;
#else
  if ((uintptr_t)bytes % 8 != 0) return PB_MISALIGNED;
#endif
  const uint32_t *words = PB_CAST_(const uint32_t *, bytes);
  if (size < 8 || words[0] != PB_MAGIC_) return PB_NOT_A_CUTSCENE;
  if (words[1] != PB_FORMAT_VERSION) return PB_UNKNOWN_VERSION;
  if (size < sizeof(pb_header)) return PB_TRUNCATED;
  cutscene->header = PB_CAST_(const pb_header *, bytes);
  if (size < cutscene->header->size) return PB_TRUNCATED;
  const int is_valid = pb_find_tables_(cutscene) && pb_check_strings_(cutscene) && pb_check_curves_(cutscene) &&
                       pb_check_header_(cutscene) && pb_check_records_(cutscene);
  return is_valid ? PB_OK : PB_DAMAGED;
}

/* UTF-8 that ends with a zero byte. It is empty for PB_NONE. */
static inline const char *pb_string(const pb_cutscene *cutscene, uint32_t index) {
  return index < cutscene->header->strings.count ? cutscene->text + cutscene->strings[index] : "";
}

static inline int pb_is_same_text_(const char *a, const char *b) {
  for (; *a == *b; a++, b++) {
    if (*a == '\0') return 1;
  }
  return 0;
}

/* The index of the object with this id, or PB_NONE. */
static inline uint32_t pb_find_object(const pb_cutscene *cutscene, const char *id) {
  for (uint32_t i = 0; i < cutscene->header->objects.count; i++) {
    if (pb_is_same_text_(pb_string(cutscene, cutscene->objects[i].id), id)) return i;
  }
  return PB_NONE;
}

/* One of an object's properties by its name in the document, such as "intensity". It is null if the object lacks it. */
static inline const pb_property *pb_find_property(const pb_cutscene *cutscene, uint32_t object, const char *name) {
  if (object >= cutscene->header->objects.count) return PB_NULL_;
  const pb_property *properties = cutscene->properties + cutscene->objects[object].first_property;
  for (uint32_t i = 0; i < cutscene->objects[object].property_count; i++) {
    if (pb_is_same_text_(pb_string(cutscene, properties[i].name), name)) return &properties[i];
  }
  return PB_NULL_;
}

static inline double pb_frames_of(const pb_cutscene *cutscene, double seconds) {
  return seconds * cutscene->header->fps_numerator / cutscene->header->fps_denominator;
}

static inline double pb_seconds_of(const pb_cutscene *cutscene, double frames) {
  return frames * cutscene->header->fps_denominator / cutscene->header->fps_numerator;
}

/* ---- Playing ---- */

/* A rotation is a quaternion: x, y, z, w. */
typedef struct pb_transform {
  float translation[3], rotation[4], scale[3];
} pb_transform;

/* All that changes while one player plays. You may set `loop` and the origin at any time. */
typedef struct pb_cursor {
  const pb_cutscene *cutscene;
  /* The frame that is sampled. At the end of a cutscene that does not loop, it is the last frame. */
  double frame;
  int loop;
  /* Places the whole cutscene in the level. The rotation must be of unit length. */
  float origin_translation[3], origin_rotation[4];
  int64_t ticks_;
  uint32_t *hints_;
} pb_cursor;

/*
 * A cursor on frame 0. `hints` may be null. Otherwise it is header->curves.count numbers of yours, with any values, in
 * which the cursor remembers where it was in each curve. They make sampling faster, and change no result.
 */
static inline pb_cursor pb_start(const pb_cutscene *cutscene, uint32_t *hints) {
  pb_cursor cursor = {cutscene, 0, cutscene->header->loop != 0, {0, 0, 0}, {0, 0, 0, 1}, 0, hints};
  return cursor;
}

/* Time is compared in whole ticks, as in Playblast, so that steps of a third of a frame meet an event on a frame. */
static inline int64_t pb_ticks_(double frames) {
  if (!pb_within_(frames, -1e11, 1e11)) return 0;
  const double ticks = frames * PB_TICKS_PER_FRAME_ + 0.5;
  const int64_t whole = PB_CAST_(int64_t, ticks);
  return PB_CAST_(double, whole) > ticks ? whole - 1 : whole;
}

static inline int64_t pb_length_(const pb_cursor *cursor) {
  return PB_CAST_(int64_t, cursor->cutscene->header->frame_count) * PB_TICKS_PER_FRAME_;
}

static inline void pb_move_to_(pb_cursor *cursor, int64_t ticks) {
  const int64_t length = pb_length_(cursor);
  cursor->ticks_ = ticks < 0 ? 0 : ticks > length ? length : ticks;
  cursor->frame = PB_CAST_(double, cursor->ticks_) / PB_TICKS_PER_FRAME_;
  const double last_frame = cursor->cutscene->header->frame_count - 1;
  if (!cursor->loop && cursor->frame > last_frame) cursor->frame = last_frame;
}

/*
 * Goes to any frame, whole or not, and fires no event. To play in reverse from the end, seek to frame_count. A cursor that
 * does not loop shows the last whole frame from there to the end.
 */
static inline void pb_seek(pb_cursor *cursor, double frame) { pb_move_to_(cursor, pb_ticks_(frame)); }

typedef void (*pb_event_handler)(const pb_event *event, void *user);

/* How many events lie before a moment. */
static inline uint32_t pb_events_before_(const pb_cutscene *cutscene, int64_t ticks) {
  uint32_t low = 0, high = cutscene->header->events.count;
  while (low < high) {
    const uint32_t middle = low + (high - low) / 2;
    if (pb_ticks_(cutscene->events[middle].frame) < ticks) low = middle + 1;
    else high = middle;
  }
  return low;
}

static inline void pb_sweep_(const pb_cutscene *cutscene, int64_t from, int64_t to, pb_event_handler on_event, void *user) {
  const uint32_t last = pb_events_before_(cutscene, to);
  uint32_t next = pb_events_before_(cutscene, from);
  while (next < last) on_event(&cutscene->events[next++], user);
  while (next > last) on_event(&cutscene->events[--next], user);
}

/*
 * Moves by a number of frames, which is negative in reverse. It then calls `on_event`, which may be null, for each event
 * from the lower frame up to, but not including, the higher, in the order of play and once for each pass of a loop.
 * It returns 0 once a cutscene that does not loop has reached the end that it is moving toward, and otherwise 1. A step
 * of 0 moves toward no end, so it returns 1.
 */
static inline int pb_advance(pb_cursor *cursor, double frames, pb_event_handler on_event, void *user) {
  const pb_cutscene *cutscene = cursor->cutscene;
  const int64_t length = pb_length_(cursor);
  const int64_t step = pb_ticks_(frames);
  int64_t from = cursor->ticks_;
  const int64_t target = from + step;
  const int64_t wraps = cursor->loop ? target / length - (target % length < 0) : 0;
  const int is_playing = cursor->loop || step == 0 || (step > 0 ? target < length : target > 0);
  pb_move_to_(cursor, target - wraps * length);
  const int64_t to = cursor->ticks_;
  if (!on_event || cutscene->header->events.count == 0) return is_playing;
  for (int64_t left = wraps < 0 ? -wraps : wraps; left > 0; left--) {
    pb_sweep_(cutscene, from, wraps > 0 ? length : 0, on_event, user);
    from = wraps > 0 ? 0 : length;
  }
  pb_sweep_(cutscene, from, to, on_event, user);
  return is_playing;
}

/* ---- Sampling ---- */

/* The last key that is not after `frame`, or else the first. */
static inline uint32_t pb_find_key_(const float *keys, uint32_t stride, uint32_t count, double frame) {
  uint32_t low = 0, high = count;
  while (high - low > 1) {
    const uint32_t middle = low + (high - low) / 2;
    if (keys[middle * stride] <= frame) low = middle;
    else high = middle;
  }
  return low;
}

/* `width` is the curve's own. Callers give it as a constant, so that the compiler can unroll the loops. */
static inline void pb_sample_(const pb_cursor *cursor, uint32_t index, uint32_t width, float *out) {
  const pb_curve *curve = &cursor->cutscene->curves[index];
  const float *keys = cursor->cutscene->keys + curve->first;
  const uint32_t stride = width + 1, last = curve->key_count - 1;
  const double frame = cursor->frame;
  uint32_t key = 0;
  if (last > 0) {
    key = cursor->hints_ ? cursor->hints_[index] : last;
    if (key < last && keys[(key + 1) * stride] <= frame) key++;
    if (key >= last || keys[key * stride] > frame || keys[(key + 1) * stride] <= frame) {
      key = pb_find_key_(keys, stride, curve->key_count, frame);
    }
    if (cursor->hints_) cursor->hints_[index] = key;
  }
  const float *left = keys + key * stride;
  if (key == last || !(frame >= left[0])) {
    for (uint32_t i = 0; i < width; i++) out[i] = left[1 + i];
    return;
  }
  const float *right = left + stride;
  const float u = PB_CAST_(float, frame - left[0]) / (right[0] - left[0]);
  for (uint32_t i = 0; i < width; i++) out[i] = left[1 + i] + (right[1 + i] - left[1 + i]) * u;
}

static inline float pb_sample_number_(const pb_cursor *cursor, uint32_t curve) {
  float value;
  pb_sample_(cursor, curve, 1, &value);
  return value;
}

/* The index that a curve's number stands for, or PB_NONE if it is not below `count`. */
static inline uint32_t pb_index_(float value, uint32_t count) {
  return value >= 0 && PB_CAST_(double, value) < count ? PB_CAST_(uint32_t, value) : PB_NONE;
}

/*
 * Neighbouring keys are less than half a turn apart, so what lies between them has a squared length from 0.5 to 1. Newton's
 * method then finds its inverse square root in a few steps, with no need for a maths library.
 */
static inline void pb_sample_rotation_(const pb_cursor *cursor, uint32_t curve, float *q) {
  pb_sample_(cursor, curve, 4, q);
  const float squared = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
  float factor = 1.5f - 0.5f * squared;
  if (!(squared > 0.9995f && squared < 1.0005f)) {
    if (!(squared > 0.25f && squared < 1.5f)) {
      q[0] = q[1] = q[2] = 0;
      q[3] = 1;
      return;
    }
    for (int i = 0; i < 5; i++) factor *= 1.5f - 0.5f * squared * factor * factor;
  }
  for (int i = 0; i < 4; i++) q[i] *= factor;
}

static inline void pb_apply_origin_(const pb_cursor *cursor, float *t, float *q) {
  const float x = cursor->origin_rotation[0], y = cursor->origin_rotation[1], z = cursor->origin_rotation[2];
  const float w = cursor->origin_rotation[3];
  if (x * x + y * y + z * z > 0) {
    const float cx = 2 * (y * t[2] - z * t[1]), cy = 2 * (z * t[0] - x * t[2]), cz = 2 * (x * t[1] - y * t[0]);
    const float qx = q[0], qy = q[1], qz = q[2], qw = q[3];
    t[0] += w * cx + y * cz - z * cy;
    t[1] += w * cy + z * cx - x * cz;
    t[2] += w * cz + x * cy - y * cx;
    q[0] = w * qx + x * qw + y * qz - z * qy;
    q[1] = w * qy - x * qz + y * qw + z * qx;
    q[2] = w * qz + x * qy - y * qx + z * qw;
    q[3] = w * qw - x * qx - y * qy - z * qz;
  }
  for (int i = 0; i < 3; i++) t[i] += cursor->origin_translation[i];
}

/* What is drawn, with any blend between cameras. */
typedef struct pb_view {
  /* The live camera's object. If it is PB_NONE, the cutscene has no camera. */
  uint32_t camera;
  /* The shot's name, for pb_string. It changes on a cut, as `camera` may. */
  uint32_t shot;
  float translation[3], rotation[4];
  /* The vertical field of view, in degrees. */
  float fov;
  /* If `f_stop` is 0, everything is sharp. If `ortho_height` is 0, the view is in perspective. */
  float focus_distance, f_stop, near_plane, far_plane, ortho_height;
  /* During a blend, the camera of the shot before, and how far the view has come from it. Otherwise PB_NONE and 1. */
  uint32_t blend_from;
  float blend;
  /* The sRGB colour that covers the picture, and how much it covers, from 0 to 1. */
  float fade_color[3], fade;
} pb_view;

static inline pb_view pb_sample_view(const pb_cursor *cursor) {
  const pb_header *header = cursor->cutscene->header;
  pb_view view;
  float cut[3], focus[2], projection[3];
  pb_sample_(cursor, header->cut, 3, cut);
  pb_sample_(cursor, header->focus, 2, focus);
  pb_sample_(cursor, header->projection, 3, projection);
  pb_sample_(cursor, header->translation, 3, view.translation);
  pb_sample_rotation_(cursor, header->rotation, view.rotation);
  pb_apply_origin_(cursor, view.translation, view.rotation);
  pb_sample_(cursor, header->fade_color, 3, view.fade_color);
  view.camera = pb_index_(cut[0], header->objects.count);
  view.blend_from = pb_index_(cut[1], header->objects.count);
  view.shot = pb_index_(cut[2], header->strings.count);
  view.fov = pb_sample_number_(cursor, header->fov);
  view.focus_distance = focus[0];
  view.f_stop = focus[1] > 1e-6f ? 1 / focus[1] : 0;
  view.near_plane = projection[0];
  view.far_plane = projection[1];
  view.ortho_height = projection[2];
  view.blend = pb_sample_number_(cursor, header->blend);
  view.fade = pb_sample_number_(cursor, header->fade);
  return view;
}

typedef struct pb_pose {
  /* In the world, whatever the object's parent. */
  pb_transform world;
  /* Whether the object itself is visible, and whether it and all its ancestors are. */
  int visible, shown;
  /* The object that holds it and the name of that one's joint, for pb_string. Either may be PB_NONE. */
  uint32_t parent, joint;
} pb_pose;

/* Here and below, `object` must be less than header->objects.count. */
static inline pb_pose pb_sample_object(const pb_cursor *cursor, uint32_t object) {
  const pb_header *header = cursor->cutscene->header;
  const pb_object *record = &cursor->cutscene->objects[object];
  pb_pose pose;
  float status[4];
  pb_sample_(cursor, record->translation, 3, pose.world.translation);
  pb_sample_rotation_(cursor, record->rotation, pose.world.rotation);
  pb_sample_(cursor, record->scale, 3, pose.world.scale);
  pb_sample_(cursor, record->status, 4, status);
  pb_apply_origin_(cursor, pose.world.translation, pose.world.rotation);
  pose.visible = status[0] > 0.5f;
  pose.shown = status[1] > 0.5f;
  pose.parent = pb_index_(status[2], header->objects.count);
  pose.joint = pb_index_(status[3], header->strings.count);
  return pose;
}

/* An object's transform within the joint or the parent that holds it now. Use it to hang a prop on your own skeleton. */
static inline pb_transform pb_sample_offset(const pb_cursor *cursor, uint32_t object) {
  const pb_object *record = &cursor->cutscene->objects[object];
  pb_transform offset = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
  if (record->offset_translation == PB_NONE) return offset;
  pb_sample_(cursor, record->offset_translation, 3, offset.translation);
  pb_sample_rotation_(cursor, record->offset_rotation, offset.rotation);
  pb_sample_(cursor, record->offset_scale, 3, offset.scale);
  return offset;
}

/* An object's matrix in the world, in column-major order. Unlike a pb_transform, it holds the shear of an uneven scale. */
static inline void pb_sample_matrix(const pb_cursor *cursor, uint32_t object, float matrix[16]) {
  const pb_transform world = pb_sample_object(cursor, object).world;
  const uint32_t shear_curve = cursor->cutscene->objects[object].shear;
  float shear[6] = {0, 0, 0, 0, 0, 0};
  if (shear_curve != PB_NONE) pb_sample_(cursor, shear_curve, 6, shear);
  const float x = world.rotation[0], y = world.rotation[1], z = world.rotation[2], w = world.rotation[3];
  const float turn[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                            {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                            {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
  const float stretch[3][3] = {
      {world.scale[0], shear[0], shear[1]}, {shear[2], world.scale[1], shear[3]}, {shear[4], shear[5], world.scale[2]}};
  for (int column = 0; column < 3; column++) {
    const float *by = stretch[column];
    for (int row = 0; row < 3; row++) {
      matrix[4 * column + row] = turn[0][row] * by[0] + turn[1][row] * by[1] + turn[2][row] * by[2];
    }
    matrix[4 * column + 3] = 0;
    matrix[12 + column] = world.translation[column];
  }
  matrix[15] = 1;
}

/* Writes a property's value, and returns how many numbers that is: 3 for an sRGB colour, and otherwise 1. */
static inline uint32_t pb_sample_property(const pb_cursor *cursor, const pb_property *property, float value[3]) {
  const int is_color = cursor->cutscene->curves[property->curve].width == 3;
  if (is_color) pb_sample_(cursor, property->curve, 3, value);
  else pb_sample_(cursor, property->curve, 1, value);
  return is_color ? 3 : 1;
}

/* A clip with no weight is not playing. `seconds` is not wrapped, since only the model knows the clip's length. */
typedef struct pb_clip_state {
  float seconds, weight;
} pb_clip_state;

static inline pb_clip_state pb_sample_clip(const pb_cursor *cursor, const pb_clip *clip) {
  pb_clip_state state = {pb_sample_number_(cursor, clip->seconds), pb_sample_number_(cursor, clip->weight)};
  return state;
}

typedef struct pb_sound_state {
  int is_playing;
  /* The time in the sound's asset. For a sound that loops, it is not wrapped. */
  double seconds;
  /* Multiplies the amplitude. */
  float gain;
} pb_sound_state;

static inline pb_sound_state pb_sample_sound(const pb_cursor *cursor, const pb_sound *sound) {
  pb_sound_state state;
  state.is_playing = cursor->frame >= sound->start && cursor->frame < sound->end;
  state.seconds = sound->offset_seconds + pb_seconds_of(cursor->cutscene, cursor->frame - sound->start) * sound->speed;
  state.gain = state.is_playing ? pb_sample_number_(cursor, sound->gain) : 0;
  return state;
}

/*
 * The next subtitle that shows now, or null. Pass null as `after` for the first. `language` must be as the document
 * spells it, or null for every language.
 */
static inline const pb_subtitle *pb_next_subtitle(const pb_cursor *cursor, const char *language, const pb_subtitle *after) {
  const pb_cutscene *cutscene = cursor->cutscene;
  const pb_subtitle *end = cutscene->subtitles + cutscene->header->subtitles.count;
  for (const pb_subtitle *line = after ? after + 1 : cutscene->subtitles; line < end; line++) {
    if (cursor->frame < line->start || cursor->frame >= line->end) continue;
    if (!language || pb_is_same_text_(pb_string(cutscene, line->language), language)) return line;
  }
  return PB_NULL_;
}

#endif
