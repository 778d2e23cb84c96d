import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { SlowFirst } from './test/harness/slow-first.js';

export default defineConfig({
  // Vite would pick graphql's ES build, and Node gives the libraries its CommonJS one. Two copies do not mix.
  resolve: { alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }] },
  ssr: { resolve: { conditions: ['spine-source', 'node'] } },
  test: {
    include: ['{apps,libs,chaos,test,examples}/**/*.test.ts'],
    reporters: ['./test/harness/skips-reporter.ts', 'default'],
    // Many tests wait for a lease or a sweep, so it takes one more than there are cores to keep them busy.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    // As in apps/cli/v8-flags.ts. It saves a third of each start of the embedded database.
    execArgv: ['--wasm-tiering-budget=2000000000'],
    sequence: { sequencer: SlowFirst },
    setupFiles: 'test/harness/each-file.ts',
    globalSetup: 'test/harness/global-setup.ts',
    expect: { poll: { timeout: 60_000, interval: 50 } },
    // Generous on purpose: these only end a hang. No test asserts a time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
