"""The hardware-abstraction layer, and a driver for each real device."""
