"""Extract phrases by the default method: survey the candidates, weigh their evidence, rank and choose."""
