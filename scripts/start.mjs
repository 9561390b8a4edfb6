// Sets up, then serves in this same process, so that a signal sent to `npm start` reaches the server.
import './setup.mjs';

process.argv.splice(2, 0, 'serve');
await import('../dist/server/cli/main.js');
