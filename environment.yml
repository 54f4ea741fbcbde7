# From this folder: conda env create -f environment.yml && conda activate tabletop-lab && tabletop-lab
name: tabletop-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.11
  - bokeh>=3.9,<4
  - ipykernel>=7
  - ipywidgets>=8.1
  - jupyter_server>=2.21
  - jupyterlab>=4.7,<5
  - pandas>=2.2
  - pip
  - pip:
      - --editable .[test]
