"""The service console, on a serial line and on a local socket."""
