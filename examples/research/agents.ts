import { agent, Decline } from 'shared-spine/sdk';
import { Brief, Notice, Search, Summarise, Translate } from './contracts.js';
import { SHELVES, summarise, toGerman, tokensIn } from './model.js';

/** Below this, a translation would overshoot the budget. */
const TOKENS_TO_TRANSLATE = 20;

export const desk = agent('desk', { team: 'research', sends: [Brief] });

export const lead = agent('lead', {
  team: 'research',
  sends: [Search, Summarise, Translate, Notice],
  startsRuns: false,
});

lead.on(Brief, async ({ topic, language }, ctx) => {
  const { replies, missing } = await ctx.join(
    'search',
    { papers: [Search, { topic }, { to: 'papers' }], news: [Search, { topic }, { to: 'news' }] },
    { deadline: '1m' },
  );
  const findings = Object.values(replies).flatMap((reply) => reply.findings);
  const gaps = Object.entries(missing).map(([branch, error]) => `${branch}: ${error.reason}`);
  if (findings.length === 0) throw new Decline(`Nothing was found on ${topic}.`);
  await ctx.progress(`Sources found: ${findings.length}`);

  const summary = await ctx.request('summarise', Summarise, { findings }, { objective: `Explain ${topic} briefly` });

  const left = await ctx.budget();
  const isTranslated = language !== 'en' && left.tokens >= TOKENS_TO_TRANSLATE;
  const { text } = isTranslated ? await ctx.request('translate', Translate, { text: summary.text, language }) : summary;

  // A run with nothing left takes only replies, and would refuse the whole ack for this.
  if ((await ctx.budget()).tokens > 0) ctx.emit(Notice, { text: `The report on ${topic} is ready.` });
  return { text, language: isTranslated ? language : 'en', sources: summary.sources, gaps };
});

export const searchers = Object.entries(SHELVES).map(([name, shelf]) =>
  agent(name, { team: 'library' }).on(Search, async ({ topic }, ctx) => {
    const findings = shelf.filter((entry) => entry.topic === topic).map(({ source, text }) => ({ source, text }));
    if (findings.length === 0) throw new Decline(`There is nothing on ${topic}.`);
    await ctx.usage({ tokens: tokensIn(topic), sources: findings.map(({ source }) => source) });
    return { findings };
  }),
);

export const writer = agent('writer', { team: 'writing' });

writer.on(Summarise, async ({ findings }, ctx) => {
  const { text, tokens } = summarise(findings.map((finding) => finding.text));
  await ctx.usage({ tokens });
  return { text, sources: findings.map(({ source }) => source) };
});

export const translator = agent('translator', { team: 'writing' }).on(Translate, async (request, ctx) => {
  if (request.language !== 'de') throw new Decline('I know only German.');
  const { text, tokens } = toGerman(request.text);
  await ctx.usage({ tokens });
  return { text };
});

export const notifier = agent('notifier', { team: 'research' }).on(Notice, ({ text }) =>
  console.log(`notice: ${text}`),
);
