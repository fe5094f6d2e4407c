"""A teacher's long work on problems: uploads, imports of collections, and the jobs that carry them out."""
