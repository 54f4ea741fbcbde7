"""The `tabletop-lab` command: JupyterLab, set up so that a notebook opens ready to play."""
