import { worker } from './agent.mjs';

// It finds the hub in SPINE_URL and its key in SPINE_KEY. Ctrl-C lets it finish what it has begun.
await worker.run();
