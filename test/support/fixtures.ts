import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const repositoryPath = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const fixturePath = (path) => repositoryPath(`test/fixtures/${path}`);
export const fixture = (path) => new Uint8Array(readFileSync(fixturePath(path)));
export const jsonFixture = (path) => JSON.parse(readFileSync(fixturePath(path), 'utf8'));
export const fixturesIn = (folder) => readdirSync(fixturePath(folder)).sort();
