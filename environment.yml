# From this folder: conda env create -f environment.yml && conda activate tabletop-lab && tabletop-lab
name: tabletop-lab
channels:
  - conda-forge
  - nodefaults
# The same as in pyproject.toml, and a test keeps them so.
dependencies:
  - python>=3.11
  - anywidget>=0.9.9
  - beautifulsoup4>=4.11
  - bokeh>=3.4,<4
  - charset-normalizer>=3.1
  - click>=8.1
  - cloudpickle>=2.2
  - filelock>=3.12
  - ipykernel>=6.17
  - ipython>=7.34
  - ipywidgets>=7.7
  - jupyter_client>=7.4.4
  - jupyter_server>=2.4
  - jupyterlab>=4.1,<5
  - jupyterlab_server>=2.19
  - loky>=3.4
  - mistune>=3
  - nbclient>=0.7
  - nbformat>=5.7
  - numpy>=1.23.2
  - pandas>=1.5
  - psutil>=5.9.4
  - pyzmq>=24
  - scipy>=1.9.2
  - segno>=1.5.2
  - tomli-w>=1
  - tornado>=6.2
  - tqdm>=4.64
  - traitlets>=5.7
  - pip
  - pip:
      - .
