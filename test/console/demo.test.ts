import { expect, onTestFinished } from 'vitest';
import { runNode } from '../harness/processes.js';
import { newTab, rowsOf, testInChromium, textOf } from './browser.js';

testInChromium(
  "the README's live demo prints a link to a console with work going on, and stops at Ctrl-C",
  async () => {
    const demo = runNode(['dist/examples/claims/demo.js', '--live']);
    // Killed outright, it would leave its hub and its agents behind.
    const interrupt = () => (demo.child.kill('SIGINT'), demo.exited);
    onTestFinished(() => interrupt().then(() => {}));
    const [link, origin] = await demo.printed(/^(http:\S+)\/auth\/link#\S+$/);
    const page = await newTab([origin!]);

    await page.goto(link);
    await page.getByRole('button', { name: 'Sign in as admin' }).click();

    await textOf(rowsOf(page, 'Items')).toMatch(
      /Approval decider .* Dead letter extractor|Dead letter extractor .* Approval decider/,
    );
    await page.close();
    expect(await interrupt()).toBe(130);
  },
  240_000,
);
