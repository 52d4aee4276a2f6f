# conda env create -f environment.yml && conda activate halfspaces && lecture-lib lab
name: halfspaces
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.15
  - numpy>=2.0
  - scipy>=1.13
  - cvxpy>=1.6
  - matplotlib-base>=3.9
  - ipywidgets>=8.1
  - anywidget>=0.9.18
  - jupyterlab>=4.2
  - pandas>=2.2.2
  - scikit-learn>=1.6
  - joblib>=1.4
  - threadpoolctl
  - tqdm
  - pytest
  - nbval
  - hypothesis
  - pip
  - pip:
      - jupyterlab-deck>=0.2
      - --editable .
