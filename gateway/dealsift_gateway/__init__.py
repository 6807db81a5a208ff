"""The command line, GraphQL and REST: thin callers of `dealsift`."""
