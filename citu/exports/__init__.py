"""Write a project's documents and map to a file."""

from citu.exports.writing import FORMATS, Report, export

__all__ = ["FORMATS", "Report", "export"]
