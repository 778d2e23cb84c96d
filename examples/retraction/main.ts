// node dist/examples/retraction/main.js. It runs all the agents in one process, against a hub in memory.
import { startTestHub } from 'shared-spine/testing';
import { tellStory } from './story.js';

await using hub = await startTestHub();
await tellStory(hub, console.log);
