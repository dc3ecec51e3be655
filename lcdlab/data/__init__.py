"""The LCD world, real populations, data sets drawn from them, and a model's true error."""

from lcdlab.data.dataset import Dataset
from lcdlab.data.population import Population
from lcdlab.data.shipped import load_table
from lcdlab.data.true_scores import true_score
from lcdlab.data.truth import true_error
from lcdlab.data.world import LCD

__all__ = ["LCD", "Dataset", "Population", "load_table", "true_error", "true_score"]
