import { type Command, InvalidArgumentError } from 'commander';
import { HUB_PRINCIPAL, nameSchema } from '#protocol';
import { matching, oneOf } from '../../arguments.js';
import { report } from '../../report.js';
import { type Language, LANGUAGES, scaffold } from './scaffold.js';
import { nextSteps, type Step } from './steps.js';

/** Leaves room for the longest name that is made from it, that of the contract `<name>.request`. */
const MAX_NAME_LENGTH = 56;

interface Flags {
  language: Language;
  team?: string;
}

export function init(program: Command): void {
  program
    .command('init')
    .summary('start a new agent')
    .description(
      'Makes a folder with a working agent: keys, contracts, a manifest, a handler and a test. It needs no hub.',
    )
    .argument('<name>', "the agent's name, and the folder's", agentName)
    .option('--language <language>', LANGUAGES.join(' or '), oneOf(LANGUAGES), 'typescript')
    .option('--team <team>', "the team that answers for it (default: the agent's name)", matching(nameSchema))
    .action(run);
}

function agentName(text: string): string {
  const name = matching(nameSchema)(text);
  if (name.length > MAX_NAME_LENGTH)
    throw new InvalidArgumentError(`It must be at most ${MAX_NAME_LENGTH} characters.`);
  if (name.toLowerCase().split('.')[0] === HUB_PRINCIPAL) throw new InvalidArgumentError("That name is the hub's own.");
  return name;
}

function run(name: string, { language, team = name }: Flags, command: Command): void {
  const project = { name, team, language };
  const files = scaffold(project);
  report(command, { folder: name, files, steps: nextSteps(project) }, describe);
}

function describe({ folder, files, steps }: { folder: string; files: string[]; steps: Step[] }): string[] {
  return [
    `Made ${folder}/ with ${files.join(', ')}.`,
    `Run each of these in ${folder}/.`,
    ...steps.flatMap(({ what, commands }, index) => [
      '',
      `${index + 1}. ${what}`,
      ...commands.map((line) => `   ${line}`),
    ]),
  ];
}
