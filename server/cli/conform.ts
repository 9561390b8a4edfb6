import { Command } from 'commander';
import { applyCommand } from '../../core/edit/apply.js';
import { conform } from '../../core/editorial/conform.js';
import { ServiceError } from '../service-error.js';
import { writeTimeline } from './convert.js';
import { readInput, readInputs, toInputs } from './inputs.js';
import { checkOutput, loadConfig, notify, notifyWarnings } from './terminal.js';

interface Flags {
  readonly output?: string;
  readonly dryRun?: boolean;
  readonly exportedFrom?: string;
}

async function conformFile(input: string, cut: string, { output, dryRun, exportedFrom }: Flags): Promise<void> {
  if (output === undefined && !dryRun) {
    throw new ServiceError('invalid-parameter', 'Give the file to write with --output, or use --dry-run.');
  }
  const config = loadConfig();
  const inputs = toInputs([input]);
  const cutInput = { part: 'timeline', path: cut };
  if (output !== undefined) await checkOutput(output, [...inputs, cutInput]);
  const { document, assets } = await readInputs(inputs, {}, config);
  const source = exportedFrom === undefined ? undefined : await readInputs(toInputs([exportedFrom]), {}, config);
  const { bytes } = await readInput(cutInput, config.limits);
  const { command, shots, warnings } = conform(document, bytes, { exportedFrom: source?.document });
  notifyWarnings(warnings);
  for (const shot of shots) process.stdout.write(`${shot.name ?? ''}\t${shot.in}\t${shot.out}\n`);
  if (!command) notify('The timeline has this cut already.');
  if (dryRun || output === undefined) return;
  const recut = command ? applyCommand(document, command, config.limits).document : document;
  await writeTimeline(recut, output, { assets }, config.limits);
}

export function conformCommand(): Command {
  return new Command('conform')
    .description('Re-cut a timeline as an edited OTIO file or EDL says, and list the shots with their frames.')
    .argument('<input>', 'The timeline.')
    .argument('<cut>', 'The OTIO file or the EDL.')
    .option('-o, --output <file>', 'The timeline to write, in the format that its extension names.')
    .option('--exported-from <file>', 'The timeline as it was when the cut was exported, if time was inserted since.')
    .option('--dry-run', 'Report, and write nothing.')
    .action(conformFile);
}
