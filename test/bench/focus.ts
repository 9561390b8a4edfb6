/** What focus blur and fog add to a `full` frame. */
import { ATMOSPHERE_PRESETS } from '../../core/tables/atmosphere-presets.js';
import { heading, note, race, target } from './report.js';
import { SCENES } from './scenes.js';
import { PICTURES, withVideoMaker } from './video-maker.js';

const ROUNDS = 3;
const RANGE = { start: 0, end: 60 };
/** No real lens opens this far. It gives these wide shots the blur of a close-up: 17 to 28 pixels at infinity. */
const LENS = { focusDistance: 4, fStop: 0.25 };

function withFocusAndFog({ document, assets }) {
  const objects = document.objects.map((object) => (object.kind === 'camera' ? { ...object, ...LENS } : object));
  const atmosphere = { id: 'air', kind: 'atmosphere', ...ATMOSPHERE_PRESETS.dusk.values, fogDistance: 80 };
  return { assets, document: { ...document, objects: [...objects, atmosphere] } };
}

async function benchScene(name) {
  const { document, assets } = await SCENES[name]();
  // An atmosphere always has a sky, so the plain side gets one too.
  const scene = { assets, document: { ...document, environment: { ...document.environment, background: undefined } } };
  const picture = PICTURES.find(({ quality }) => quality === 'full');
  await withVideoMaker(scene, picture, (plain) =>
    withVideoMaker(withFocusAndFog(scene), picture, async (blurred) => {
      const actions = [plain, blurred].map((maker) => () => maker.render(RANGE));
      for (const warmUp of actions) await warmUp();
      const [plainMs, blurredMs] = (await race(ROUNDS, ...actions)).map((ms) => ms / RANGE.end);
      heading(`${name} at 1280 × 720, full, on ${plain.backend}: warm, with nothing cached`);
      note('elapsed ms for each frame', `${blurredMs.toFixed(1)} with focus and fog, ${plainMs.toFixed(1)} plain`);
      target(`${name}: focus and fog over plain`, blurredMs / plainMs, { atMost: 1.5 }, '×');
    }),
  );
}

export async function benchFocus() {
  for (const name of ['courtyard', 'actors']) await benchScene(name);
}
