import type { Reporter, TestModule } from 'vitest/node';

/**
 * Names the tests that this machine could not run. With SPINE_TEST_NO_SKIPS set, as in CI, any of them fails the run,
 * except those for Citus, which CI lacks.
 */
export default class SkipsReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]): void {
    const isStrict = Boolean(process.env.SPINE_TEST_NO_SKIPS);
    const skipped = modules
      .flatMap((module) => [...module.children.allTests('skipped')])
      .filter(({ fullName }) => isStrict || /\(needs .+\)/.test(fullName));
    if (skipped.length === 0) return;
    console.log(
      ['Skipped:', ...skipped.map(({ module, fullName }) => `  ${module.relativeModuleId}: ${fullName}`)].join('\n'),
    );
    if (isStrict && skipped.some(({ fullName }) => !fullName.includes('(needs Citus)'))) process.exitCode = 1;
  }
}
