NUMBER_GROUPING = (3, 2, 0)  # Django has none for Hindi. This gives 12,34,567, as browsers do.
