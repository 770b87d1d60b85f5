"""Tables, the file reader, simulated worlds and the built-in sets."""
