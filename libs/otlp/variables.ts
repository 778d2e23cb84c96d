// The standard variables that OpenTelemetry's exporter and provider leave to their caller.
type Environment = Readonly<Record<string, string | undefined>>;

/** OpenTelemetry's default is to export to localhost. Here nothing is sent unless somebody has asked for it. */
export function asksForTraces(environment: Environment): boolean {
  if (environment.OTEL_SDK_DISABLED?.trim().toLowerCase() === 'true') return false;
  const exporters = exportersIn(environment);
  return exporters ? !exporters.includes('none') : otlpSetting(environment, 'ENDPOINT') !== undefined;
}

/** No value is repeated, since an address may hold a password. */
export function faultIn(environment: Environment): string | undefined {
  if (exportersIn(environment)?.includes('otlp') === false) return 'OTEL_TRACES_EXPORTER must be otlp or none';
  const protocol = otlpSetting(environment, 'PROTOCOL');
  if (protocol && protocol.value !== 'http/protobuf') return `${protocol.name} must be http/protobuf`;
  // The exporter would fall back to localhost in silence.
  const endpoint = otlpSetting(environment, 'ENDPOINT');
  if (endpoint && !(/^https?:\/\//i.test(endpoint.value) && URL.canParse(endpoint.value)))
    return `${endpoint.name} must be an http or https URL`;
  return undefined;
}

function exportersIn(environment: Environment): string[] | undefined {
  return environment.OTEL_TRACES_EXPORTER?.toLowerCase().match(/[^\s,]+/g) ?? undefined;
}

/** The variable for traces goes before the one for all signals. */
function otlpSetting(environment: Environment, what: string): { name: string; value: string } | undefined {
  return [`OTEL_EXPORTER_OTLP_TRACES_${what}`, `OTEL_EXPORTER_OTLP_${what}`]
    .map((name) => ({ name, value: environment[name]?.trim() ?? '' }))
    .find(({ value }) => value !== '');
}
