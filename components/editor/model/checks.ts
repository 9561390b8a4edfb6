import { type Finding, isFraming } from '../../../core/analyze/finding.js';
import { lintReport } from '../../../core/analyze/lint.js';
import { waiverMatcher } from '../../../core/analyze/waivers.js';
import { compile } from '../../../core/compile/compile.js';
import { NO_LIMITS } from '../../../core/document/limits.js';
import { pathTo } from '../../../core/document/path.js';
import type { TimelineDocument, Waiver } from '../../../core/document/types.js';
import { isEqual } from '../../../core/edit/difference.js';
import { type JointSource, NO_JOINTS } from '../../../core/evaluate/joints.js';
import type { TimelineSource } from '../../client/api.js';
import { FindingsLoader } from '../../client/findings-loader.js';

/** Up to this many objects × frames, lint is quick enough to run unasked after each edit. */
const QUICK_WORK = 30_000;
/** Unasked, the framing rules stop after this many units of work, so that they never hold up the page for long. */
const QUICK_FRAMING_WORK = 1_500_000;
const DEBOUNCE_MS = 500;

export interface ShownFinding extends Finding {
  /** For a finding that unsaved edits may have mended, the version in which it was found. */
  readonly savedVersion?: number;
  /** The waiver that waives it, or that it reports as unused. */
  readonly waiver?: Waiver;
}

interface Lists {
  readonly open: readonly ShownFinding[];
  readonly waived: readonly ShownFinding[];
}

/** The names of the nodes of each model that has loaded, by its asset's id. */
type NodeNames = ReadonlyMap<string, readonly (string | undefined)[]>;

/** Whether two findings are of the same fault, on at least one frame. */
function overlaps(a: Finding, b: Finding): boolean {
  const endOf = ({ frame, endFrame = frame + 1 }: Finding): number => endFrame;
  return a.rule === b.rule && a.object === b.object && a.frame < endOf(b) && b.frame < endOf(a);
}

/**
 * The lint findings of the document that is being edited. Lint in the page sees primitives and joints. What needs the
 * triangles of models comes from the server, for the saved version.
 */
export class Checks {
  /** What lint in the page has found, whether or not it is waived. */
  findings: readonly Finding[] = [];
  /** The paths of the sections that bias hides. */
  hidden: ReadonlySet<string | undefined> = new Set();
  /** What the findings are about. */
  checked: TimelineDocument | undefined;
  /** Whether lint ran unasked, and may get further if it is asked to. */
  wasCutShort = false;
  private latest: TimelineDocument | undefined;
  private joints = NO_JOINTS;
  private nodeNames: NodeNames = new Map();
  private saved: FindingsLoader | undefined;
  private savedVersion: number | undefined;
  private merged: { readonly inputs: readonly unknown[]; readonly lists: Lists } | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly onDone: () => void) {}

  schedule(document: TimelineDocument): void {
    clearTimeout(this.timer);
    this.latest = document;
    if (document.objects.length * document.frameCount <= QUICK_WORK)
      this.timer = setTimeout(() => this.run(document, QUICK_FRAMING_WORK), this.checked ? DEBOUNCE_MS : 0);
  }

  /** The session has already held the document to its own limits, so none apply here. */
  run(document: TimelineDocument, maxFramingWork?: number): void {
    const template = compile(document, { limits: NO_LIMITS, joints: this.joints });
    const { findings, waived = [] } = lintReport(
      document,
      template,
      undefined,
      { nodeNamesOf: (asset) => this.nodeNames.get(asset) },
      maxFramingWork,
    );
    this.findings = [...findings, ...waived];
    this.wasCutShort = maxFramingWork !== undefined && this.findings.some(({ rule }) => rule === 'incomplete');
    this.hidden = new Set(this.findings.filter(({ rule }) => rule === 'hidden-section').map(({ path }) => path));
    this.checked = document;
    this.onDone();
  }

  /** Checks again if other models have loaded. It is cheap to call again. */
  useModels(joints: JointSource, nodeNames: NodeNames): void {
    if (joints === this.joints) return;
    this.joints = joints;
    // A model that has not loaded yet is listed with no names.
    this.nodeNames = new Map([...nodeNames].filter(([, names]) => names.length > 0));
    if (this.latest) this.schedule(this.latest);
  }

  /** Fetches the findings of a stored version, if it has models. It is cheap to call again. */
  useSaved(source: TimelineSource, version: number, document: TimelineDocument): void {
    if (version === this.savedVersion) return;
    this.savedVersion = version;
    this.saved ??= new FindingsLoader(source, this.onDone);
    this.saved.select(document.objects.some(({ kind }) => kind === 'model') ? version : undefined);
  }

  /** Whether the findings take in the triangles of the models as they now stand. */
  coversModels(isDirty: boolean): boolean {
    return !isDirty && this.saved?.hasArrived === true;
  }

  /** The findings that are not waived, by frame. `isDirty` is whether the document differs from the saved version. */
  shown(isDirty: boolean): readonly ShownFinding[] {
    return this.lists(isDirty).open;
  }

  waived(isDirty: boolean): readonly ShownFinding[] {
    return this.lists(isDirty).waived;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.saved?.dispose();
  }

  private lists(isDirty: boolean): Lists {
    const inputs = [this.findings, this.saved?.all, this.latest, isDirty];
    if (!this.merged?.inputs.every((input, index) => input === inputs[index])) {
      this.merged = { inputs, lists: this.applyWaivers(isDirty) };
    }
    return this.merged.lists;
  }

  /** Uses the waivers as they now stand, so that a change to them shows before lint has run again. */
  private applyWaivers(isDirty: boolean): Lists {
    const document = this.latest ?? this.checked;
    const findings = this.merge(isDirty).sort((a, b) => a.frame - b.frame);
    if (!document) return { open: findings, waived: [] };
    const waiversOf = waiverMatcher(document);
    const linted = this.coversModels(isDirty) ? document : this.checked;
    const open: ShownFinding[] = [];
    const waived: ShownFinding[] = [];
    for (const finding of findings) {
      if (finding.rule === 'unused-waiver') {
        const waiver = linted?.waivers?.find((_, index) => pathTo('waivers', index) === finding.path);
        if (document.waivers?.some((other) => isEqual(other, waiver))) open.push({ ...finding, waiver });
        continue;
      }
      const [waiver] = waiversOf(finding);
      if (waiver) waived.push({ ...finding, waiver });
      else open.push(finding);
    }
    return { open, waived };
  }

  private merge(isDirty: boolean): ShownFinding[] {
    const { findings, saved, savedVersion } = this;
    if (!saved?.hasArrived) return [...findings];
    const stored = [...saved.all, ...saved.waived];
    if (!isDirty) return stored;
    const own = findings.filter(isFraming);
    const onlySaved = stored.filter((finding) => isFraming(finding) && !own.some((other) => overlaps(finding, other)));
    return [...findings, ...onlySaved.map((finding) => ({ ...finding, savedVersion }))];
  }
}
