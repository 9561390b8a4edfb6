/** `playblast lint` and `playblast diff`, as a build runs them. */
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { keys, keysTrack } from '../support/documents.js';
import { repositoryPath } from '../support/fixtures.js';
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
    crowded: {
      ...SCENE,
      tracks: [],
      sequences: Object.fromEntries(Array.from({ length: 1001 }, (_, i) => [`s${i}`, { frameCount: 1, tracks: [] }])),
    },
    late: {
      ...SCENE,
      tracks: [{ kind: 'event', sections: [{ keys: [{ frame: 24, name: 'end' }] }] }],
      waivers: [{ rule: 'unreached-event', frame: 1025, reason: 'It is meant.' }],
    },
    lost: { ...SCENE, tracks: [], objects: [{ id: 'set', kind: 'model', asset: 'set.glb' }] },
    library: { ...SCENE, tracks: [], objects: [{ id: 'set', kind: 'model', asset: 'library:set' }] },
  };
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(cwd, `${name}.json`), JSON.stringify(content));
  writeFileSync(join(cwd, 'screen.glb'), square());
  writeFileSync(join(cwd, 'wide.json'), `\ufeff${JSON.stringify(SCENE)}`, 'utf16le');
  writeFileSync(join(cwd, 'empty.timeline'), '');
  writeFileSync(join(cwd, 'hidden.txt'), JSON.stringify(SCENE));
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

test.each(['hidden.json', 'hidden.txt', 'empty.timeline'])('lint refuses %s as a second timeline', (second) => {
  expect(playblast('lint', 'stale.json', 'screen.glb', second)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(`${second} is a second timeline`),
  });
});

test('JSON in UTF-16 finds the assets beside it', () => {
  expect(playblast('lint', 'wide.json').stdout).toContain('wide.json: 1 error');
});

test.each([
  ['empty.timeline', /^error: empty.timeline: the file is empty/],
  ['lost.json', /^error: lost.json: .* named "set.glb". Playblast also looked in \S+/],
  [
    repositoryPath('runtime/golden/version-1.cutscene'),
    /1.cutscene: this is a baked cutscene, which cannot be read back/,
  ],
])('an error names its file and its cause (%#)', (file, message) => {
  expect(playblast('lint', file)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test('a report gives one number for a frame, and says how a waiver counts', () => {
  const { stdout } = playblast('lint', 'late.json');
  expect(stdout).toMatch(/warning {2}unreached-event .*\n.*"end" on frame 1025 is never reached/);
  expect(stdout).toContain('"frame" counts from 0, so this one means frame 2026.');
});

test('an incomplete check fails the gate, unless nothing may', () => {
  const { status, stdout, stderr } = playblast('lint', 'crowded.json');
  expect([status, stderr]).toEqual([1, expect.stringContaining('the check is incomplete')]);
  expect(stdout).toContain('crowded.json: 0 errors');
  expect(playblast('lint', 'crowded.json', '--fail-on', 'never')).toMatchObject({ status: 0, stderr: '' });
});

test('convert says the axes and units that it bakes, and warns if the input took the flags', () => {
  const space = ['--axes', 'lh-z-up', '--units', 'cm'];
  const [plain, stated] = ['plain', 'stated'].map((name) => join(newFolder(), `${name}.cutscene`));
  expect(playblast('convert', 'hidden.json', plain).stderr).toContain('Its axes are rh-y-up, and its units are m.');
  playblast('convert', 'hidden.json', stated, '--axes', 'rh-y-up', '--units', 'm');
  expect(readFileSync(plain)).toEqual(readFileSync(stated));
  expect(playblast('convert', 'hidden.json', 'a.cutscene', ...space).stderr).toBe(
    'Wrote a.cutscene.\nIts axes are lh-z-up, and its units are cm.\n',
  );
  const { stderr } = playblast('convert', repositoryPath('examples/flythrough.bin'), 'a.cutscene', ...space);
  expect(stderr).toMatch(/warning: --axes lh-z-up --units cm described the input.*\n.*\nIts axes are rh-y-up/);
});
