import { readFileSync } from 'node:fs';
import type { KeyFile, Members, Message } from './raw-wire.js';

interface Jwt {
  header: Members;
  claims: Members;
  token: string;
}

interface Refused {
  why: string;
  code: string;
}

export const vectors: {
  key: KeyFile;
  thumbprintInput: string;
  assertion: Jwt;
  message: Message & { bodyHex: string; digest: string; headerHash: string };
  seal: Jwt & { claims: { aud: string; iat: number }; acceptedAtS: number[] };
  acceptedMessages: ({ why: string } & Message)[];
  refusedMessages: (Refused & Message)[];
  refusedSeals: (Refused & { seal: string; admittedAtS: number })[];
  gateway: { hubKey: KeyFile; seal: Jwt; refusedSeals: (Refused & { seal: string })[] };
} = JSON.parse(readFileSync(new URL('../../docs/protocol-vectors.json', import.meta.url), 'utf8'));
