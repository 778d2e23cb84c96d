import { Controller, Get } from '@nestjs/common';
import { SpineError } from '#protocol';
import { Upkeep } from './upkeep.js';

@Controller()
export class HealthController {
  constructor(private readonly upkeep: Upkeep) {}

  /** Only that the process answers. A restart would not bring a database back, so that is left to `readyz`. */
  @Get('healthz')
  alive(): { status: string } {
    return { status: 'alive' };
  }

  /** Answers from the last poll, so that a flood of probes costs the database nothing. */
  @Get('readyz')
  ready(): { status: string } {
    if (!this.upkeep.ready) throw new SpineError('UNAVAILABLE', 'The hub is stopping, or cannot reach its database.');
    return { status: 'ready' };
  }
}
