/** What `lint` and `diff` share: their formats, their exit statuses, and how they open a timeline. */
import { Command, Option } from 'commander';
import { compile } from '../../core/compile/compile.js';
import { importOptionsSchema } from '../../core/document/format-options.js';
import { NO_LIMITS } from '../../core/document/limits.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { PlayblastError } from '../../core/error.js';
import type { Template } from '../../core/evaluate/template.js';
import { readGlb } from '../../core/format/gltf/glb.js';
import { modelJoints } from '../../core/format/gltf/joints.js';
import { type AnimatedNodes, readAnimatedNodes } from '../../core/format/gltf/retarget.js';
import type { Config } from '../config.js';
import { ServiceError } from '../service-error.js';
import { describeError } from './describe-error.js';
import { readInputs, toInputs } from './inputs.js';
import { junitXml, type TestCase } from './junit.js';
import { addFlags, notify } from './terminal.js';

const FAILED_CHECK = 1;
const COULD_NOT_CHECK = 2;

export interface CheckFlags {
  readonly format: 'text' | 'json' | 'junit';
}

/** The result of a check, in each format. */
export interface CheckResult {
  readonly lines: readonly string[];
  readonly json: object;
  readonly cases: readonly TestCase[];
  readonly hasFailed: boolean;
}

export interface OpenTimeline {
  readonly document: TimelineDocument;
  readonly template: Template;
  readonly assets: ReadonlyMap<string, Uint8Array>;
  bytesOf(asset: string): Uint8Array;
  animatedOf(asset: string): AnimatedNodes;
}

async function readAndCompile(files: readonly string[], flags: object, config: Config): Promise<OpenTimeline> {
  const { document, assets } = await readInputs(toInputs(files), flags, config);
  const bytesOf = (asset: string): Uint8Array => {
    const bytes = assets.get(asset);
    if (!bytes) throw new ServiceError('not-found', `The asset ${asset} of ${files[0]} is not there.`);
    return bytes;
  };
  const animated = new Map<string, AnimatedNodes>();
  const animatedOf = (asset: string): AnimatedNodes => {
    if (!animated.has(asset)) animated.set(asset, readAnimatedNodes(readGlb(bytesOf(asset))));
    return animated.get(asset) as AnimatedNodes;
  };
  const template = compile(document, { limits: NO_LIMITS, joints: modelJoints(animatedOf) });
  return { document, template, assets, bytesOf, animatedOf };
}

/** Reads a timeline with its assets, and compiles it with the joints of its models. A fault names the timeline. */
export async function openTimeline(files: readonly string[], flags: object, config: Config): Promise<OpenTimeline> {
  try {
    return await readAndCompile(files, flags, config);
  } catch (error) {
    if (!(error instanceof PlayblastError)) throw error;
    throw new ServiceError('invalid-parameter', `${files[0]}: ${describeError(error)}`);
  }
}

/** Such as "1 error" or "2 errors". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

function textOf({ lines, json, cases }: CheckResult, suite: string, { format }: CheckFlags): string {
  if (format === 'json') return JSON.stringify(json);
  if (format === 'junit') return junitXml(suite, cases);
  return lines.map((line) => line.replace(/\p{Cc}/gu, '\ufffd')).join('\n');
}

/** Runs a check, prints its result and sets the exit status. */
export async function runCheck(suite: string, flags: CheckFlags, check: () => Promise<CheckResult>): Promise<void> {
  // A reader such as `head` may close the pipe early.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    notify(`error: ${describeError(error)}`);
    process.exitCode = COULD_NOT_CHECK;
  });
  try {
    const result = await check();
    process.exitCode = result.hasFailed ? FAILED_CHECK : 0;
    process.stdout.write(`${textOf(result, suite, flags)}\n`);
  } catch (error) {
    const message = describeError(error);
    notify(`error: ${message}`);
    process.exitCode = COULD_NOT_CHECK;
    if (flags.format !== 'junit') return;
    const unread: TestCase = { classname: suite, name: 'The input can be checked', outcome: { tag: 'error', message } };
    process.stdout.write(`${junitXml(suite, [unread])}\n`);
  }
}

/** A command with the flags for its format and for importing. A wrong flag is not mistaken for a failed check. */
export function checkCommand(name: string): Command {
  const format = new Option('--format <format>', 'How to print the result.').choices(['text', 'json', 'junit']);
  const command = new Command(name)
    .addOption(format.default('text'))
    .addOption(new Option('--json', 'The same as --format json.').implies({ format: 'json' }).conflicts('junit'))
    .addOption(new Option('--junit', 'The same as --format junit.').implies({ format: 'junit' }))
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : COULD_NOT_CHECK));
  return addFlags(command, importOptionsSchema.shape);
}
