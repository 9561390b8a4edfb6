import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';

async function flush(path: string, flags: string): Promise<void> {
  const handle = await open(path, flags);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

/** Runs `use` with a path that nothing else has, and removes whatever is there afterwards. */
export async function withScratchFile<T>(scratchFolder: string, use: (path: string) => Promise<T>): Promise<T> {
  const path = join(scratchFolder, randomUUID());
  try {
    return await use(path);
  } finally {
    await rm(path, { force: true });
  }
}

/** Moves a finished file into place on the same disk. Even after a power cut, `to` is whole or absent. */
export async function publish(from: string, to: string): Promise<void> {
  await flush(from, 'r+');
  const created = await mkdir(dirname(to), { recursive: true });
  await rename(from, to);
  if (process.platform === 'win32') return;
  await flush(dirname(to), 'r');
  if (created) await flush(dirname(created), 'r');
}
