"""One member at a time: its state, its requests, its log and its terminal."""
