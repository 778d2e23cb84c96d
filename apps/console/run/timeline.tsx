import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, type ReactNode, useEffect, useMemo, useRef } from 'react';
import { Link } from 'wouter';
import { urlOf, useUrl } from '../shell/url.js';
import { duration, inWords } from '../ui/format.js';
import { Scroller } from '../ui/scroller.js';
import { State } from '../ui/values.js';
import type { History } from './history.js';
import { type Lane, lanesOf, type Phase, type Span } from './lanes.js';
import { type TimeScale, timeScaleOf } from './time-scale.js';

const ROW_PX = 44;
const PHASES: Record<Phase, string> = {
  waiting: 'waiting',
  working: 'working',
  failed: 'failed attempts',
  approval: 'approval',
  held: 'held',
};

export function Timeline({
  history,
  readAtMs,
  selected,
}: {
  history: History;
  readAtMs: number;
  selected: string;
}): ReactNode {
  const { lanes, spans, scale } = useMemo(() => {
    const all = lanesOf(history, readAtMs);
    const parts = all.flatMap((lane) => lane.spans);
    const moments = [...all.map(({ startMs }) => startMs), ...parts.flatMap(({ fromMs, toMs }) => [fromMs, toMs])];
    const busy = parts.filter(({ phase }) => phase === 'working' || phase === 'failed');
    return {
      lanes: all,
      spans: parts,
      scale: timeScaleOf(
        moments,
        busy.map(({ fromMs, toMs }) => [fromMs, toMs]),
      ),
    };
  }, [history, readAtMs]);

  const box = useRef<HTMLDivElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- with React's compiler, which this build does not use
  const rows = useVirtualizer({
    count: lanes.length,
    getScrollElement: () => box.current,
    estimateSize: () => ROW_PX,
    overscan: 8,
  });
  const selectedRow = lanes.findIndex(({ messageId }) => messageId === selected);
  useEffect(() => {
    if (selectedRow >= 0) rows.scrollToIndex(selectedRow);
  }, [rows, selectedRow]);

  return (
    <div>
      <div className="timeline">
        <div className="lane axis">
          <span>{duration(scale.lastedMs)} in all</span>
          <div className="track">
            {scale.folds.map(({ from, to, lastedMs }) => (
              <span key={from} className="fold" style={between(from, to)} title="Idle time, folded away">
                {duration(lastedMs)}
              </span>
            ))}
          </div>
        </div>
        <Scroller label="Timeline" className="lanes" ref={box}>
          <div style={{ height: rows.getTotalSize() }}>
            {rows.getVirtualItems().map(({ index, start }) => {
              const lane = lanes[index];
              return (
                lane && (
                  <Row key={index} lane={lane} scale={scale} top={start} isSelected={lane.messageId === selected} />
                )
              );
            })}
          </div>
        </Scroller>
      </div>
      <ul className="legend" aria-label="Time by phase, over all deliveries">
        {totalsOf(spans).map(([phase, ms]) => (
          <li key={phase}>
            <i className="span" data-phase={phase} /> {PHASES[phase]} {duration(ms)}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Row({
  lane,
  scale,
  top,
  isSelected,
}: {
  lane: Lane;
  scale: TimeScale;
  top: number;
  isSelected: boolean;
}): ReactNode {
  const { messageId, sender, reader, contract, state, startMs, spans } = lane;
  const { reach } = useUrl().params;
  const seam = state ? `${sender} → ${reader ?? 'nobody yet'}` : sender;
  const summary = [
    `${seam} ${contract}`,
    ...(state ? [inWords(state)] : []),
    ...totalsOf(spans).map(([phase, ms]) => `${PHASES[phase]} ${duration(ms)}`),
  ].join(', ');
  return (
    <Link
      className="lane"
      href={urlOf(`/runs/${messageId}`, { reach })}
      style={{ top, height: ROW_PX }}
      title={summary}
      aria-label={summary}
      aria-current={isSelected || undefined}
    >
      <span>
        <strong>{seam}</strong>
        <span className="quiet">
          {state && state !== 'ACKED' && <State of={state} />} {contract}
        </span>
      </span>
      <span className="track">
        {scale.folds.map(({ from, to }) => (
          <i key={from} className="fold" style={between(from, to)} />
        ))}
        {spans.length === 0 && (
          <i className="span" data-phase="waiting" style={between(scale.placeOf(startMs), scale.placeOf(startMs))} />
        )}
        {spans.map(({ phase, fromMs, toMs }) => (
          <i
            key={fromMs}
            className="span"
            data-phase={phase}
            style={between(scale.placeOf(fromMs), scale.placeOf(toMs))}
          />
        ))}
      </span>
    </Link>
  );
}

function between(from: number, to: number): CSSProperties {
  return { left: `${from * 100}%`, width: `${(to - from) * 100}%` };
}

function totalsOf(spans: readonly Span[]): [Phase, number][] {
  return (Object.keys(PHASES) as Phase[])
    .map((phase): [Phase, number] => [
      phase,
      spans.reduce((sum, span) => sum + (span.phase === phase ? span.toMs - span.fromMs : 0), 0),
    ])
    .filter(([, ms]) => ms > 0);
}
