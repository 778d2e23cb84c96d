// Stands where a search engine and a language model would, so that the example needs no key. A word is a token.
export const SHELVES: Record<string, { topic: string; source: string; text: string }[]> = {
  papers: [
    { topic: 'tides', source: 'papers/1', text: 'The moon moves the sea. Its pull is stronger on the near side.' },
    {
      topic: 'bees',
      source: 'papers/2',
      text:
        'Bees dance. The angle of the dance gives the direction of the flowers, measured from the sun, and its length ' +
        'gives their distance. Other workers follow the dancer in the dark of the hive, and then fly out to find the ' +
        'place that she has described to them.',
    },
  ],
  news: [{ topic: 'tides', source: 'news/1', text: 'The harbour is closed. A spring tide is due tonight.' }],
};

const GERMAN: Record<string, string> = {
  'The moon moves the sea.': 'Der Mond bewegt das Meer.',
  'The harbour is closed.': 'Der Hafen ist geschlossen.',
  'Bees dance.': 'Bienen tanzen.',
};

const sentencesOf = (text: string): string[] => text.split(/(?<=\.) /);

export function tokensIn(...texts: string[]): number {
  return texts.join(' ').split(' ').length;
}

export function summarise(texts: string[]): { text: string; tokens: number } {
  const text = texts.map((whole) => sentencesOf(whole)[0]).join(' ');
  return { text, tokens: tokensIn(...texts, text) };
}

export function toGerman(english: string): { text: string; tokens: number } {
  const text = sentencesOf(english)
    .map((sentence) => GERMAN[sentence] ?? sentence)
    .join(' ');
  return { text, tokens: tokensIn(english, text) };
}
