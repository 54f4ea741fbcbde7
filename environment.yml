# From this folder: conda env create -f environment.yml && conda activate tabletop-lab && tabletop-lab
name: tabletop-lab
channels:
  - conda-forge
  - nodefaults
# The same as in pyproject.toml, and a test keeps them so.
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - beautifulsoup4>=4.12
  - bokeh>=3.9,<4
  - cloudpickle>=3
  - ipykernel>=7
  - ipywidgets>=8.1
  - jupyter_server>=2.21
  - loky>=3.5
  - nbclient>=0.11
  - nbconvert>=7.16
  - nbformat>=5.10
  - numpy>=1.26
  - pandas>=2.2
  - psutil>=5.9
  - scipy>=1.11
  - segno>=1.6
  - tomli-w>=1
  - tornado>=6.4
  - tqdm>=4.66
  - voila>=0.5.8,<0.6
  - pip
  - pip:
      # Not every mirror of conda-forge has this version yet.
      - jupyterlab>=4.7,<5
      - .
