import { expect, test } from 'vitest';
import { z } from 'zod';
import { defineEvent, timeSchema } from './event.js';
import { Model } from './model.js';
import { Registry } from './registry.js';
import { Rehearsal } from './rehearsal.js';

test('an event that a rebuild could not read is refused, and is not rehearsed', () => {
  const dated = defineEvent({ type: 'dated', meaning: '', schema: z.strictObject({ at: timeSchema }) });
  const rehearsal = new Rehearsal(new Model([{ events: [dated] }]), new Registry('main', 0));

  expect(() => rehearsal.append(dated, { at: '+010000-01-01T00:00:00.000Z' })).toThrow(/dated event: \/at/);
  expect(rehearsal.append(dated, { at: '9999-01-01T00:00:00.000Z' })).toBe(1);
});
