import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { CommandBus } from '@nestjs/cqrs';
import { z } from 'zod';
import { Join } from '#partners';
import { type Enrolment, issuesOf, JOIN_PATH, refusalWithIssues } from '#protocol';

const requestSchema = z.strictObject({ code: z.string(), proof: z.string() });

/** Outside GraphQL, since a partner has no token yet. */
@Controller()
export class JoinController {
  constructor(private readonly commands: CommandBus) {}

  @Post(JOIN_PATH)
  @HttpCode(200)
  join(@Body() body: unknown): Promise<Enrolment> {
    const parsed = requestSchema.safeParse(body ?? {});
    if (!parsed.success) throw refusalWithIssues('BAD_REQUEST', 'The request is wrong', issuesOf(parsed.error));
    return this.commands.execute(new Join(parsed.data));
  }
}
