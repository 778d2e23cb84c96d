"""The wire format. Nothing here does I/O."""
