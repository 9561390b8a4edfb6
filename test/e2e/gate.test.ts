/** `playblast lint` and `playblast diff`, as a build runs them. */
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keys, keysTrack } from '../support/documents.js';
import { newFolder } from '../support/folders.js';
import { square } from '../support/models.js';
import { CLI, environmentWith } from '../support/spawn-server.js';

const SCENE = {
  fps: 24,
  frameCount: 24,
  startFrame: 1001,
  objects: [
    { id: 'cam', kind: 'camera', translation: [0, 1, 10] },
    { id: 'hero', kind: 'box', translation: [0, 1, 0] },
    { id: 'screen', kind: 'model', asset: 'screen.glb', translation: [0, 1, 7] },
  ],
  tracks: [
    { kind: 'cameraCut', sections: [{ name: 'sh010', camera: 'cam', subjects: ['hero'] }] },
    keysTrack('screen', { visible: keys([0, false], [10, true]) }),
  ],
};
const WAIVER = { rule: 'subject-hidden', shot: 'sh010', reason: 'A <reveal> & "more"\u001b\uffff' };

function playblast(...args) {
  const cwd = newFolder();
  const files = {
    hidden: SCENE,
    waived: { ...SCENE, waivers: [WAIVER] },
    stale: { ...SCENE, tracks: [], waivers: [WAIVER] },
    library: { ...SCENE, tracks: [], objects: [{ id: 'set', kind: 'model', asset: 'library:set' }] },
  };
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(cwd, `${name}.json`), JSON.stringify(content));
  writeFileSync(join(cwd, 'screen.glb'), square());
  return spawnSync(process.execPath, [CLI, ...args], { cwd, env: environmentWith({}), encoding: 'utf8' });
}

test('lint sees the triangles of a model beside the file, and an error fails the gate', () => {
  const { status, stdout } = playblast('lint', 'hidden.json');
  expect(status).toBe(1);
  expect(stdout).toContain('Shot sh010\n  error    frames 1011 to 1024  subject-hidden\n');
  expect(stdout).toContain('hidden.json: 1 error, 0 warnings, 0 waived.\n');
});

test('a waived finding passes, and is skipped in JUnit with its reason escaped', () => {
  const { status, stdout } = playblast('lint', 'waived.json', '--junit', '--fail-on', 'warning');
  expect(status).toBe(0);
  expect(stdout).toContain('failures="0" errors="0" skipped="1"');
  expect(stdout).toContain('<skipped message="Waived: A &#60;reveal&#62; &#38; &#34;more&#34;">');
});

test('a warning fails the gate only when asked to', () => {
  const { status, stdout } = playblast('lint', 'stale.json', '--json');
  expect([status, JSON.parse(stdout)]).toMatchObject([0, { findings: [{ rule: 'unused-waiver' }] }]);
  expect(playblast('lint', 'stale.json', '--fail-on', 'warning').status).toBe(1);
});

test('what cannot be checked has a status of its own', () => {
  const { status, stdout, stderr } = playblast('lint', 'library.json', '--format', 'junit');
  expect([status, stdout, stderr]).toEqual([
    2,
    expect.stringContaining('errors="1"'),
    expect.stringContaining('library'),
  ]);
  expect(playblast('lint', 'hidden.json', '--fail-on', 'eror').status).toBe(2);
});

test('diff fails only with --exit-code, and only on a change', () => {
  const { status, stdout } = playblast('diff', 'stale.json', 'hidden.json', '--json');
  expect([status, JSON.parse(stdout).changes]).toEqual([
    0,
    expect.arrayContaining([expect.objectContaining({ object: 'screen' })]),
  ]);
  expect(playblast('diff', 'stale.json', 'hidden.json', '--exit-code').status).toBe(1);
  expect(playblast('diff', 'hidden.json', 'hidden.json', '--exit-code')).toMatchObject({
    status: 0,
    stdout: 'No changes.\n',
  });
});
