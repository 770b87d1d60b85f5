"""Controls, made from the declarations of a demo's settings."""
