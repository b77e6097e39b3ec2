"""Scripts: reading one, and acting it out on the virtual clock."""
