/** The review page before its video is ready. A proxy says that there is none, until a test lets the truth through. */
import { HttpResponse, http } from 'msw';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { faultyProxy, sharedSite } from '../../support/editor-page.js';
import { formOf, square } from '../../support/models.js';
import { colorAt, counter, flatScene, patch, upTo } from '../../support/scenes.js';
import { wavOf } from '../../support/wav.js';

const site = sharedSite();
const soon = (read) => expect.poll(read);
const LIVE_LABEL = 'Live preview · Rendering 25%';
const withoutVideo = (error = null) =>
  http.post('*/preview', () =>
    HttpResponse.json({ version: 1, video: null, progress: 0.25, error, earlierVersion: null }),
  );

function counterWithSound() {
  const document = counter(30);
  document.tracks.push({ kind: 'audio', sections: [{ asset: 'tone.wav' }] });
  return formOf(['timeline', document], ['asset', wavOf(1), 'tone.wav']);
}

/** It has no camera, so its framing depends on the size of its model. */
function modelWithoutCamera() {
  const objects = [{ id: 'sign', kind: 'model', asset: 'sign.glb', translation: [2, 1, 0], scale: [9, 5, 1] }];
  return formOf(['timeline', { ...flatScene([]), objects }], ['asset', square(), 'sign.glb']);
}

/** Runs in the page. It records the WebGL contexts, and the sounds that have been started and not cut off. */
function instrument() {
  const { getContext } = HTMLCanvasElement.prototype;
  const { start, stop } = AudioBufferSourceNode.prototype;
  Object.assign(globalThis, { contexts: [], sounds: new Set() });
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    const context = getContext.call(this, kind, ...rest);
    if (kind === 'webgl2') globalThis.contexts.push(context);
    return context;
  };
  AudioBufferSourceNode.prototype.start = function (...times) {
    globalThis.sounds.add(this);
    start.apply(this, times);
  };
  AudioBufferSourceNode.prototype.stop = function (...times) {
    if (times.length === 0) globalThis.sounds.delete(this);
    stop.apply(this, times);
  };
}

async function open(body, { role = 'view', handlers = [withoutVideo()], beforeLoad = () => {} } = {}) {
  const proxy = await faultyProxy(site.server.url);
  const path = await site.server.store(body);
  const { url } = await site.server.link(path, { role });
  proxy.handlers = handlers;
  const user = await site.visit('about:blank', { width: 960, height: 600 });
  await user.page.evaluateOnNewDocument(instrument);
  await user.page.evaluateOnNewDocument(beforeLoad);
  await user.page.goto(url.replace(site.server.url, proxy.url));
  const isLive = async () => (await user.page.$('>>> canvas.live')) !== null;
  return {
    ...user,
    path,
    isLive,
    untilLive: (label = LIVE_LABEL) => soon(() => user.text('.badge')).toBe(label),
    untilNotLive: () => soon(isLive).toBe(false),
    soundCount: () => user.page.evaluate(() => globalThis.sounds.size),
    releaseVideo: () => proxy.handlers.splice(0),
  };
}

const videoState = (editor) => {
  const { paused, muted, playbackRate } = editor.shadowRoot.querySelector('video');
  return { paused, muted, playbackRate };
};

/** The picture as RGB, 320 pixels wide, without what the page lays over it. */
async function pictureOf(user, selector = '.newer') {
  await user.read((editor) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync('.badge, .invite { opacity: 0 }');
    editor.shadowRoot.adoptedStyleSheets.push(sheet);
  });
  await user.settle();
  const shot = await user.page.screenshot({ clip: await user.boxOf(selector), captureBeyondViewport: false });
  return sharp(shot).resize(320, 180, { fit: 'fill' }).removeAlpha().raw().toBuffer();
}

async function numberOnScreen(user, selector = '.newer') {
  const pixels = await pictureOf(user, selector);
  return upTo(12).reduce((sum, bit) => sum + (colorAt(pixels, 320, bit - 6)[1] > 90 ? 2 ** bit : 0), 0);
}

/** Plays the whole timeline in a loop, until it is heard. */
async function playLoop(user) {
  await user.click('In');
  await user.click('Play');
  await soon(user.soundCount).toBe(1);
}

test('the scene plays to its end, and the video takes over with the frame, the mute and the note', async () => {
  const user = await open(counterWithSound(), { role: 'comment' });
  await user.untilLive();
  await user.click('Mute');
  await user.click('Play');
  await soon(() => user.text('.counter')).toBe('29');
  await user.press('Shift+ArrowLeft');
  await soon(() => numberOnScreen(user)).toBe(19);
  await user.fill('Note', 'Half', '');

  user.releaseVideo();
  await user.untilNotLive();
  await user.page.keyboard.type(' written');
  await soon(() => numberOnScreen(user)).toBe(19);
  expect(await user.read(videoState)).toMatchObject({ paused: true, muted: true });
  expect(await (await user.find('textarea')).evaluate(({ value }) => value)).toBe('Half written');
  await soon(() => user.page.evaluate(() => globalThis.contexts.every((gl) => gl.isContextLost()))).toBe(true);
});

test('the video takes over in play at the same speed, and the live sound stops', async () => {
  const user = await open(counterWithSound());
  await user.untilLive();
  await user.choose('Speed', '0.5');
  await playLoop(user);
  user.releaseVideo();
  await user.untilNotLive();
  await soon(() => user.read(videoState)).toEqual({ paused: false, muted: false, playbackRate: 0.5 });
  expect(await user.soundCount()).toBe(0);
});

test('where a video may not start by itself, the scene plays on with its sound until it is paused', async () => {
  const refuseAutoplay = () => {
    HTMLMediaElement.prototype.play = () => {
      globalThis.wasRefused = true;
      return Promise.reject(new DOMException('No tap', 'NotAllowedError'));
    };
  };
  const user = await open(counterWithSound(), { beforeLoad: refuseAutoplay });
  await user.untilLive();
  await playLoop(user);
  user.releaseVideo();
  await soon(() => user.page.evaluate(() => globalThis.wasRefused)).toBe(true);
  await user.untilLive('Live preview · Video ready');
  await soon(user.soundCount).toBe(1);
  await user.click('Pause');
  const frame = await user.read((editor) => editor.frame);
  await user.untilNotLive();
  await soon(() => numberOnScreen(user)).toBe(frame);
  expect(await user.read(videoState)).toMatchObject({ muted: false });
});

test('a timeline with no camera is framed as its video is, also after a failed render', async () => {
  const user = await open(modelWithoutCamera(), { handlers: [withoutVideo('The disk is full.')] });
  await user.untilLive('Live preview · No video: The disk is full.');
  const litPixels = async () => {
    const pixels = await pictureOf(user);
    return upTo(320 * 180).map((pixel) => Math.max(...pixels.subarray(3 * pixel, 3 * pixel + 3)) > 30);
  };
  const live = await litPixels();
  const litCount = live.filter(Boolean).length;
  expect(litCount).toBeGreaterThan(1000);
  user.releaseVideo();
  await user.untilNotLive();
  const differingShare = async () => (await litPixels()).filter((isLit, i) => isLit !== live[i]).length / litCount;
  await soon(differingShare).toBeLessThan(0.1);
});

test('another version opens live on the same frame, and two live versions stay in step', async () => {
  const user = await open(counter(30));
  await user.untilLive();
  await user.read((editor) => void Object.assign(editor, { frame: 10 }));
  await site.server.call('PUT', user.path, counter(30, {}, 500));
  await user.click('Watch v2');
  await user.choose('Version to compare with', '1');
  await user.find('.older .live');
  await user.find('.newer .live');
  const numbers = async () => [await numberOnScreen(user, '.older'), await numberOnScreen(user)];
  await soon(numbers).toEqual([10, 10]);
  await user.click('Play');
  await soon(numbers).toEqual([29, 29]);
});

test('a lost context leaves stills of the same frame', async () => {
  const user = await open(counter(30));
  await user.untilLive();
  await user.click('Next frame');
  await user.page.evaluate(() => globalThis.contexts.at(-1).getExtension('WEBGL_lose_context').loseContext());
  await user.find('.poster[alt="Frame 1"]');
  expect([await user.isLive(), await user.text('.badge')]).toEqual([false, 'Rendering 25%']);
});

test('a model that cannot be downloaded leaves stills until the video comes', async () => {
  let refuse = () => {};
  const refusal = new Promise((resolve) => {
    refuse = resolve;
  });
  const refuseModel = http.get('*/v1/assets/*', async () => {
    await refusal;
    return new HttpResponse(null, { status: 502 });
  });
  const user = await open(modelWithoutCamera(), { handlers: [withoutVideo(), refuseModel] });
  await soon(() => user.text('.badge')).toBe('Loading a live preview · Rendering 25%');
  refuse();
  await soon(() => user.text('.badge')).toBe('Rendering 25%');
  await user.find('.poster');
  expect(await user.isLive()).toBe(false);
  user.releaseVideo();
  await soon(() => user.read((editor) => editor.shadowRoot.querySelector('video').readyState)).toBeGreaterThan(1);
  // The one context is that which tested for WebGL, so the scene was never drawn without its model.
  expect(await user.page.evaluate(() => globalThis.contexts.length)).toBe(1);
});

test('with no WebGL there are stills, and neither three.js nor a model is downloaded', async () => {
  const removeWebGl = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  const user = await open(modelWithoutCamera(), { beforeLoad: removeWebGl });
  await user.find('.poster');
  const fetched = await user.page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
  expect(fetched.filter((name) => /live-player|\/assets\//.test(name))).toEqual([]);
  expect(await user.text('.badge')).toBe('Rendering 25%');
});

test('the live picture has a prop on its joint, the fade and the subtitles', async () => {
  const objects = [
    { id: 'actor', kind: 'model', asset: 'actor.glb', translation: [0, 2, -1] },
    patch('prop', '#00c800', 0, 0, 2),
  ];
  const tracks = [
    // Half a second into this clip, the joint is 2 m to the right.
    { kind: 'clip', object: 'actor', sections: [{ clip: 'Right', offset: 15 }] },
    { kind: 'attach', object: 'prop', sections: [{ parent: 'actor', joint: 'Joint' }] },
    { kind: 'fade', sections: [{ color: '#c80000', weight: 0.5 }] },
    { kind: 'subtitle', sections: [{ text: '█████' }] },
  ];
  const user = await open(
    formOf(['timeline', flatScene(objects, { frameCount: 2, tracks })], ['asset', square(), 'actor.glb']),
  );
  await user.untilLive();
  const colorsAt = async (...places) => {
    const pixels = await pictureOf(user);
    return places.map(([x, y]) => [...colorAt(pixels, 320, x, y)].map((part) => Math.round(part / 100)));
  };
  await soon(() => colorsAt([2, 2], [-4, 2], [0, -3.6])).toEqual([
    [1, 1, 0],
    [1, 0, 0],
    [3, 3, 3],
  ]);
});
