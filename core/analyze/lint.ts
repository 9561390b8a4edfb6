import { compile } from '../compile/compile.js';
import { asDocument } from '../document/parse.js';
import { allSequences, sectionsOfKind } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import { Evaluator } from '../evaluate/evaluator.js';
import type { Template } from '../evaluate/template.js';
import { BiasWatcher } from './bias-watcher.js';
import { CutWatcher } from './cut-watcher.js';
import type { Finding } from './finding.js';
import { MotionWatcher } from './motion-watcher.js';
import { findNoEffect } from './no-effect.js';
import { findUnreached } from './reach.js';

/** In object states: about ten seconds of work. */
const BUDGET = 2_000_000;
const MAX_FINDINGS = 1000;

function animatedObjects(document: TimelineDocument): string[] {
  const named = new Set(
    allSequences(document).flatMap(([, sequence]) => [
      ...sequence.tracks.map((track) => ('object' in track ? track.object : undefined)),
      ...sectionsOfKind('subsequence', sequence).flatMap(({ section }) => Object.values(section.bindings ?? {})),
    ]),
  );
  // A camera that only rides on a rig still shows the rig's pops, and the rig itself may be invisible.
  return document.objects.filter(({ id, kind }) => named.has(id) || kind === 'camera').map(({ id }) => id);
}

/** What is probably a mistake, by frame. A timeline too large to play through gets an `incomplete` finding. */
export function lint(given: TimelineDocument, template?: Template): Finding[] {
  const document = asDocument(given);
  const evaluator = new Evaluator(template ?? compile(document), {});
  const watchers = [
    new MotionWatcher(document, evaluator, animatedObjects(document)),
    new CutWatcher(evaluator),
    new BiasWatcher(document, evaluator),
  ];
  let frame = 0;
  for (let spent = 0; frame < document.frameCount && spent < BUDGET; frame++) {
    evaluator.active.clock.frame = frame;
    evaluator.run();
    for (const watcher of watchers) spent += 1 + watcher.see(frame);
  }
  const isWhole = frame === document.frameCount;
  const all = [
    ...findNoEffect(document),
    ...findUnreached(document),
    ...watchers.flatMap((watcher) => watcher.findings()),
  ]
    .filter(({ rule }) => isWhole || rule !== 'hidden-section')
    .sort((a, b) => a.frame - b.frame);
  const findings = all.slice(0, MAX_FINDINGS);
  if (all.length > MAX_FINDINGS) {
    findings.push({
      rule: 'incomplete',
      frame: all[MAX_FINDINGS].frame,
      message: `${all.length - MAX_FINDINGS} more findings are left out.`,
    });
  }
  if (!isWhole)
    findings.push({
      rule: 'incomplete',
      frame,
      message: `The timeline is too large to play through, so only frames before ${frame} were watched.`,
    });
  return findings;
}
