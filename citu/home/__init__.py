"""The user's projects on this computer, as the home screen lists them: `citu.Home`."""

from citu.home.projects import Home, Listed

__all__ = ["Home", "Listed"]
