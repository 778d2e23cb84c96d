import { describePlace, type Place } from '../documents/index.js';
import { ItemisedRefusal } from '../failure.js';

export interface Fault extends Place {
  message: string;
}

/** MANIFEST_INVALID, with each issue at its place in the files. */
export class ManifestRefusal extends ItemisedRefusal {
  constructor(faults: readonly Fault[]) {
    const lines = faults.map((fault) => `${describePlace(fault)}: ${fault.message}`);
    super('MANIFEST_INVALID', 'Nothing was applied, because the manifest is wrong.', { issues: faults }, lines);
  }
}
