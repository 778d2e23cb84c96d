const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

/**
 * Aborts on SIGINT or SIGTERM. Later signals change nothing: under npm, one Ctrl-C arrives twice, from the terminal
 * and from npm itself.
 */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const signal of SIGNALS) process.on(signal, () => controller.abort());
  return controller.signal;
}
