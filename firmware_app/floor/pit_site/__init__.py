"""The pit as web pages. They are written on the server, from the views that reporting tools use."""
