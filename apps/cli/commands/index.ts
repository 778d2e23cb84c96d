import type { Command } from 'commander';
import { apply } from './apply.js';
import { keys } from './keys/index.js';
import { rebuild } from './rebuild.js';
import { serve } from './serve.js';

/** Each adds one command to the program. Help lists them in this order. */
export const COMMANDS: readonly ((program: Command) => void)[] = [serve, apply, keys, rebuild];
