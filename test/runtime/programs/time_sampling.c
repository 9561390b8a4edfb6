/* time_sampling FILE FRAMES plays that many frames, samples every object on each, and prints the milliseconds it took. */
#include <time.h>

#include "load.h"

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  size_t size;
  pb_cutscene cutscene;
  unsigned char *bytes = load(argv[1], &size);
  if (pb_open(&cutscene, bytes, size) != PB_OK) return 1;
  const uint32_t count = cutscene.header->objects.count;
  pb_pose *poses = (pb_pose *)calloc(count, sizeof(pb_pose));
  pb_cursor cursor = pb_start(&cutscene, (uint32_t *)calloc(cutscene.header->curves.count, sizeof(uint32_t)));
  double total = 0;
  const clock_t start = clock();
  for (int frame = atoi(argv[2]); frame > 0; frame--) {
    pb_advance(&cursor, 1, NULL, NULL);
    for (uint32_t i = 0; i < count; i++) poses[i] = pb_sample_object(&cursor, i);
    /* Reading a pose that changes keeps the compiler from dropping the work. */
    const unsigned char *pose = (const unsigned char *)&poses[(uint32_t)frame % count];
    for (size_t i = 0; i < sizeof(pb_pose); i++) total += pose[i];
  }
  printf("{\"milliseconds\":%f,\"total\":%f}\n", 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC, total);
  return 0;
}
