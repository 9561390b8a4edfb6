import type { Command } from 'commander';
import { type Change, diff } from '../../core/analyze/diff.js';
import { shotsOf } from '../../core/analyze/shots.js';
import { sniffAsset } from '../../core/assets/sniff.js';
import { withClipPoses } from '../../core/format/gltf/clip-size.js';
import { readGlb } from '../../core/format/gltf/glb.js';
import { inspectModel } from '../../core/format/gltf/inspect.js';
import { framesText } from '../../core/math/frame-number.js';
import type { ModelSize } from '../../core/picture/model-size.js';
import {
  type CheckFlags,
  type CheckResult,
  checkCommand,
  counted,
  type OpenTimeline,
  openTimeline,
  runCheck,
} from './check-command.js';
import type { TestCase } from './junit.js';
import { loadConfig } from './terminal.js';

interface Flags extends CheckFlags {
  readonly exitCode?: boolean;
}

function sizesOf(versions: readonly OpenTimeline[]): (asset: string) => ModelSize | undefined {
  const sizes = new Map<string, ModelSize>();
  return (asset) => {
    const owner = versions.find(({ assets }) => assets.has(asset));
    if (owner && !sizes.has(asset) && sniffAsset(owner.bytesOf(asset)) === 'glb') {
      const { gltf, binary } = readGlb(owner.bytesOf(asset));
      sizes.set(asset, withClipPoses(inspectModel(gltf, binary), asset, owner.animatedOf));
    }
    return sizes.get(asset);
  };
}

async function diffFiles(olderFile: string, newerFile: string, flags: Flags): Promise<CheckResult> {
  const config = loadConfig();
  const older = await openTimeline([olderFile], flags, config);
  const newer = await openTimeline([newerFile], flags, config);
  const difference = diff(older.document, newer.document, [older.template, newer.template], sizesOf([older, newer]));
  const { changes, ranges, playRanges } = difference;
  const differs = changes.length + ranges.length + playRanges.length > 0;

  const shots = shotsOf(newer.template);
  const headingOf = ({ start, end }: Change): string => {
    const name = shots.find((shot) => shot.start <= start && end <= shot.end)?.name;
    return name ? `Shot ${name}` : 'Timeline';
  };
  const groups = new Map<string, string[]>();
  const cases: TestCase[] = [];
  for (const change of changes) {
    const { start, end, object, property, message } = change;
    const heading = headingOf(change);
    const frames = framesText({ start, end: Math.max(end, start + 1) }, newer.document);
    const line = message.includes(frames) || property === 'events' ? message : `${message} (${frames})`;
    groups.set(heading, [...(groups.get(heading) ?? []), `  ${line}`]);
    const name = [heading, object, property, frames].filter(Boolean).join(', ');
    cases.push({ classname: newerFile, name, outcome: { tag: 'failure', type: property, message } });
  }
  const frameCount = playRanges.reduce((sum, { start, end }) => sum + end - start, 0);
  const summary = differs
    ? `${counted(changes.length, 'change')}, and ${counted(frameCount, 'frame')} with another picture or sound.`
    : 'No changes.';
  const outcome = differs ? ({ tag: 'failure', message: summary } as const) : undefined;
  return {
    lines: [...[...groups].flatMap(([heading, lines]) => [heading, ...lines, '']), summary],
    json: difference,
    cases: cases.length > 0 ? cases : [{ classname: newerFile, name: `Plays as ${olderFile} does`, outcome }],
    hasFailed: differs && flags.exitCode === true,
  };
}

export function diffCommand(): Command {
  return checkCommand('diff')
    .description('Say what has changed between two versions of a timeline, with no server.')
    .argument('<older>', 'The older timeline. Its assets are inside it or beside it.')
    .argument('<newer>', 'The newer timeline.')
    .option('--exit-code', 'Give the exit status 1 if they differ.')
    .addHelpText('after', '\nThe exit status is 2 if the timelines could not be compared.')
    .action((older: string, newer: string, flags: Flags) =>
      runCheck(`playblast diff ${older} ${newer}`, flags, () => diffFiles(older, newer, flags)),
    );
}
