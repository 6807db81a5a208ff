"""What the benchmarks share: their options, their pages, the clocks and the tables that they print."""
