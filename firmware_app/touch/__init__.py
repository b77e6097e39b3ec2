"""The daemon's side of the dealer's touch screen: what it shows, and what it may ask."""
