import type { Command } from 'commander';
import { closestMatch } from 'leven';
import { WrongCall } from '../../failure.js';
import { discard } from './discard.js';
import { list } from './list.js';
import { redrive } from './redrive.js';

export function deadLetters(program: Command): void {
  const group = program
    .command('dead-letters')
    .summary('list, redrive and discard dead letters')
    .description(
      'Handles the deliveries that have failed for good, and wait for a person. For filters, see list --help.',
    )
    .hook('preSubcommand', requireKnownSubcommand);
  for (const register of [list, redrive, discard]) register(group);
}

/** Commander hands any word that it does not know to the default subcommand, which would blame its own arguments. */
function requireKnownSubcommand({ args: [word], commands }: Command): void {
  const names = commands.map((command) => command.name());
  if (word === undefined || word.startsWith('-') || names.includes(word)) return;
  const nearest = closestMatch(word, names, { maxDistance: 3 });
  const advice = nearest ? `Did you mean ${nearest}?` : `There are ${names.join(', ')}.`;
  throw new WrongCall(`Unknown command 'dead-letters ${word}' (${advice})`);
}
