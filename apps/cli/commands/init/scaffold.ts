import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { causeOf } from '#protocol';
import { writeNewKey } from '../../new-keys.js';

export const LANGUAGES = ['typescript', 'python'] as const;
export type Language = (typeof LANGUAGES)[number];

export interface Project {
  name: string;
  team: string;
  language: Language;
}

const PACKAGE = dirname(createRequire(import.meta.url).resolve('shared-spine/package.json'));

/** It is no template, since npm leaves a .gitignore out of a package. */
const IGNORED: Record<Language, string[]> = {
  typescript: ['node_modules/'],
  python: ['.venv/', '__pycache__/'],
};

export function callerOf(name: string): string {
  return `${name}-caller`;
}

export function keyFileOf(agent: string): string {
  return `keys/${agent}.key.json`;
}

/** Returns the files that it wrote in the project's folder. If any of them is there already, it writes none. */
export function scaffold(project: Project): string[] {
  const { name: folder } = project;
  const texts = textsOf(project);
  const agents = [project.name, callerOf(project.name)];
  const files = [...texts.keys(), ...agents.map(keyFileOf)];
  if (existsSync(folder) && !lstatSync(realpathSync(folder)).isDirectory())
    throw new Error(`${folder} is a file, so it cannot be the agent's folder. Move it, or choose another name.`);
  const taken = files.filter((file) => lstatSync(join(folder, file), { throwIfNoEntry: false }));
  if (taken.length > 0)
    throw new Error(`Nothing was written, since ${folder}/ already has ${taken.join(', ')}. Choose another name.`);

  try {
    mkdirSync(folder, { recursive: true });
    for (const [file, text] of texts) writeFileSync(join(folder, file), text, { flag: 'wx' });
  } catch (error) {
    throw new Error(`Cannot write in ${folder}/: ${causeOf(error)}.`, { cause: error });
  }
  // Last, so that no key is ever there without the .gitignore.
  for (const agent of agents) writeNewKey(join(folder, keyFileOf(agent)), agent);
  return files;
}

function textsOf({ name, team, language }: Project): Map<string, string> {
  // With a dot first, or pip would look for a package of that name.
  const sdk = `./${relative(name, join(PACKAGE, 'libs/sdk-python')).replaceAll(sep, '/')}`.replace('./../', '../');
  const values: Record<string, string> = { 'my-agent': name, 'my-team': team, 'path-to-sdk': sdk };
  const templates = join(PACKAGE, 'templates', language);
  const texts = readdirSync(templates, { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name: file }): [string, string] => [
      file,
      readFileSync(join(templates, file), 'utf8').replaceAll(
        /my-agent|my-team|path-to-sdk/g,
        (word) => values[word] ?? word,
      ),
    ]);
  const ignored = [
    '# Private keys, and a local hub with its own.',
    '*.key.json',
    '.spine/',
    '',
    ...IGNORED[language],
    '',
  ];
  return new Map([...texts, ['.gitignore', ignored.join('\n')]]);
}
