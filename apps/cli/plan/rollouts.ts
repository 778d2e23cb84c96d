import type { Break } from '#protocol';
import { listed } from '../wording.js';

export interface Rollout {
  breaks: Break[];
  agents: string[];
  steps: string[];
}

/** Keeps the separators. A dot is one only at the end of a sentence, since names have dots. */
const BETWEEN_WORDS = /([ ,]|\.(?= |$))/;

/** Groups the breaks that one rollout resolves, so that fifty readers of a field are told it once. */
export function rolloutsOf(breaks: readonly Break[]): Rollout[] {
  const groups: [Break, ...Break[]][] = [];
  for (const one of breaks) {
    const group = groups.find(([first]) => shareRollout(first, one));
    if (group) group.push(one);
    else groups.push([one]);
  }
  return groups.map((group) => {
    const [first] = group;
    const agents = [...new Set(group.map(({ agent }) => agent))];
    const other = wordsOf(group.find(({ agent }) => agent !== first.agent) ?? first);
    const steps = wordsOf(first).map((words, step) =>
      words.map((word, index) => (word === other[step]?.[index] ? word : listed(agents))).join(''),
    );
    return { breaks: group, agents, steps };
  });
}

/** Word by word, since replacing a name in the text would go wrong for an agent that is named `reader` or `handler`. */
function shareRollout(a: Break, b: Break): boolean {
  const [ours, theirs] = [wordsOf(a).flat(), wordsOf(b).flat()];
  const isEachReader = (word: string, other: string | undefined): boolean =>
    a.kind === 'SCHEMA' && word === a.agent && other === b.agent;
  return (
    ours.length === theirs.length &&
    ours.every((word, index) => word === theirs[index] || isEachReader(word, theirs[index]))
  );
}

function wordsOf({ rollout }: Break): string[][] {
  return rollout.map((step) => step.split(BETWEEN_WORDS));
}
