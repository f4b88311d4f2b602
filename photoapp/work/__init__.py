"""Background work: what the jobs are, and the two ways of running them.

`serve` hands them to Celery workers; `scan` and `recluster` run them in the foreground. Both
call the same functions and claim from the same rows, so they can run side by side.
"""
