import { contract } from 'shared-spine/sdk';
import { z } from 'zod';

const finding = z.object({ source: z.string(), text: z.string() });
const language = z.enum(['en', 'de']);

const Findings = contract('research.findings', 1, {
  owner: 'library',
  schema: z.object({ findings: z.array(finding) }),
});
export const Search = contract('research.search', 1, {
  owner: 'library',
  schema: z.object({ topic: z.string() }),
  reply: Findings,
});

const Summary = contract('research.summary', 1, {
  owner: 'writing',
  schema: z.object({ text: z.string(), sources: z.array(z.string()) }),
});
export const Summarise = contract('research.summarise', 1, {
  owner: 'writing',
  schema: z.object({ findings: z.array(finding) }),
  reply: Summary,
  conditions: { 'cites-all': 'request.findings.all(f, f.source in reply.sources)' },
  deadline: '5m',
});

const Translation = contract('research.translation', 1, { owner: 'writing', schema: z.object({ text: z.string() }) });
export const Translate = contract('research.translate', 1, {
  owner: 'writing',
  schema: z.object({ text: z.string(), language }),
  reply: Translation,
  deadline: '5m',
});

const Report = contract('research.report', 1, {
  owner: 'research',
  schema: z.object({ text: z.string(), language, sources: z.array(z.string()), gaps: z.array(z.string()) }),
});
// A brief starts a run, so its budget covers all that the other agents do about it.
export const Brief = contract('research.brief', 1, {
  owner: 'research',
  schema: z.object({ topic: z.string(), language }),
  reply: Report,
  deadline: '15m',
  budget: { hops: 5, tokens: 60 },
});

export const Notice = contract('research.notice', 1, { owner: 'research', schema: z.object({ text: z.string() }) });
