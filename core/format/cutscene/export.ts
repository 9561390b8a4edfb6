/** Writes a timeline as a baked cutscene, which `runtime/playblast.h` plays. */
import { assetReferences, assetUsesOf } from '../../assets/references.js';
import { compile } from '../../compile/compile.js';
import { aspectOf } from '../../document/defaults.js';
import type { DumpSettings } from '../../document/dump-settings.js';
import { checkLimit, type Limits } from '../../document/limits.js';
import type { SceneObject, TimelineDocument } from '../../document/types.js';
import { eventsBetween } from '../../evaluate/events.js';
import { NONE } from '../../evaluate/row-layout.js';
import { framesToSeconds } from '../../math/frame-rate.js';
import { type Cue, gainAt, soundCues } from '../../sound/cues.js';
import type { WriteRequest } from '../file-format.js';
import type { Encoded } from '../result.js';
import { unknownJoints } from '../subject/follow.js';
import { bake } from './bake.js';
import { Container } from './container.js';
import { CurveBuilder, NUDGE } from './curve-builder.js';
import { type BakedCurve, constantCurve } from './curve-set.js';
import { BAKED_SPACE, EngineSpace } from './engine-space.js';
import {
  CLIP_TIME_PREFIX,
  CLIP_WEIGHT_PREFIX,
  type ClipIdentity,
  fixedProperties,
  MomentReader,
  PROPERTY_PREFIX,
} from './readings.js';
import { StringTable } from './string-table.js';
import { POSITION_TOLERANCE_METRES, ROTATION_TOLERANCE_DEGREES, VALUE_TOLERANCE, values } from './tolerances.js';

type Curves = ReadonlyMap<string, BakedCurve>;

/** The header gives the axes by their index here. */
const AXES: readonly DumpSettings['axes'][] = ['rh-y-up', 'lh-y-up', 'rh-z-up', 'lh-z-up'];
const TIMELINE_CURVES = ['translation', 'rotation', 'fov', 'focus', 'projection', 'cut', 'blend', 'fade', 'fade color'];
const OBJECT_CURVES = [
  'translation',
  'rotation',
  'scale',
  'shear',
  'status',
  'offset translation',
  'offset rotation',
  'offset scale',
];
/** A shear below this is rounding, and is left out. */
const LEAST_SHEAR = 1e-9;

function withPrefix(curves: Curves, prefix: string): [string, BakedCurve][] {
  return [...curves]
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, curve]) => [name.slice(prefix.length), curve]);
}

function gainCurve(cue: Cue): BakedCurve {
  if (cue.fades.length === 0) return constantCurve([cue.gain]);
  const builder = new CurveBuilder(values(1));
  for (let frame = Math.floor(cue.start); frame < cue.end; frame++) {
    const [start, afterStart, beforeEnd] = [0, NUDGE, 1 - NUDGE].map((offset) => [gainAt(cue, frame + offset)]);
    builder.addInterval(frame, { start, afterStart, beforeEnd });
  }
  return { width: 1, keys: builder.finish() };
}

class CutsceneWriter {
  readonly strings = new StringTable();
  readonly container = new Container(this.strings);
  private readonly assets = new Map<string, number>();

  constructor(
    private readonly document: TimelineDocument,
    private readonly unitsPerMetre: number,
  ) {
    const libraryNames = new Map(
      assetUsesOf(document).flatMap(({ asset, library }) => (library ? [[asset, library]] : [])),
    );
    for (const { asset, kind } of assetReferences(document)) {
      if (this.assets.has(asset)) continue;
      const name = libraryNames.get(asset) ?? document.fileNames?.[asset] ?? asset;
      this.assets.set(
        asset,
        this.container.add('assets', [this.text(name), this.text(asset), Number(kind === 'sound')]),
      );
    }
  }

  text(text: string | undefined): number {
    return text === undefined ? NONE : this.strings.indexOf(text);
  }

  curve(curve: BakedCurve | undefined): number {
    return curve ? this.container.addCurve(curve) : NONE;
  }

  addObject(object: SceneObject, curves: Curves): void {
    const { container } = this;
    const shear = curves.get('shear') as BakedCurve;
    const isSheared = shear.keys.length > 1 + shear.width || shear.keys.some((part) => Math.abs(part) > LEAST_SHEAR);
    const own = OBJECT_CURVES.map((name) => this.curve(name === 'shear' && !isSheared ? undefined : curves.get(name)));
    const model = object.kind === 'model' ? object : undefined;
    const kind = object.kind === 'light' ? (object.type ?? 'sun') : object.kind;
    const firstProperty = container.countOf('properties');
    const firstClip = container.countOf('clips');
    const fixed = fixedProperties(object, this.unitsPerMetre).map(
      ([name, value]) => [name, constantCurve([value])] as const,
    );
    for (const [name, curve] of [...withPrefix(curves, PROPERTY_PREFIX), ...fixed]) {
      container.add('properties', [this.text(name), this.curve(curve)]);
    }
    this.addClips(curves, model?.asset);
    container.add('objects', [
      ...[object.id, object.name ?? object.id, kind].map((text) => this.text(text)),
      this.assetOf(model?.asset),
      model?.node ?? NONE,
      this.text(model?.nodeName),
      ...own,
      firstProperty,
      container.countOf('properties') - firstProperty,
      firstClip,
      container.countOf('clips') - firstClip,
    ]);
  }

  addSounds(limits: Limits, secondsOf: (frames: number) => number): void {
    const cues = soundCues(this.document, limits.maxSounds);
    const fadedFrames = cues.reduce((sum, { start, end, fades }) => sum + (fades.length > 0 ? end - start : 0), 0);
    checkLimit(fadedFrames, limits.maxKeys, 'frames of sound to bake', 'tracks');
    for (const cue of cues) {
      const numbers = [cue.start, cue.end, secondsOf(cue.offset)].map((f64) => ({ f64 }));
      this.container.add('sounds', [
        ...numbers,
        { f32: cue.speed },
        this.assetOf(cue.asset),
        Number(cue.loop),
        this.curve(gainCurve(cue)),
      ]);
    }
  }

  private assetOf(id: string | undefined): number {
    return id === undefined ? NONE : (this.assets.get(id) as number);
  }

  /** A kept clip comes first, and then the others from the lowest bias up. */
  private addClips(curves: Curves, model: string | undefined): void {
    const clips = withPrefix(curves, CLIP_TIME_PREFIX).map(([key, time]) => ({
      ...(JSON.parse(key) as ClipIdentity),
      time,
      weight: curves.get(CLIP_WEIGHT_PREFIX + key),
    }));
    clips.sort((a, b) => Number(b.kept ?? false) - Number(a.kept ?? false) || a.bias - b.bias);
    for (const { clip, asset = model, loop, kept = false, bias, time, weight } of clips) {
      const [name, index] = typeof clip === 'string' ? [this.text(clip), NONE] : [NONE, clip];
      this.container.add('clips', [
        name,
        index,
        this.assetOf(asset),
        Number(loop),
        Number(kept),
        { f32: bias },
        this.curve(time),
        this.curve(weight),
      ]);
    }
  }
}

export function exportCutscene(document: TimelineDocument, { options, limits, joints }: WriteRequest): Encoded {
  checkLimit(document.frameCount, limits.maxKeys, 'frames to bake', 'frameCount');
  const { axes = BAKED_SPACE.axes, units = BAKED_SPACE.units } = options;
  const space = new EngineSpace({ axes, units });
  const template = compile(document, { limits, joints });
  const writer = new CutsceneWriter(document, space.unitsPerMetre);
  const { container } = writer;
  const baked = bake(document, template, new MomentReader(document, space, writer.strings), limits.maxKeys);

  const timelineCurves = TIMELINE_CURVES.map((name) =>
    writer.curve(baked.timeline.get(name) ?? constantCurve([0, 0, 0])),
  );
  for (const [row, object] of document.objects.entries()) writer.addObject(object, baked.objects[row]);
  for (const { start, end, language, text, speaker } of baked.subtitles) {
    container.add('subtitles', [start, end, ...[language, text, speaker].map((own) => writer.text(own))]);
  }
  const payloads = new Map<unknown, number>();
  for (const { frame, name, payload, sequenceId } of eventsBetween(template, 0, document.frameCount)) {
    // A loop repeats one payload many times.
    if (!payloads.has(payload)) payloads.set(payload, writer.text(JSON.stringify(payload)));
    container.add('events', [{ f64: frame }, { f64: sequenceId }, writer.text(name), payloads.get(payload) as number]);
  }
  writer.addSounds(limits, (frames) => framesToSeconds(frames, template.rate));

  const tolerances = [POSITION_TOLERANCE_METRES * space.unitsPerMetre, ROTATION_TOLERANCE_DEGREES, VALUE_TOLERANCE];
  const bytes = container.finish([
    writer.text(document.name ?? ''),
    template.rate.numerator,
    template.rate.denominator,
    document.frameCount,
    document.startFrame ?? 0,
    Number(template.loop),
    AXES.indexOf(axes),
    ...[space.unitsPerMetre, aspectOf(document), ...tolerances].map((f32) => ({ f32 })),
    ...timelineCurves,
  ]);
  return { bytes, warnings: unknownJoints(document, joints) };
}
