/** The normal quantile for 95%. */
const Z = 1.959_963_984_540_054;

export interface TrackRecord {
  agent: string;
  contract: string;
  judged: number;
  verified: number;
  rate: number | null;
  low: number;
  high: number;
}

/** With Wilson's interval, which unlike the plain normal one holds up for few samples and for rates near 0 or 1. */
export function trackRecordOf({
  agent,
  contract,
  verified,
  failed,
}: {
  agent: string;
  contract: string;
  verified: number;
  failed: number;
}): TrackRecord {
  const judged = verified + failed;
  if (judged === 0) return { agent, contract, judged, verified, rate: null, low: 0, high: 1 };
  const centre = (verified + Z ** 2 / 2) / (judged + Z ** 2);
  const margin = (Z / (judged + Z ** 2)) * Math.sqrt((verified * failed) / judged + Z ** 2 / 4);
  return {
    agent,
    contract,
    judged,
    verified,
    rate: verified / judged,
    low: verified === 0 ? 0 : centre - margin,
    high: failed === 0 ? 1 : centre + margin,
  };
}
