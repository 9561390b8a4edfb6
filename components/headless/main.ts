/** The render page: hosts a stage, and runs the frame loop. */

import { changesPixels, changesScene } from '../../core/picture/frame-change.js';
import { assetsOfScript } from '../../core/picture/script-assets.js';
import type {
  FrameChange,
  Overlay,
  PageProfile,
  PixelFormat,
  Quality,
  Script,
  View,
} from '../../core/picture/types.js';
import type { FrameBuffer } from '../stage/frame-buffer.js';
import { ModelLibrary } from '../stage/model-library.js';
import { Stage } from '../stage/stage.js';
import { createRenderer, glNameOf } from '../stage/webgl.js';
import { BurnInPainter } from './burn-in.js';
import { Connection } from './connection.js';
import { frameReader } from './letterbox.js';
import { OverlayCompositor } from './overlay.js';
import { Converter } from './pixels.js';
import { code as pixelCode } from './pixels.wat';

interface Hosted {
  readonly stage: Stage;
  /** What it has loaded: its setting as JSON, and the ids of its models. */
  staticScene: string;
  assets: readonly string[];
}

/** Both qualities draw with one context, so a model's meshes and textures are held once. */
const renderer = createRenderer(new OffscreenCanvas(2, 2));
const stages = new Map<Quality, Hosted>();
const library = new ModelLibrary('/decoders/');
const converter = new Converter(pixelCode);
const ownPath = location.hash.slice(1);

function stageFor(quality: Quality): Hosted {
  const hosted = stages.get(quality) ?? {
    stage: new Stage(renderer, quality),
    staticScene: '',
    assets: [],
  };
  stages.set(quality, hosted);
  return hosted;
}

async function fetchAsset(id: string): Promise<Uint8Array> {
  const response = await fetch(`${ownPath}/model?${new URLSearchParams({ id })}`);
  if (!response.ok) throw new Error(`the model ${id} is missing`);
  return new Uint8Array(await response.arrayBuffer());
}

async function prepare(script: Script): Promise<Stage> {
  const { quality, staticScene } = script;
  const { width, height } = script.area ?? script;
  const hosted = stageFor(quality);
  const text = JSON.stringify(staticScene);
  const assets = assetsOfScript(script);
  if (text !== hosted.staticScene || assets.some((id) => !hosted.assets.includes(id))) {
    hosted.stage.load(staticScene, await library.load(assets, fetchAsset));
    hosted.staticScene = text;
    hosted.assets = assets;
    await library.trim(new Set([...stages.values()].flatMap((other) => other.assets)));
  }
  hosted.stage.resize(width, height);
  hosted.stage.startScript();
  const gl = renderer.getContext();
  if (gl.drawingBufferWidth !== width || gl.drawingBufferHeight !== height) {
    throw new Error(`WebGL could not make a picture of ${width} × ${height}`);
  }
  return hosted.stage;
}

async function play(script: Script, format: PixelFormat): Promise<PageProfile> {
  const { width, height, frames } = script;
  const stage = await prepare(script);
  const { drawn, painted, convert } = converter.picture(width, height, format);
  const readFrame = frameReader(script, drawn);
  const painter = frames[0].burnIn && new BurnInPainter(width, height);
  const profile: PageProfile = { drawMs: 0, convertMs: 0, sendMs: 0 };
  let lapStart = performance.now();
  const lap = (part: keyof PageProfile): void => {
    profile[part] += performance.now() - lapStart;
    lapStart = performance.now();
  };

  const compositor = new OverlayCompositor(script);
  let overlay: Overlay = {};
  const finish = async (change: FrameChange): Promise<void> => {
    const { burnIn } = change;
    overlay = change.overlay ?? overlay;
    const isPainted = Boolean(burnIn ?? overlay.fade ?? overlay.subtitles);
    if (isPainted) painted.set(drawn);
    compositor.paint(painted, overlay);
    if (burnIn) painter?.paint(painted, burnIn);
    const converted = convert(isPainted ? painted : drawn);
    lap('convertMs');
    await connection.sendFrame(converted);
    lap('sendMs');
  };

  let view = frames[0].view as View;
  let unsent: FrameChange | undefined;
  for (const change of frames) {
    if (!changesPixels(change)) continue;
    let frame: FrameBuffer | undefined;
    if (changesScene(change)) {
      view = change.view ?? view;
      stage.apply(change.drawStates ?? {});
      frame = stage.drawOffscreen(view);
      frame?.flush();
      lap('drawMs');
    }
    // The GPU process draws this frame while the page converts and sends the last.
    if (unsent) await finish(unsent);
    if (frame) readFrame(frame);
    lap('drawMs');
    unsent = change;
  }
  if (unsent) await finish(unsent);
  return profile;
}

/** Sends the bars of each frame's burn-in, and draws no scene. */
async function paintBars({ width, height, frames }: Script): Promise<PageProfile> {
  const startedAt = performance.now();
  const painter = new BurnInPainter(width, height);
  for (const { burnIn } of frames) if (burnIn) await connection.sendFrame(painter.bars(burnIn));
  return { drawMs: 0, convertMs: performance.now() - startedAt, sendMs: 0 };
}

const connection = new Connection(`ws://${location.host}${ownPath}`, ({ script, format }) => {
  const run = format === 'bars' ? paintBars(script) : play(script, format);
  run.then(
    (profile) => connection.send({ type: 'done', profile }),
    (error) => connection.send({ type: 'failed', reason: `${error.message ?? error.error ?? error}` }),
  );
});

// The driver calls this to learn which back end the browser really uses.
Reflect.set(window, 'glRenderer', () => glNameOf(renderer));
