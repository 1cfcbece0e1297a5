"""Running Muster: the command line, the config, the first start and the check."""
