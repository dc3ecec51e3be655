# Binder reads only the copy in binder/, and a test keeps the two the same.
name: lcdlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  # An exact version, because repo2docker takes a range for no version at all.
  - python=3.12
  - pip
  - anywidget>=0.11
  - ipykernel>=7.4
  - ipython>=8.12
  - ipywidgets>=8.1
  - jinja2>=3.1
  - joblib>=1.4
  - jupyterlab>=4.6
  - jupytext>=1.16
  - latex2mathml>=3.77
  - markdown-it-py>=4
  - matplotlib-base>=3.9
  - mdit-py-plugins>=0.5
  - narwhals>=2.0
  - nbformat>=5.9
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=2.2.2
  - pillow>=10.1
  - scikit-learn>=1.6
  - scipy>=1.15
  - tqdm>=4.66
  - voila>=0.5
  # Not on conda-forge, or only for some versions of Python.
  - pip:
      - backports.zstd>=1.0; python_version < '3.14'
      - ziamath>=0.13
