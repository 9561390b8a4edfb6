/** Writes JUnit XML, which build servers show as test results. */

export interface TestCase {
  readonly classname: string;
  readonly name: string;
  /** A case with no outcome has passed. */
  readonly outcome?: {
    readonly tag: 'failure' | 'error' | 'skipped';
    readonly type?: string;
    readonly message: string;
  };
  readonly output?: string;
}

/** Removes control characters and what else XML cannot hold, and escapes the rest. */
function escapeXml(text: string): string {
  return text
    .replace(/[\t\r\n]/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, '')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function caseLines({ classname, name, outcome, output }: TestCase): string[] {
  const lines = [`    <testcase classname="${escapeXml(classname)}" name="${escapeXml(name)}">`];
  if (outcome) {
    const message = escapeXml(outcome.message);
    const type = outcome.type === undefined ? '' : ` type="${escapeXml(outcome.type)}"`;
    lines.push(`      <${outcome.tag}${type} message="${message}">${message}</${outcome.tag}>`);
  }
  if (output !== undefined) lines.push(`      <system-out>${escapeXml(output)}</system-out>`);
  return [...lines, '    </testcase>'];
}

export function junitXml(suite: string, cases: readonly TestCase[]): string {
  const count = (tag: string): number => cases.filter(({ outcome }) => outcome?.tag === tag).length;
  const totals = `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}"`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    `  <testsuite name="${escapeXml(suite)}" ${totals} skipped="${count('skipped')}">`,
    ...cases.flatMap(caseLines),
    '  </testsuite>',
    '</testsuites>',
  ].join('\n');
}
