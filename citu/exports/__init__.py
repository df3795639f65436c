"""Write a project's documents and map to a file."""

from citu.exports.writing import export

__all__ = ["export"]
