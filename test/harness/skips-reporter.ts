import type { Reporter, TestModule } from 'vitest/node';

/** Names the tests that this machine could not run. With SPINE_TEST_NO_SKIPS set, as in CI, any of them fails the run. */
export default class SkipsReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const skipped = modules
      .flatMap((module) => [...module.children.allTests('skipped')])
      .filter(({ name }) => /\(needs .+\)$/.test(name) || process.env.SPINE_TEST_NO_SKIPS);
    if (skipped.length === 0) return;
    console.log(['Skipped:', ...skipped.map(({ module, name }) => `  ${module.relativeModuleId}: ${name}`)].join('\n'));
    if (process.env.SPINE_TEST_NO_SKIPS) process.exitCode = 1;
  }
}
