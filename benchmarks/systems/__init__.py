"""One short adapter for each system. They run in the peers' environment, so only ours imports jrcnorm."""
