import { compile } from '../compile/compile.js';
import { asDocument } from '../document/parse.js';
import { allSequences, sectionsOfKind } from '../document/traverse.js';
import type { TimelineDocument } from '../document/types.js';
import { Evaluator } from '../evaluate/evaluator.js';
import { shotOf } from '../evaluate/state.js';
import type { Template } from '../evaluate/template.js';
import { frameNumber } from '../math/frame-number.js';
import { BiasRule } from './bias-rule.js';
import { CutRule } from './cut-rule.js';
import { FadeRule } from './fade-rule.js';
import { type Finding, isFraming, type RuleFinding } from './finding.js';
import { FramingRule } from './framing-rule.js';
import type { LintModels } from './geometry/surface.js';
import { type LintReport, reportOf } from './lint-report.js';
import { MotionRule } from './motion-rule.js';
import { findNoEffect } from './no-effect.js';
import { findUnreached, reachOfAll } from './reach.js';
import { findMisplacedSections } from './section-ranges.js';
import { SectionRule } from './section-rule.js';
import { ShotRule } from './shot-rule.js';
import { spareTest } from './spare-paths.js';
import { evaluateFrame, STATE_WORK, WorkBudget } from './work-budget.js';

/** The most work that the rules do, counted in object states. It takes about ten seconds. */
const MAX_RULE_STATES = 2_000_000;
/** The most work that evaluating the frames takes, in the units of a `WorkBudget`. It takes up to ten seconds. */
const MAX_EVALUATION_WORK = 15_000_000;
/** The most work that the framing rules do by default, in the same units. */
const MAX_FRAMING_WORK = 20_000_000;

function animatedObjects(document: TimelineDocument): string[] {
  const named = new Set<unknown>();
  for (const [, sequence] of allSequences(document)) {
    for (const track of sequence.tracks) {
      if ('object' in track) named.add(track.object);
    }
    for (const { section } of sectionsOfKind('subsequence', sequence)) {
      for (const id of Object.values(section.bindings ?? {})) named.add(id);
    }
  }
  // A camera that only rides on a rig still shows the rig's pops, and the rig itself may be invisible.
  return document.objects.filter(({ id, kind }) => named.has(id) || kind === 'camera').map(({ id }) => id);
}

/**
 * Finds what is probably a mistake, sorted by frame. A timeline too large to play through gets an `incomplete` finding.
 * Without `models`, the framing rules see only primitives, and the joints that the template knows.
 */
export function lintReport(
  given: TimelineDocument,
  template?: Template,
  budget = new WorkBudget(),
  models?: LintModels,
  maxFramingWork = MAX_FRAMING_WORK,
): LintReport {
  const document = asDocument(given);
  const evaluator = new Evaluator(template ?? compile(document), {});
  const animated = animatedObjects(document);
  const framing = new FramingRule(document, evaluator, animated, models, budget, maxFramingWork);
  const sections = new SectionRule(document, evaluator, models);
  const fades = new FadeRule(document, evaluator);
  const rules = [
    new MotionRule(document, evaluator, animated),
    new CutRule(document, evaluator),
    new ShotRule(document, evaluator),
    new BiasRule(document, evaluator),
  ];
  const shotNames: (string | null)[] = [];
  let frame = 0;
  let ruleStates = 0;
  let evaluationWork = 0;
  while (frame < document.frameCount && ruleStates < MAX_RULE_STATES && evaluationWork < MAX_EVALUATION_WORK) {
    const work = evaluateFrame(evaluator, frame);
    shotNames.push(shotOf(evaluator.pose));
    let states = 0;
    for (const frameRule of rules) states += 1 + frameRule.checkFrame(frame);
    states += sections.checkFrame(frame);
    states += fades.checkFrame(frame);
    framing.checkFrame(frame);
    budget.spend(work + STATE_WORK * states);
    evaluationWork += work;
    ruleStates += states;
    frame++;
  }
  const isComplete = frame === document.frameCount;
  const reaches = reachOfAll(document);
  const isSpare = spareTest(document);
  const unplayed = [
    ...findNoEffect(document),
    ...findUnreached(document, reaches),
    ...findMisplacedSections(document, reaches),
  ];
  const framed = framing.findings();
  const found: RuleFinding[] = [
    ...unplayed.filter(({ path }) => path === undefined || !isSpare(path)),
    ...fades.findings(),
    ...rules.flatMap((frameRule) => frameRule.findings()),
    ...sections.findings(isComplete),
    ...framed,
  ].filter(({ rule }) => isComplete || rule !== 'hidden-section');
  if (!isComplete) {
    found.push({
      rule: 'incomplete',
      frame,
      message: `The timeline is too large to play through, so only frames before ${frameNumber(frame, document)} were watched.`,
    });
  }
  const lacksModels = !models?.geometryOf && document.objects.some(({ kind }) => kind === 'model');
  const isFramingComplete = !lacksModels && framed.every(({ rule }) => rule !== 'incomplete');
  return reportOf(document, found, {
    shotNames,
    isFullyChecked: (rule) =>
      isComplete && (isFraming({ rule }) ? isFramingComplete : rule !== 'unknown-joint' || !lacksModels),
  });
}

/** The findings of `lintReport` that the document does not waive. */
export function lint(...given: Parameters<typeof lintReport>): Finding[] {
  return lintReport(...given).findings;
}
