from agent import worker

# It finds the hub in SPINE_URL and its key in SPINE_KEY. Ctrl-C lets it finish what it has begun.
worker.run()
