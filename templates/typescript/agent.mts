import { agent, Decline } from 'shared-spine/sdk';
import { Request } from './contracts.mjs';

export const worker = agent('my-agent', { team: 'my-team' });

// The request has been verified and parsed. What the handler returns is its reply.
worker.on(Request, ({ text, minLength }) => {
  const words = text.match(/\S+/g);
  if (!words) throw new Decline('There is nothing to count.');
  return { words: words.filter((word) => word.length >= minLength).length };
});
