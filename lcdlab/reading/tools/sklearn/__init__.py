"""scikit-learn's searches and `cross_validate`, which also record how the data were split."""
