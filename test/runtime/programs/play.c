/*
 * play FILE LOOP STEP... advances by each step, and prints a line of JSON for each. A step such as @12 seeks instead. It
 * plays under an origin that is moved by 10 along x, and turned a quarter about y.
 */
#include <string.h>

#include "load.h"

static void print_event(const pb_event *event, void *user) {
  const pb_cutscene *cutscene = (const pb_cutscene *)user;
  printf("{\"frame\":%.17g,\"name\":\"%s\",", event->frame, pb_string(cutscene, event->name));
  printf("\"payload\":%s,\"sequenceId\":%.0f},", pb_string(cutscene, event->payload), event->sequence_id);
}

static void print_transform(const float *t, const float *q) {
  printf("[%.9g,%.9g,%.9g,%.9g,%.9g,%.9g,%.9g],", t[0], t[1], t[2], q[0], q[1], q[2], q[3]);
}

/* Each list ends with a null, so that every item can be followed by a comma. */
static void print_step(pb_cursor *cursor, const char *step) {
  const pb_cutscene *cutscene = cursor->cutscene;
  printf("{\"events\":[");
  int is_playing = 1;
  if (step[0] == '@') pb_seek(cursor, atof(step + 1));
  else is_playing = pb_advance(cursor, atof(step), print_event, (void *)cutscene);
  printf("null],\"frame\":%.17g,\"playing\":%d,\"sounds\":[", cursor->frame, is_playing);
  for (uint32_t i = 0; i < cutscene->header->sounds.count; i++) {
    const pb_sound_state state = pb_sample_sound(cursor, &cutscene->sounds[i]);
    const char *name = pb_string(cutscene, cutscene->assets[cutscene->sounds[i].asset].name);
    if (state.is_playing) printf("[\"%s\",%.9g,%.9g],", name, state.seconds, state.gain);
  }
  printf("null],\"placed\":[");
  const pb_view view = pb_sample_view(cursor);
  print_transform(view.translation, view.rotation);
  for (uint32_t i = 0; i < cutscene->header->objects.count; i++) {
    const pb_transform world = pb_sample_object(cursor, i).world;
    print_transform(world.translation, world.rotation);
  }
  printf("null],\"offsets\":[");
  for (uint32_t i = 0; i < cutscene->header->objects.count; i++) {
    const pb_transform offset = pb_sample_offset(cursor, i);
    print_transform(offset.translation, offset.rotation);
  }
  puts("null]}");
}

int main(int argc, char **argv) {
  size_t size;
  pb_cutscene cutscene;
  unsigned char *bytes = load(argv[1], &size);
  if (pb_open(&cutscene, bytes, size) != PB_OK) return 1;
  /* Hints may start with any values. */
  uint32_t *hints = (uint32_t *)malloc(cutscene.header->curves.count * sizeof(uint32_t));
  memset(hints, 0xA5, cutscene.header->curves.count * sizeof(uint32_t));
  pb_cursor cursor = pb_start(&cutscene, hints);
  cursor.loop = atoi(argv[2]);
  cursor.origin_translation[0] = 10;
  cursor.origin_rotation[1] = cursor.origin_rotation[3] = 0.70710678f;
  for (int i = 3; i < argc; i++) print_step(&cursor, argv[i]);
  free(hints);
  free(bytes);
  return 0;
}
