import { afterAll } from 'vitest';
import { cleanUp } from './scratch.js';

// Test files share a process and its modules, so that Nest and the hub load once for each core. Only this runs anew for
// each file. Whatever a module keeps for a file, it must forget in an `atEnd`.
afterAll(cleanUp);
