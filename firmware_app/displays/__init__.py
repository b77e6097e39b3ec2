"""From the public view to colours and text."""
