"""Running the app under uvicorn: the socket, its connections and the worker processes."""
