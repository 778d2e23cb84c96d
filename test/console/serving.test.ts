import { readdirSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { buildSchema, Kind, parse, validate } from 'graphql';
import { expect, test } from 'vitest';
import { typeDefs } from '#hub';
import { sharedHub } from '../harness/hub.js';

test('every screen is the one page, under a policy that allows nothing inline or from elsewhere', async () => {
  const { url } = await sharedHub();
  const screens = [...readFileSync('apps/console/shell/app.tsx', 'utf8').matchAll(/<Route path="([^"]+)"/g)];
  const paths = screens.flatMap(([, path]) => [
    path!.replace(/\/:\w+\?$/, ''),
    path!.replace(/:\w+\??$/, `${'a'.repeat(64)}:${'0'.repeat(36)}`),
  ]);

  expect(screens.length).toBeGreaterThan(10);
  for (const path of paths) {
    const response = await fetch(url + path);
    const policy = response.headers.get('content-security-policy');
    expect([path, response.status, await response.text()]).toEqual([
      path,
      200,
      expect.stringContaining('<base href="/"'),
    ]);
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toMatch(/unsafe|\*|https?:|data:/);
  }
});

test('its files are cached for good, compressed only on request, and no other file is served', async () => {
  const { url } = await sharedHub();
  const [script] = /assets\/[\w-]+\.js/.exec(await (await fetch(url)).text())!;
  const read = (encoding: string) => fetch(`${url}/${script}`, { headers: { 'accept-encoding': encoding } });
  // With fetch, the dots would be resolved before the request is sent.
  const statusOf = (path: string) =>
    new Promise((resolve) => get(url, { path }, (response) => resolve(response.resume().statusCode)));

  for (const [encoding, used] of [
    ['br, gzip', 'gzip'],
    ['gzip;q=0.5', 'gzip'],
    ['gzip;q=0', null],
    ['identity', null],
  ] as const) {
    const response = await read(encoding);
    expect([response.headers.get('content-encoding'), response.headers.get('cache-control')]).toEqual([
      used,
      expect.stringContaining('immutable'),
    ]);
    expect(await response.text()).toBe(readFileSync(`dist/apps/console/${script}`, 'utf8'));
  }
  for (const path of ['/assets/none.js', '/assets/..%2Findex.html', '/assets/../../hub/hub.js', '/graphq']) {
    expect([path, await statusOf(path)]).toEqual([path, 404]);
  }
});

// The compiler gives a field that does not exist the type `unknown`, and says nothing.
test('every operation in the console is valid against the public schema', () => {
  const definitions = readdirSync('apps/console', { recursive: true, encoding: 'utf8' })
    .filter((path) => /\.tsx?$/.test(path))
    .flatMap((path) => [...readFileSync(`apps/console/${path}`, 'utf8').matchAll(/\bgraphql\(\s*`([^`]+)`/g)])
    .flatMap(([, text]) => parse(text!).definitions);

  expect(definitions.length).toBeGreaterThan(50);
  expect(validate(buildSchema(typeDefs), { kind: Kind.DOCUMENT, definitions }).map(String)).toEqual([]);
});
