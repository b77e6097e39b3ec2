"""The real daemon in real time, on simulated devices, with a simulated dealer and players."""
