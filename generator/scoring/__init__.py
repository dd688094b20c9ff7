"""The terms of the score, each in its own file. `term` has their protocol. All costs are in nats."""
