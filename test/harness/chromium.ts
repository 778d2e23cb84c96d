import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** That of SPINE_TEST_CHROMIUM, or the first on the PATH. */
export const chromiumPath: string | undefined =
  process.env.SPINE_TEST_CHROMIUM ||
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** Headless, and able to reach only this machine. */
export async function launchChromium(): Promise<Browser> {
  if (!chromiumPath) throw new Error('Install Chromium, or point SPINE_TEST_CHROMIUM at it.');
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath: chromiumPath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
    // Whoever launches it decides what an interrupt does.
    handleSIGINT: false,
  });
}
