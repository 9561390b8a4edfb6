import { setFlagsFromString } from 'node:v8';

/**
 * Frames pass through Node as short-lived buffers. V8 counts them toward starting an incremental collection of the
 * whole heap, and so starts one every few frames, which costs as much as drawing. This leaves them to its cheap
 * collections of young objects. The flag is the whole process's, so only the command line sets it.
 */
export function tuneHeapForFrames(): void {
  setFlagsFromString('--no-incremental-marking');
}
