"""Training and evaluating models on labelled pages. Needs the `train` extra."""
