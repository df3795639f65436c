from .writing import FORMATS, Report, export

__all__ = ["FORMATS", "Report", "export"]
