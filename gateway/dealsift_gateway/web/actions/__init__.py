"""What a person can see or do in the web app, one to a file."""
