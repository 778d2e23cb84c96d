import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Short files whose tests take long. */
const SLOW = [
  'test/python/pytest',
  'test/log/embedded-hub',
  'test/console/demo',
  'libs/database/embedded',
  'test/sdk/research-example',
  'examples/hello/agents',
];

const isSlow = ({ moduleId }: TestSpecification) => SLOW.some((name) => moduleId.endsWith(`/${name}.test.ts`));

/** With no times from an earlier run, vitest goes by file size. These would come last, and leave the other workers idle. */
export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const sorted = await super.sort(files);
    return [...sorted.filter(isSlow), ...sorted.filter((file) => !isSlow(file))];
  }
}
