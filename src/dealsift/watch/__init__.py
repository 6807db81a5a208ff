"""Price watches."""
