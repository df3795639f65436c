"""Extract phrases as the published methods do: Ong and Chen's, Yang and Li's, and Chien's."""
