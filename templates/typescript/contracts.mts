// What crosses between agents. Both sides import this file.
import { contract } from 'shared-spine/sdk';
import { z } from 'zod';

export const Reply = contract('my-agent.reply', 1, {
  owner: 'my-team',
  schema: z.object({ words: z.int() }),
});

export const Request = contract('my-agent.request', 1, {
  owner: 'my-team',
  schema: z.object({ text: z.string(), minLength: z.int().min(1).default(1) }),
  reply: Reply,
});
