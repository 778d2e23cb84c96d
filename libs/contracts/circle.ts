import { z } from 'zod';
import type { Agent } from '#identity';
import { nameSchema } from '#protocol';

/** Some agents, by name or by team. */
export const circleSchema = z.strictObject({ agents: z.array(nameSchema), teams: z.array(nameSchema) });
export type Circle = z.infer<typeof circleSchema>;

export function isIn({ agents, teams }: Circle, { name, team }: Pick<Agent, 'name' | 'team'>): boolean {
  return agents.includes(name) || teams.includes(team);
}
