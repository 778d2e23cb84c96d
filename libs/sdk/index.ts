// The TypeScript client. Beyond what users get, the project's own programs share these.
export { Connection } from './connection.js';
export { hubUrl } from './hubs.js';
export { RegisteredContract } from './contract.js';
export { type Declaration, isDeclaration, whileCollecting } from './declaration.js';
export { createKeyFile, readKeyFile } from './key-file.js';
export { derivedUuid } from './outbox.js';
export * from './public.js';
export { dataOf, type Result } from './result.js';
export { watchTask } from './task-watch.js';
export { decodeText, readTextFile } from './text-file.js';
export { adviceOn } from './tool.js';
