import { describePlace, type Place } from '../documents/index.js';
import { ItemisedRefusal } from '../failure.js';

export interface Fault extends Place {
  message: string;
}

/** MANIFEST_INVALID, with each issue at its place in the files. */
export class ManifestRefusal extends ItemisedRefusal {
  constructor(
    readonly faults: readonly Fault[],
    summary = 'Nothing was applied, because the manifest is wrong.',
  ) {
    const lines = faults.map((fault) => `${describePlace(fault)}: ${fault.message}`);
    super('MANIFEST_INVALID', summary, { issues: faults }, lines);
  }
}
