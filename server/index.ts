/** `playblast/server`: the service and the renderer, for a Node program of your own. */
export { type Config, readConfig } from './config.js';
export { type RenderFileOptions, renderFile } from './jobs/render-file.js';
export { type Server, type ServerOptions, startServer } from './server.js';
export { ServiceError } from './service-error.js';
