"""The main price of a detail page: gather amounts, discard by rule, rank the rest."""
