import { vi } from 'vitest';

// Test files share a process, so that Nest and the other libraries load once for each core and not once for each file.
// Our own modules are loaded anew, so that no file inherits the hub or the cleanups of another.
vi.resetModules();
