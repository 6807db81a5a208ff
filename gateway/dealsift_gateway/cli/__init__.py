"""The `dealsift` command: one command a file, with slow imports inside the command that needs them."""
