"""JupyterLab as a host: on loopback, offline, and with our notebooks running as they open."""
