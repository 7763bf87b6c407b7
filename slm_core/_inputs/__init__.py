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
    with_whole_integers,
)
from slm_core._inputs.labels import (
    as_classes,
    as_labels,
    as_target,
    check_spellings,
    comparable,
    encode_classes,
    in_one_unit,
    label_list,
    listed,
    rows_of_each,
    warn_if_continuous,
)
from slm_core._inputs.one_variable import as_curve_inputs, values_of
from slm_core._inputs.options import Seed, as_rng, check_choice, check_int, check_real
from slm_core._inputs.tables import (
    categorical_columns,
    column_names,
    column_of,
    columns_of,
    count_rows,
    is_missing,
    is_sparse,
    renumbered,
    table_like,
    take_rows,
)
