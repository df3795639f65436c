"""What every reader takes and yields, how much of it citu accepts, and which files it passes over."""
