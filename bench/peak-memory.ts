import { readFile } from 'node:fs/promises';

/** The most resident memory that a running process has had. Null where the system does not tell. */
export async function peakMBOf(pid: number | undefined): Promise<number | null> {
  const kib = /VmHWM:\s*(\d+)/.exec(await readFile(`/proc/${pid}/status`, 'utf8').catch(() => ''))?.[1];
  return kib === undefined ? null : (Number(kib) * 1024) / 1e6;
}
