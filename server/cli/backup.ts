import { resolve } from 'node:path';
import { Command } from 'commander';
import { backUp } from '../store/backup.js';
import { withStore } from './with-store.js';

function backup(folder: string): Promise<void> {
  return withStore(async (store) => {
    const { versions } = await backUp(store, resolve(folder));
    console.log(
      `Backed up to ${folder} (versions: ${versions}). To restore, serve with PLAYBLAST_DATA set to a copy of it.`,
    );
  });
}

export function backupCommand(): Command {
  return new Command('backup')
    .description('Copy the data folder, safely, while the server runs.')
    .argument('<folder>', 'A new folder.')
    .action(backup);
}
