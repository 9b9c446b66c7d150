"""Where models and tables lie, and their formats. Nothing here can run code from a file."""
