/** Turns what the rules have found into a report: with severities and shots, and with waived findings set apart. */
import type { TimelineDocument, Waiver } from '../document/types.js';
import { type LintRule, RULE_SEVERITIES } from '../tables/lint-rules.js';
import type { Finding, RuleFinding } from './finding.js';
import { unusedWaiverFinding, type WaivedFinding, waiverMatcher } from './waivers.js';

const MAX_FINDINGS = 1000;

/** These rules are about what never shows, or about the whole timeline, so their frame is in no shot of their own. */
const SHOTLESS_RULES: readonly LintRule[] = [
  'always-faded',
  'unreached-key',
  'unreached-event',
  'unreached-section',
  'unused-sequence',
  'no-effect',
  'unused-waiver',
  'incomplete',
];

export interface LintReport {
  /** What is not waived, by frame. */
  readonly findings: Finding[];
  /** It is absent if nothing is waived. */
  readonly waived?: WaivedFinding[];
}

export interface Coverage {
  /** The name of the shot on each frame that was played. */
  readonly shotNames: readonly (string | null)[];
  /** Whether a rule saw all that it needs. If not, its waivers may match findings that were missed. */
  isFullyChecked(rule: LintRule): boolean;
}

export function reportOf(document: TimelineDocument, found: readonly RuleFinding[], coverage: Coverage): LintReport {
  const complete = ({ rule, ...fields }: RuleFinding): Finding => {
    const shot = SHOTLESS_RULES.includes(rule) ? undefined : coverage.shotNames[Math.floor(fields.frame)];
    return { rule, severity: RULE_SEVERITIES[rule], ...fields, ...(shot ? { shot } : {}) };
  };
  const waiversOf = waiverMatcher(document);
  const used = new Set<Waiver>();
  const open: Finding[] = [];
  const waived: WaivedFinding[] = [];
  for (const finding of found.map(complete).sort((a, b) => a.frame - b.frame)) {
    const waivers = waiversOf(finding);
    for (const waiver of waivers) used.add(waiver);
    if (waivers.length === 0) open.push(finding);
    else if (waived.length < MAX_FINDINGS) waived.push({ ...finding, reason: waivers[0].reason });
  }
  const unused = (document.waivers ?? []).flatMap((waiver, index) =>
    used.has(waiver) || !coverage.isFullyChecked(waiver.rule)
      ? []
      : [complete(unusedWaiverFinding(waiver, index, document))],
  );
  const all = [...unused, ...open];
  const listed = all.filter(({ rule }) => rule !== 'incomplete');
  // Errors are kept first, so that many warnings cannot hide one from a gate.
  const ranked = listed.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'));

  const kept = new Set(ranked.slice(0, MAX_FINDINGS));
  const notes = all.filter(({ rule }) => rule === 'incomplete');
  if (ranked.length > MAX_FINDINGS) {
    const message = `${ranked.length - MAX_FINDINGS} more findings are left out.`;
    notes.unshift(complete({ rule: 'incomplete', frame: ranked[MAX_FINDINGS].frame, message }));
  }
  return {
    findings: [...listed.filter((finding) => kept.has(finding)), ...notes],
    ...(waived.length > 0 && { waived }),
  };
}
