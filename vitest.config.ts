import { defineConfig } from 'vitest/config';

export default defineConfig({
  ssr: { resolve: { conditions: ['spine-source', 'node'] } },
  test: {
    include: ['{apps,libs,test,examples}/**/*.test.ts'],
    // Generous on purpose: these only end a hang. No test asserts a time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
