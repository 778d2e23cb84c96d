import type { Command } from 'commander';
import { closestMatch } from 'leven';
import { WrongCall } from './failure.js';

/** Commander hands any word that it does not know to the default subcommand, which would blame its own arguments. */
export function requireKnownSubcommand(group: Command): void {
  const [word] = group.args;
  const names = group.commands.map((command) => command.name());
  if (word === undefined || word.startsWith('-') || names.includes(word)) return;
  const nearest = closestMatch(word, names, { maxDistance: 3 });
  const advice = nearest ? `Did you mean ${nearest}?` : `There are ${names.join(', ')}.`;
  throw new WrongCall(`Unknown command '${group.name()} ${word}' (${advice})`);
}
