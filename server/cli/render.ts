import { parse } from 'node:path';
import { Command } from 'commander';
import { importOptionsSchema } from '../../core/document/format-options.js';
import { readVideoOptions, videoOptionsSchema } from '../jobs/options.js';
import { ServiceError } from '../service-error.js';
import { fieldsOf } from '../text-options.js';
import { ProgressBar } from './progress-bar.js';
import { addFlags, checkOutput, loadConfig, readTimelineFile, say } from './terminal.js';

async function render(input: string, flags: { readonly output?: string }): Promise<void> {
  const config = loadConfig();
  const { name } = parse(input);
  const output = flags.output ?? `${name}.mp4`;
  const options = readVideoOptions(fieldsOf(videoOptionsSchema, flags));
  if (/\.(mov|avi|mkv|webm|gif|png|jpe?g)$/i.test(output)) {
    throw new ServiceError('invalid-parameter', `This writes an MP4, so the name ${output} would mislead.`);
  }
  await checkOutput(output, input);
  const { document } = await readTimelineFile(input, flags, config);
  const [{ renderFile }, { installMissing, realSources }] = await Promise.all([
    import('../jobs/render-file.js'),
    import('../programs/install.js'),
  ]);
  await installMissing(realSources(config.renderer), say);

  const interrupt = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interrupt.abort());
  const bar = new ProgressBar(process.stderr);
  await renderFile({ name, ...document }, output, {
    ...options,
    config,
    signal: interrupt.signal,
    onProgress: ({ framesDrawn, framesReused, frameCount }) => bar.show(framesDrawn + framesReused, frameCount),
  }).finally(() => bar.close());
  say(`Wrote ${output} in ${bar.seconds.toFixed(1)} s.`);
}

export function renderCommand(): Command {
  const command = new Command('render')
    .description('Render a timeline to an MP4, with no server running.')
    .argument('<input>', 'A .timeline, a JSON document, a .chan or an engine dump.')
    .option('-o, --output <file>', "The MP4 to write. By default the input's name, in this folder.");
  return addFlags(command, { ...videoOptionsSchema.shape, ...importOptionsSchema.shape }).action(render);
}
