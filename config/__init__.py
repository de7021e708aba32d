"""Settings, commands and processes. Every way of starting imports this package first."""

import atexit
import gc

# By default the collector runs after 700 new objects: hundreds of times while the modules load, and then
# every few requests, each time scanning the objects of all waiting requests.
gc.set_threshold(10_000)
# Python's last collection would scan every loaded module, only to free memory that the exit frees anyway.
atexit.register(gc.freeze)
