// The graph of agents, folded by team.

export interface Seam {
  sender: string;
  /** Null for messages that had no reader, and for tasks that nobody held. */
  reader: string | null;
  contract: string;
}

export interface Counts {
  messages: number;
  deadLetters: number;
  retried: number;
}

export type TeamTraffic = Counts & { failureRate: number | null };

export interface TeamPair {
  senderTeam: string;
  readerTeam: string | null;
  contracts: string[];
  unused: Seam[];
  traffic: TeamTraffic;
}

export type UnownedSeam = Seam & { owner: string; reason: 'ABANDONED' | 'UNATTENDED' };

export interface TeamGraph {
  pairs: TeamPair[];
  inside: TeamTraffic;
  across: TeamTraffic;
  unowned: UnownedSeam[];
}

export interface Organisation {
  teamOf(agent: string): string;
  ownerOf(contract: string): string;
  hasAgents(team: string): boolean;
  /** Whether an operator or a group is assigned to the team by name. */
  hasPeople(team: string): boolean;
}

const NONE: Counts = { messages: 0, deadLetters: 0, retried: 0 };

export function foldByTeam(
  used: readonly (Seam & Counts)[],
  declared: readonly Seam[],
  organisation: Organisation,
): TeamGraph {
  const all = [...declared.map((seam) => ({ ...seam, ...NONE })), ...used];
  const seams = inOrder(new Map(all.map((seam) => [[seam.sender, seam.reader, seam.contract].join(' '), seam])));

  const groups = new Map<string, Pick<TeamPair, 'senderTeam' | 'readerTeam'> & { own: typeof seams }>();
  for (const seam of seams) {
    const senderTeam = organisation.teamOf(seam.sender);
    const readerTeam = seam.reader === null ? null : organisation.teamOf(seam.reader);
    const key = [senderTeam, readerTeam].join(' ');
    const group = groups.get(key) ?? { senderTeam, readerTeam, own: [] };
    group.own.push(seam);
    groups.set(key, group);
  }
  const pairs = inOrder(groups).map(({ own, ...teams }) => ({
    ...teams,
    contracts: [...new Set(own.flatMap(({ messages, contract }) => (messages > 0 ? contract : [])))].sort(),
    unused: own.filter(({ messages }) => messages === 0),
    traffic: sumOf(own),
  }));

  const delivered = pairs.filter(({ readerTeam }) => readerTeam !== null);
  return {
    pairs,
    inside: sumOf(delivered.flatMap((pair) => (pair.senderTeam === pair.readerTeam ? pair.traffic : []))),
    across: sumOf(delivered.flatMap((pair) => (pair.senderTeam === pair.readerTeam ? [] : pair.traffic))),
    unowned: seams.flatMap((seam): UnownedSeam[] => {
      const owner = organisation.ownerOf(seam.contract);
      if (organisation.hasPeople(owner)) return [];
      return [{ ...seam, owner, reason: organisation.hasAgents(owner) ? 'UNATTENDED' : 'ABANDONED' }];
    }),
  };
}

function sumOf(parts: readonly Counts[]): TeamTraffic {
  const sum = (count: keyof Counts): number => parts.reduce((total, part) => total + part[count], 0);
  const [messages, deadLetters, retried] = [sum('messages'), sum('deadLetters'), sum('retried')];
  return { messages, deadLetters, retried, failureRate: messages > 0 ? (deadLetters + retried) / messages : null };
}

function inOrder<Value>(byKey: ReadonlyMap<string, Value>): Value[] {
  return [...byKey].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, value]) => value);
}
