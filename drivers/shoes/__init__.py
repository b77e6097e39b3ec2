"""Card shoes: a pure codec for each protocol, and one thin port for them all."""
