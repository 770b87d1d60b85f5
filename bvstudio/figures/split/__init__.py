"""The figures of the Decision split tab."""
