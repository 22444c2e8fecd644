"""Side-by-side benchmarks. `make bench` runs them against a throw-away cluster."""
