"""One module for each kind of job, named after it, with `run(job, progress) -> Output`."""
