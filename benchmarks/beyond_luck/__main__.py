"""Run the audit, and rewrite docs/beyond-luck.csv and the tables of docs/beyond-luck.md.

python -m benchmarks.beyond_luck. It takes about 40 minutes of one core.
"""

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from benchmarks.beyond_luck import grouped, in_time, judged, page

N_TRIALS = 1000

if __name__ == "__main__":
    jobs = (
        delayed(setting.measure)(N_TRIALS, np.random.default_rng([part, number]))
        for part, module in enumerate((in_time, judged, grouped))
        for number, setting in enumerate(module.settings())
    )
    page.write(pd.concat(Parallel(n_jobs=-1, verbose=5)(jobs)))
