// A worker's process. It works until SIGTERM.
import { recordTo } from '../history.js';
import { consumers } from './agents.js';
import { optionsFor, readBriefing } from './briefing.js';

const briefing = readBriefing();
const agents = consumers(recordTo(briefing.history));

process.once('SIGTERM', () => void Promise.all(agents.map((agent) => agent.stop())));
await Promise.all(agents.map((agent) => agent.start(optionsFor(agent.name, briefing))));
console.log('ready');
