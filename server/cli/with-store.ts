import { DataFolder } from '../store/data-folder.js';
import { Store } from '../store/store.js';
import { loadConfig } from './terminal.js';

/** Runs `use` on the data folder, which a server may be using too. Unless `mayCreate`, the folder must be one already. */
export async function withStore(use: (store: Store) => Promise<void> | void, mayCreate = false): Promise<void> {
  const folder = new DataFolder(loadConfig().dataFolder);
  const store = new Store((mayCreate ? folder : folder.mustExist()).create());
  try {
    await use(store);
  } finally {
    store.dispose();
  }
}
