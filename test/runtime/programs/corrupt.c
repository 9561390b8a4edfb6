/* corrupt FILE SEED COUNT damages the file in COUNT ways. It calls every function on each copy that opens. */
#include <math.h>
#include <string.h>

#include "load.h"

static uint64_t state;
/* Every result is added to this, so that no call can be left out by the compiler. */
static volatile double total;

static uint32_t random_number(void) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (uint32_t)(state >> 32);
}

/* Counts, indices and offsets are most of what can go wrong, so a third of the damage is in the header. */
static void damage(unsigned char *bytes, size_t size) {
  static const uint32_t WORDS[] = {0, 1, 2, 7, 8, 0xFFFFFFFF, 0x80000000, 0x7FFFFFFF, 0x7F800000, 0x7FC00000, 0x71000000, 0x40000001};
  const size_t reach = random_number() % 3 == 0 && size > sizeof(pb_header) ? sizeof(pb_header) : size;
  unsigned char *at = bytes + random_number() % (reach / 4) * 4;
  uint32_t word;
  memcpy(&word, at, 4);
  switch (random_number() % 5) {
    case 0: word ^= 1u << random_number() % 32; break;
    case 1: word = WORDS[random_number() % (sizeof WORDS / sizeof *WORDS)]; break;
    case 2: word += random_number() % 17 - 8; break;
    case 3: word = random_number() % 64; break;
    default: word = random_number();
  }
  memcpy(at, &word, 4);
}

static void read_text(const pb_cutscene *cutscene, uint32_t string) { total += (double)strlen(pb_string(cutscene, string)); }

static void read_event(const pb_event *event, void *user) {
  read_text((const pb_cutscene *)user, event->name);
  read_text((const pb_cutscene *)user, event->payload);
}

static void sample_object(const pb_cursor *cursor, uint32_t index) {
  const pb_cutscene *cutscene = cursor->cutscene;
  const pb_object *object = &cutscene->objects[index];
  const pb_pose pose = pb_sample_object(cursor, index);
  float numbers[16];
  pb_sample_matrix(cursor, index, numbers);
  for (int i = 0; i < 16; i++) {
    if (!isfinite(numbers[i])) abort();
  }
  total += pb_sample_offset(cursor, index).scale[0] + (pb_find_property(cutscene, index, "fov") ? 1.0f : 0.0f);
  read_text(cutscene, pose.joint);
  if (pose.parent != PB_NONE) read_text(cutscene, cutscene->objects[pose.parent].id);
  if (object->asset != PB_NONE) read_text(cutscene, cutscene->assets[object->asset].name);
  for (uint32_t i = 0; i < object->property_count; i++) {
    total += pb_sample_property(cursor, &cutscene->properties[object->first_property + i], numbers);
  }
  for (uint32_t i = 0; i < object->clip_count; i++) {
    const pb_clip *clip = &cutscene->clips[object->first_clip + i];
    total += pb_sample_clip(cursor, clip).weight;
    read_text(cutscene, cutscene->assets[clip->asset].id);
  }
}

static void sample(const pb_cursor *cursor) {
  const pb_cutscene *cutscene = cursor->cutscene;
  const pb_view view = pb_sample_view(cursor);
  if (view.camera != PB_NONE) read_text(cutscene, cutscene->objects[view.camera].id);
  if (view.blend_from != PB_NONE) read_text(cutscene, cutscene->objects[view.blend_from].id);
  read_text(cutscene, view.shot);
  for (uint32_t i = 0; i < cutscene->header->objects.count; i++) sample_object(cursor, i);
  for (uint32_t i = 0; i < cutscene->header->sounds.count; i++) {
    total += pb_sample_sound(cursor, &cutscene->sounds[i]).gain;
    read_text(cutscene, cutscene->assets[cutscene->sounds[i].asset].name);
  }
  for (const pb_subtitle *line = NULL; (line = pb_next_subtitle(cursor, "en", line));) read_text(cutscene, line->text);
}

static void play(const pb_cutscene *cutscene) {
  static const double STEPS[] = {0.4, 7, -3, 95.5, -200, 1e300, -INFINITY, NAN};
  uint32_t *hints = (uint32_t *)malloc(cutscene->header->curves.count * sizeof(uint32_t));
  for (uint32_t i = 0; i < cutscene->header->curves.count; i++) hints[i] = random_number() % 4 ? i % 5 : random_number();
  pb_cursor cursor = pb_start(cutscene, random_number() % 2 ? hints : NULL);
  cursor.loop = (int)(random_number() % 2);
  total += pb_find_object(cutscene, "nobody") + pb_frames_of(cutscene, 1);
  pb_seek(&cursor, random_number() % 64);
  for (int step = 0; step < 3; step++) {
    sample(&cursor);
    pb_advance(&cursor, STEPS[random_number() % (sizeof STEPS / sizeof *STEPS)], read_event, (void *)cutscene);
  }
  free(hints);
}

int main(int argc, char **argv) {
  if (argc != 4) return 2;
  size_t whole_size;
  unsigned char *whole = load(argv[1], &whole_size);
  const int count = atoi(argv[3]);
  int played = 0;
  state = (uint64_t)atoll(argv[2]);
  for (int i = 0; i < count; i++) {
    const size_t size = random_number() % 10 == 0 ? 1 + random_number() % whole_size : whole_size;
    unsigned char *bytes = (unsigned char *)malloc(size);
    memcpy(bytes, whole, size);
    /* A file that is cut short also claims its new size, which takes it past the first check. */
    if (size >= 12) ((uint32_t *)(void *)bytes)[2] = (uint32_t)size;
    for (uint32_t left = 1 + random_number() % 4; left > 0 && size >= 4; left--) damage(bytes, size);
    pb_cutscene cutscene;
    if (pb_open(&cutscene, bytes, size) == PB_OK) {
      play(&cutscene);
      played++;
    }
    free(bytes);
  }
  printf("{\"played\":%d,\"refused\":%d}\n", played, count - played);
  free(whole);
  return 0;
}
