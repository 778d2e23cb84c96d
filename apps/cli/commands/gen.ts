import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { type ContractSchema, providerWarnings, toJsonSchema, toPydantic, toTypeScript } from '#gen';
import { causeOf, contractRef, nameSchema, printable } from '#protocol';
import { each, existingPath, matching, nameOrVersion, nonEmpty, oneOf } from '../arguments.js';
import { chooseContracts, hubSource, manifestSource } from '../contract-source.js';
import { WrongCall } from '../failure.js';
import { hubClient } from '../hub-client.js';
import { loadManifest } from '../manifest/index.js';
import { printError } from '../output.js';
import { report, wantsJson } from '../report.js';
import { count } from '../wording.js';

const TARGETS = ['typescript', 'pydantic', 'json-schema'] as const;
type Target = (typeof TARGETS)[number];

interface Options {
  agent?: string;
  from?: string[];
  out?: string;
  check?: true;
}

export function gen(program: Command): void {
  program
    .command('gen')
    .summary('generate types, models or a JSON Schema from contracts')
    .description('Writes TypeScript types, pydantic 2 models, or one JSON Schema for the structured output of a model.')
    .argument('<target>', TARGETS.join(', '), oneOf(TARGETS))
    .argument('[contract...]', 'name or name@version (default: every version that is not retired)', each(nameOrVersion))
    .option('--agent <name>', 'the contracts that this agent sends or reads', matching(nameSchema))
    .option('--from <manifest...>', 'read manifests instead of a hub', each(existingPath))
    .option('--out <file>', 'write to this file instead of printing', nonEmpty)
    .option('--check', 'write nothing, and exit 1 if the file in --out is stale')
    .action(run);
}

async function run(target: Target, selectors: string[], options: Options, command: Command): Promise<void> {
  const { agent, from, out, check } = options;
  if (check && !out) throw new WrongCall('--check needs --out, the file to compare with.');
  const loaded = from && (await loadManifest(from));
  const source = loaded ? manifestSource(loaded.manifest) : hubSource(hubClient(command));
  const chosen = await chooseContracts(source, selectors, agent);
  const { text, warnings: own } = generate(target, chosen);
  const result = { contracts: chosen.map(contractRef), warnings: [...(loaded?.warnings ?? []), ...own] };
  // On the other stream, so that the output can be piped.
  if (!wantsJson(command)) printError(result.warnings.map((warning) => `Warning: ${warning}`));
  if (!out) return report(command, { ...result, text }, () => text.trimEnd().split('\n'));

  const written = !holds(out, text);
  if (written && check) {
    throw new Error(`${out} is ${existsSync(out) ? 'stale' : 'missing'}. Run this again without --check to write it.`);
  }
  if (written) write(out, text);
  report(command, { ...result, file: out, written }, () => [
    written ? `Wrote ${count(chosen.length, 'contract version')} to ${out}.` : `${out} is up to date.`,
  ]);
}

function generate(target: Target, contracts: readonly ContractSchema[]): { text: string; warnings: string[] } {
  if (target === 'typescript') return { text: toTypeScript(contracts), warnings: [] };
  if (target === 'pydantic') return { text: toPydantic(contracts), warnings: [] };
  const [only, another] = contracts;
  if (!only || another) {
    throw new WrongCall(`A JSON Schema is for one version. Name one of ${contracts.map(contractRef).join(', ')}.`);
  }
  const schema = toJsonSchema(only);
  // Escaped as it would be when printed, so that a file is the same through --out and through a pipe.
  const lines = JSON.stringify(schema, undefined, 2).split('\n').map(printable);
  return { text: `${lines.join('\n')}\n`, warnings: providerWarnings(schema) };
}

/** Git may have checked the file out with Windows line ends, which does not make it stale. */
function holds(file: string, text: string): boolean {
  try {
    return existsSync(file) && readFileSync(file, 'utf8').replaceAll('\r\n', '\n') === text;
  } catch (error) {
    throw new Error(`Cannot read ${file}: ${causeOf(error)}.`, { cause: error });
  }
}

function write(file: string, text: string): void {
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text);
  } catch (error) {
    throw new Error(`Cannot write ${file}: ${causeOf(error)}.`, { cause: error });
  }
}
