/*
 * Prints the state of some frames of a baked cutscene, as one line of JSON each.
 *
 *   cc -std=c99 print_state.c -o print_state
 *   ./print_state intro.cutscene 0 12.5 100
 */
#include <stdio.h>
#include <stdlib.h>

#include "../playblast.h"

/* Returns the file's bytes, which the caller frees, or null. */
static void *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  if (!file) return NULL;
  const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
  void *bytes = length >= 0 && length <= 0x7FFFFFFFL ? malloc((size_t)length + 1) : NULL;
  rewind(file);
  if (bytes) *size = fread(bytes, 1, (size_t)length, file);
  fclose(file);
  return bytes;
}

static void print_text(const pb_cutscene *cutscene, uint32_t string) {
  if (string == PB_NONE) {
    printf("null");
    return;
  }
  putchar('"');
  for (const char *next = pb_string(cutscene, string); *next; next++) {
    const unsigned char byte = (unsigned char)*next;
    if (byte < ' ' || byte == '"' || byte == '\\') printf("\\u%04x", byte);
    else putchar(byte);
  }
  putchar('"');
}

static void print_id(const pb_cutscene *cutscene, uint32_t object) {
  print_text(cutscene, object == PB_NONE ? PB_NONE : cutscene->objects[object].id);
}

static void print_numbers(const char *name, const float *numbers, int count) {
  printf("\"%s\":[", name);
  for (int i = 0; i < count; i++) printf("%s%.9g", i > 0 ? "," : "", numbers[i]);
  putchar(']');
}

static void print_color(const float *color) {
  printf("\"#");
  for (int i = 0; i < 3; i++) printf("%02x", color[i] > 0 ? (unsigned)((color[i] < 1 ? color[i] : 1) * 255 + 0.5f) : 0u);
  putchar('"');
}

static const char *json_boolean(int value) { return value ? "true" : "false"; }

static void print_view(const pb_cutscene *cutscene, const pb_view *view) {
  if (view->camera == PB_NONE) {
    printf("null");
    return;
  }
  putchar('{');
  print_numbers("translation", view->translation, 3);
  putchar(',');
  print_numbers("rotation", view->rotation, 4);
  printf(",\"fov\":%.9g", view->fov);
  if (view->focus_distance > 0) printf(",\"focusDistance\":%.9g", view->focus_distance);
  if (view->f_stop > 0) printf(",\"fStop\":%.9g", view->f_stop);
  if (view->ortho_height > 0) printf(",\"orthoHeight\":%.9g", view->ortho_height);
  if (view->blend_from != PB_NONE) {
    printf(",\"blend\":{\"from\":");
    print_id(cutscene, view->blend_from);
    printf(",\"progress\":%.9g}", view->blend);
  }
  putchar('}');
}

static void print_subtitles(const pb_cursor *cursor) {
  const pb_subtitle *first = pb_next_subtitle(cursor, NULL, NULL);
  for (const pb_subtitle *line = first; line; line = pb_next_subtitle(cursor, NULL, line)) {
    printf("%s{\"language\":", line == first ? ",\"subtitles\":[" : ",");
    print_text(cursor->cutscene, line->language);
    printf(",\"text\":");
    print_text(cursor->cutscene, line->text);
    if (line->speaker != PB_NONE) {
      printf(",\"speaker\":");
      print_text(cursor->cutscene, line->speaker);
    }
    putchar('}');
  }
  if (first) putchar(']');
}

static void print_properties(const pb_cursor *cursor, const pb_object *object) {
  for (uint32_t i = 0; i < object->property_count; i++) {
    const pb_property *property = &cursor->cutscene->properties[object->first_property + i];
    float value[3];
    putchar(',');
    print_text(cursor->cutscene, property->name);
    putchar(':');
    if (pb_sample_property(cursor, property, value) == 3) print_color(value);
    else printf("%.9g", value[0]);
  }
}

static void print_clips(const pb_cursor *cursor, const pb_object *object) {
  const pb_cutscene *cutscene = cursor->cutscene;
  const char *separator = "";
  printf(",\"clips\":[");
  for (uint32_t i = 0; i < object->clip_count; i++) {
    const pb_clip *clip = &cutscene->clips[object->first_clip + i];
    const pb_clip_state state = pb_sample_clip(cursor, clip);
    if (state.weight <= 0) continue;
    printf("%s{\"clip\":", separator);
    if (clip->name == PB_NONE) printf("%lu", (unsigned long)clip->index);
    else print_text(cutscene, clip->name);
    if (clip->asset != object->asset) {
      printf(",\"asset\":");
      print_text(cutscene, cutscene->assets[clip->asset].id);
    }
    printf(",\"time\":%.9g,\"loop\":%s,\"weight\":%.9g", state.seconds, json_boolean(clip->loop != 0), state.weight);
    printf(",\"bias\":%.9g%s}", clip->bias, clip->kept ? ",\"kept\":true" : "");
    separator = ",";
  }
  putchar(']');
}

static void print_object(const pb_cursor *cursor, uint32_t index) {
  const pb_cutscene *cutscene = cursor->cutscene;
  const pb_object *object = &cutscene->objects[index];
  const pb_pose pose = pb_sample_object(cursor, index);
  float world[16];
  pb_sample_matrix(cursor, index, world);
  print_text(cutscene, object->id);
  printf(":{");
  print_numbers("world", world, 16);
  printf(",\"visible\":%s,\"shown\":%s,\"parent\":", json_boolean(pose.visible), json_boolean(pose.shown));
  print_id(cutscene, pose.parent);
  if (pose.joint != PB_NONE) {
    printf(",\"joint\":");
    print_text(cutscene, pose.joint);
  }
  print_properties(cursor, object);
  if (object->asset != PB_NONE) print_clips(cursor, object);
  putchar('}');
}

static void print_state(const pb_cursor *cursor) {
  const pb_cutscene *cutscene = cursor->cutscene;
  const pb_view view = pb_sample_view(cursor);
  printf("{\"frame\":%.15g,\"camera\":", cursor->frame);
  print_id(cutscene, view.camera);
  printf(",\"shot\":");
  print_text(cutscene, view.shot);
  printf(",\"view\":");
  print_view(cutscene, &view);
  if (view.fade > 0) {
    printf(",\"fade\":{\"color\":");
    print_color(view.fade_color);
    printf(",\"opacity\":%.9g}", view.fade);
  }
  print_subtitles(cursor);
  printf(",\"objects\":{");
  for (uint32_t i = 0; i < cutscene->header->objects.count; i++) {
    if (i > 0) putchar(',');
    print_object(cursor, i);
  }
  puts("}}");
}

/* Returns the program's exit status. */
static int print_frames(const pb_cutscene *cutscene, char **frames, int count) {
  pb_cursor cursor = pb_start(cutscene, NULL);
  const unsigned long frame_count = cutscene->header->frame_count;
  for (int i = 0; i < count; i++) {
    char *end;
    const double frame = strtod(frames[i], &end);
    if (end == frames[i] || *end != '\0' || !(frame >= 0 && frame < (double)frame_count)) {
      fprintf(stderr, "Expected a frame from 0 to below %lu, found \"%s\".\n", frame_count, frames[i]);
      return 2;
    }
    pb_seek(&cursor, frame);
    print_state(&cursor);
  }
  return 0;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fprintf(stderr, "Usage: print_state FILE FRAME...\n");
    return 2;
  }
  size_t size = 0;
  void *bytes = read_file(argv[1], &size);
  if (!bytes) {
    perror(argv[1]);
    return 1;
  }
  pb_cutscene cutscene;
  const pb_result result = pb_open(&cutscene, bytes, size);
  if (result != PB_OK) fprintf(stderr, "%s: %s.\n", argv[1], pb_describe(result));
  const int status = result == PB_OK ? print_frames(&cutscene, argv + 2, argc - 2) : 1;
  free(bytes);
  return status;
}
