import { Console } from 'node:console';
import { resolve } from 'node:path';
import { causeOf } from '#protocol';
import { isDeclaration, manifestOf, whileCollecting } from '#sdk';
import { type Document, DocumentError, isMapping } from '../documents/index.js';
import { EXIT } from '../failure.js';
import { printError } from '../output.js';
import { SECTIONS } from './members.js';

export function isModule(file: string): boolean {
  return /\.[cm]?[jt]s$/i.test(file);
}

/** Runs a module, and returns the contracts and agents that it exports, and any whole manifest that it does. */
export async function readModule(file: string): Promise<Document[]> {
  const exported = Object.values(await importModule(file));
  // One level down too, for `export default [a, b]` and `export const agents = { a, b }`.
  const members = exported.flatMap((value) => (typeof value === 'object' && value ? Object.values(value) : []));
  const declarations = [...new Set([...exported, ...members.flat()])].filter(isDeclaration);
  const manifests = [...(declarations.length > 0 ? [manifestOf(...declarations)] : []), ...exported.filter(isManifest)];
  if (manifests.length === 0) {
    throw new DocumentError({ file }, 'it exports no contract or agent. Put `export` before each declaration');
  }
  return manifests.map((value) => ({ value, placeOf: () => ({ file }) }));
}

async function importModule(file: string): Promise<object> {
  const { createJiti } = await import('jiti');
  const jiti = createJiti(import.meta.url, { fsCache: false, moduleCache: false, interopDefault: false });
  // Standard output is for the command's result, which a script may be parsing.
  const original = globalThis.console;
  globalThis.console = new Console(process.stderr);
  // A script that ends in `process.exit(0)` would otherwise pass for a manifest that was applied.
  const onExit = (): void => {
    printError([`${file} ended the process as it loaded, so nothing was applied.`]);
    process.exitCode = EXIT.refused;
  };
  process.once('exit', onExit);
  try {
    return await whileCollecting(() => jiti.import<object>(resolve(file)));
  } catch (error) {
    const [cause = ''] = causeOf(error).split('\nRequire stack:');
    throw new DocumentError({ file }, `it failed to load: ${cause.replace(/\s+/g, ' ').replace(/[. ]+$/, '')}`);
  } finally {
    process.off('exit', onExit);
    globalThis.console = original;
  }
}

function isManifest(value: unknown): boolean {
  if (!isMapping(value) || isDeclaration(value)) return false;
  const entries = SECTIONS.flatMap((section) => (Array.isArray(value[section]) ? (value[section] as unknown[]) : []));
  return entries.length > 0 && !entries.some(isDeclaration);
}
