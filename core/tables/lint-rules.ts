/** Each rule of lint, with its severity. An `error` is certainly broken, and a `warning` may be meant. */
export const RULE_SEVERITIES = {
  'position-pop': 'warning',
  'rotation-pop': 'warning',
  'zero-scale': 'warning',
  'one-frame-shot': 'warning',
  'camera-gap': 'warning',
  'overlapping-cuts': 'warning',
  'shot-past-camera': 'warning',
  'blend-from-elsewhere': 'warning',
  'blend-past-shot': 'warning',
  'always-faded': 'error',
  'hidden-section': 'warning',
  'unreached-key': 'warning',
  'unreached-event': 'warning',
  'unreached-section': 'warning',
  'unused-sequence': 'warning',
  'no-effect': 'warning',
  'unknown-joint': 'error',
  'subject-out-of-frame': 'error',
  'subject-hidden': 'error',
  'crosses-the-line': 'warning',
  'camera-through-wall': 'error',
  'unused-waiver': 'warning',
  incomplete: 'warning',
} as const;

export type LintRule = keyof typeof RULE_SEVERITIES;
export type Severity = (typeof RULE_SEVERITIES)[LintRule];

export const LINT_RULES = Object.keys(RULE_SEVERITIES) as LintRule[];

/** The other two rules are about the check itself, and not about the cutscene. */
export const WAIVABLE_RULES = LINT_RULES.filter((rule) => rule !== 'unused-waiver' && rule !== 'incomplete');
