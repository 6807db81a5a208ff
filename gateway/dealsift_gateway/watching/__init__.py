"""What REST, GraphQL and the command line share about watches."""
