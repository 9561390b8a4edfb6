// Sets up, then serves in this same process, so that a signal sent to `npm start` reaches the server. For that
// the shell must `exec` this; the `start` script's second half is for Windows, which has no such command.
import './setup.mjs';

process.argv.splice(2, 0, 'serve');
await import('../dist/server/cli/main.js');
