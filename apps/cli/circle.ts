// Some agents, by name or by team, as they are typed and shown: `scorer,team:risk`.
import { nameSchema } from '#protocol';
import { matching } from './arguments.js';

const TEAM = 'team:';

export interface Circle {
  agents: string[];
  teams: string[];
}

/** For an option that may be repeated. `earlier` is false after the option's negation. */
export function circleOf(text: string, earlier?: Circle | false): Circle {
  const circle: Circle = earlier ? structuredClone(earlier) : { agents: [], teams: [] };
  for (const member of text.split(',').map((item) => item.trim())) {
    if (member.startsWith(TEAM)) circle.teams.push(matching(nameSchema)(member.slice(TEAM.length)));
    else circle.agents.push(matching(nameSchema)(member));
  }
  return circle;
}

export function describeCircle({ agents, teams }: Circle): string {
  return [...agents, ...teams.map((team) => TEAM + team)].join(', ') || 'nobody';
}
