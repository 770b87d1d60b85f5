"""The families of model, one file each."""
