"""The one declaration of each device: its keys in the table file, what it takes up, and how its driver is made."""
