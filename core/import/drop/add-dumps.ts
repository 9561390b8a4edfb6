import type { ImportOptions } from '../../document/format-options.js';
import { ownSection } from '../../format/dump/own-keys.js';
import { fovOption, SUBJECT_ID } from '../../format/subject/staging.js';
import { makeCutscene } from '../cutscene.js';
import { isReturnedCut } from '../lineage/cut-exports.js';
import { mergeDumps } from '../merge-dumps.js';
import { type NamedDump, readNamedDump } from '../named-dump.js';
import { type DropPlan, type FilePlan, isEmptyScene } from './plan.js';

import { clearKeys, isTransform, parentWarnings, subjectOf } from './subject.js';

function readDumpFile(drop: DropPlan, plan: FilePlan, options: ImportOptions, reserved: readonly string[]): NamedDump {
  const target = subjectOf(drop, plan, reserved);
  const { id, subject } = target;
  const dump = readNamedDump(id, plan.file.bytes, { ...options, subject }, drop.document, drop.limits);
  const { axes, units, quaternion, layout } = dump.settings;
  const lens = plan.use.action === 'add-camera' ? fovOption(options).used : {};
  plan.options = { axes, units, quaternion, layout, ...lens };
  plan.warnings = [...dump.warnings, ...parentWarnings(target)];
  return dump;
}

function mergeDump(drop: DropPlan, plan: FilePlan, dump: NamedDump): void {
  const { document: before } = drop;
  const object = before.objects.find(({ id }) => id === dump.id);
  const timeline = drop.hasNewScene ? undefined : drop.scene.document;
  if (object && isReturnedCut(before, object, dump, { timeline }, 'Download it with Uncut, and change that')) return;
  const cleared = ownSection(before, dump.id) ? before : clearKeys(before, dump.id, isTransform);
  const { document, warnings } = mergeDumps(cleared, [dump], fovOption(plan.options).fov, { force: [dump.id] });
  // Whether the timeline loops is the dump's to say only if the scene was made from that dump.
  const isWholeScene = dump.id === SUBJECT_ID && plan.use.action === 'replace-keys';
  drop.document = isWholeScene || document.loop === before.loop ? document : { ...document, loop: before.loop };
  plan.warnings = [...plan.warnings, ...warnings];
}

/** Dumps that are dropped on an empty scene make a cutscene, with their own rate and length. */
async function startCutscene(drop: DropPlan, plans: readonly FilePlan[]): Promise<void> {
  const dumps: NamedDump[] = [];
  const lenses = new Map<string, number | undefined>();
  for (const plan of plans) {
    await drop.carryOut(plan, (options) => {
      const dump = readDumpFile(drop, plan, options, [...lenses.keys()]);
      dumps.push(dump);
      lenses.set(dump.id, plan.options.fov);
    });
  }
  if (dumps.length === 0) return;
  const cutscene = makeCutscene(dumps, fovOption({}).fov);
  const objects = cutscene.objects.map((object) =>
    object.kind === 'camera' ? { ...object, fov: lenses.get(object.id) } : object,
  );
  drop.document = { ...cutscene, objects, name: drop.document.name };
}

export async function addDumps(drop: DropPlan, plans: readonly FilePlan[]): Promise<void> {
  if (isEmptyScene(drop.document)) return startCutscene(drop, plans);
  for (const plan of plans) {
    await drop.carryOut(plan, (options) => mergeDump(drop, plan, readDumpFile(drop, plan, options, [])));
  }
}
