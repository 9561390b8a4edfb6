import { type Command, Option } from 'commander';
import type { Finding } from '../../core/analyze/finding.js';
import { lintReport } from '../../core/analyze/lint.js';
import type { LintReport } from '../../core/analyze/lint-report.js';
import type { TimelineDocument } from '../../core/document/types.js';
import { framesText } from '../../core/math/frame-number.js';
import { LINT_RULES, type LintRule } from '../../core/tables/lint-rules.js';
import type { ServiceLimits } from '../config.js';
import { ServiceError } from '../service-error.js';
import { type CheckFlags, type CheckResult, checkCommand, counted, openTimeline, runCheck } from './check-command.js';
import { findSecondTimeline, INPUTS_HELP, toInputs } from './inputs.js';
import type { TestCase } from './junit.js';
import { loadConfig, notify } from './terminal.js';

interface Flags extends CheckFlags {
  readonly failOn: 'error' | 'warning' | 'never';
}

/** The `frame` of these findings is only a place to seek to, since what they are about is on no frame that plays. */
const FRAMELESS_RULES: readonly LintRule[] = [
  'unreached-key',
  'unreached-event',
  'unreached-section',
  'unused-sequence',
  'unused-waiver',
];

const INCOMPLETE_REASON =
  'the check is incomplete, so there may be errors that it does not list. Only --fail-on never lets that pass.';

function fails({ rule, severity }: Finding, { failOn }: Flags): boolean {
  if (rule === 'incomplete') return failOn !== 'never';
  return failOn === 'warning' || failOn === severity;
}

function framesOf({ rule, frame, endFrame = frame + 1 }: Finding, document: TimelineDocument): string | undefined {
  if (FRAMELESS_RULES.includes(rule)) return undefined;
  return framesText({ start: frame, end: endFrame }, document);
}

function linesOf(file: string, document: TimelineDocument, { findings, waived = [] }: LintReport): string[] {
  const groups = new Map<string, string[]>();
  const add = (finding: Finding, label: string, ...more: string[]): void => {
    const { shot, rule, message, path } = finding;
    const heading = shot === undefined ? 'Timeline' : `Shot ${shot}`;
    const place = [framesOf(finding, document), rule, path].filter(Boolean).join('  ');
    const details = [message, ...more].map((text) => `           ${text}`);
    groups.set(heading, [...(groups.get(heading) ?? []), `  ${label.padEnd(7)}  ${place}`, ...details]);
  };
  for (const finding of findings) add(finding, finding.severity);
  for (const finding of waived) add(finding, 'waived', `Reason: ${finding.reason}`);
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const totals = [counted(errors, 'error'), counted(findings.length - errors, 'warning'), `${waived.length} waived`];
  return [...[...groups].flatMap(([heading, lines]) => [heading, ...lines, '']), `${file}: ${totals.join(', ')}.`];
}

/** Each finding is a case, and so is each rule that has found nothing. Only what fails the gate is a failure. */
function casesOf(file: string, document: TimelineDocument, report: LintReport, flags: Flags): TestCase[] {
  const { findings, waived = [] } = report;
  const caseOf = (finding: Finding): TestCase => {
    const { rule, shot, object, path } = finding;
    const place = [shot, object, path, framesOf(finding, document)].filter(Boolean).join(', ');
    return { classname: file, name: `${rule}: ${place}` };
  };
  const foundRules = new Set([...findings, ...waived].map(({ rule }) => rule));
  return [
    ...findings.map((finding): TestCase => {
      const { severity, message } = finding;
      if (!fails(finding, flags)) return { ...caseOf(finding), output: `${severity}: ${message}` };
      return { ...caseOf(finding), outcome: { tag: 'failure', type: severity, message } };
    }),
    ...waived.map(
      (finding): TestCase => ({
        ...caseOf(finding),
        outcome: { tag: 'skipped', message: `Waived: ${finding.reason}` },
        output: finding.message,
      }),
    ),
    ...LINT_RULES.filter((rule) => !foundRules.has(rule)).map((name) => ({ classname: file, name })),
  ];
}

async function refuseSecondTimeline(files: readonly string[], limits: ServiceLimits): Promise<void> {
  const second = await findSecondTimeline(toInputs(files), limits);
  if (!second) return;
  throw new ServiceError(
    'invalid-parameter',
    `${second.path} is a second timeline, and lint takes only one, followed by its assets. ` +
      'Nothing was checked. Run lint once for each timeline.',
  );
}

async function lintFiles(files: readonly string[], flags: Flags): Promise<CheckResult> {
  const config = loadConfig();
  await refuseSecondTimeline(files, config.limits);
  const { document, template, bytesOf } = await openTimeline(files, flags, config);
  const { lintModelsOf } = await import('../documents/lint-models.js');
  const report = lintReport(document, template, undefined, await lintModelsOf(document, bytesOf));
  const failures = report.findings.filter((finding) => fails(finding, flags));
  if (failures.some(({ rule }) => rule === 'incomplete')) notify(`error: ${files[0]}: ${INCOMPLETE_REASON}`);
  return {
    lines: linesOf(files[0], document, report),
    json: report,
    cases: casesOf(files[0], document, report, flags),
    hasFailed: failures.length > 0,
  };
}

export function lintCommand(): Command {
  const failOn = new Option(
    '--fail-on <severity>',
    'The least severity that gives the exit status 1. An incomplete check counts as an error.',
  );
  return checkCommand('lint')
    .description('Find likely mistakes in a timeline, with no server.')
    .argument('<input>', 'The timeline.')
    .argument('[assets...]', 'Its models, sounds and subtitles.')
    .addOption(failOn.choices(['error', 'warning', 'never']).default('error'))
    .addHelpText('after', `${INPUTS_HELP}\nThe exit status is 2 if the timeline could not be checked.`)
    .action((input: string, assets: string[], flags: Flags) =>
      runCheck(`playblast lint ${input}`, flags, () => lintFiles([input, ...assets], flags)),
    );
}
