"""Where a result comes from: a shoe that reads cards, a shoe that deals them, a wheel, or dice."""
