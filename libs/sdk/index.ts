export { createKeyFile, readKeyFile } from './key-file.js';
export { decodeText, readTextFile } from './text-file.js';
