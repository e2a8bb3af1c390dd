"""Each module is a group of measurements, with a function `run(bench)`."""
