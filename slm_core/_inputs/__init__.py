"""Turn what the caller gave into clean arrays and numbers, or say what is wrong with it.

The array functions may return the caller's own array, so nothing may write to their results.
Some messages contain a phrase that scikit-learn's estimator checks look for.
"""

from slm_core._inputs.arrays import (
    Floats,
    Ints,
    Labels,
    as_array,
    as_floats,
    as_matrix,
    as_matrix_or_sparse,
    as_table,
    as_weights,
    check_same_length,
    with_column,
)
from slm_core._inputs.labels import (
    as_classes,
    as_labels,
    as_target,
    encode_classes,
    warn_if_continuous,
)
from slm_core._inputs.one_variable import as_curve_inputs, values_of
from slm_core._inputs.options import Seed, as_rng, check_choice, check_int, check_real
from slm_core._inputs.tables import (
    categorical_columns,
    column_names,
    column_of,
    is_missing,
    is_sparse,
    renumbered,
    table_like,
    take_rows,
)
