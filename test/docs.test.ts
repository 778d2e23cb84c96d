import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith('.md'))
  .map((path) => ({ path, text: readFileSync(path, 'utf8') }));

test('code that a page takes from a file is still in that file', () => {
  const excerpts = pages.flatMap(({ text }) => [...text.matchAll(/<!-- from (\S+) -->\n\n```\w+\n([^]*?)```/g)]);

  expect(excerpts.length).toBeGreaterThan(3);
  for (const [, file, code] of excerpts) expect(readFileSync(file!, 'utf8')).toContain(code);
});

test('every link to a heading finds it', () => {
  const slugsOf = (path: string) =>
    [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
      heading!
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#]*)#([^)]+)/g)].map(([, file, slug]) => ({
      from: path,
      to: file ? join(dirname(path), file) : path,
      slug: slug!,
    })),
  );

  expect(links.length).toBeGreaterThan(50);
  expect(links.filter(({ to, slug }) => !slugsOf(to).includes(slug))).toEqual([]);
});

test('every link leads to a file, and the README links every page', () => {
  const links = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => ({
      from: path,
      to: join(dirname(path), target!),
    })),
  );

  expect(links.filter(({ to }) => !existsSync(to))).toEqual([]);
  const fromReadme = links.filter(({ from }) => from === 'README.md').map(({ to }) => to);
  expect(fromReadme).toEqual(expect.arrayContaining(pages.slice(1).map(({ path }) => path)));
});
