# From this folder: conda env create -f environment.yml && conda activate tabletop-lab && tabletop-lab
name: tabletop-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  # pyproject.toml is the one list of packages and versions.
  - pip:
      - --editable .[test]
