"""The commands. Each imports the library only when it runs, so that `--help` need not wait for NumPy."""
