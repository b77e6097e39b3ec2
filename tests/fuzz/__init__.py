"""Every parser of ours as a target: samples to mutate, and a function that asserts what must hold for any bytes."""
