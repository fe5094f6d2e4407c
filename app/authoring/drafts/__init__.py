"""Problems that are being written in the browser.

A draft is a tree of files, which the package reader reads as it would an upload. A form's field is a view of
a file, or of one key in a YAML file, so whatever has no field passes through untouched.
"""
