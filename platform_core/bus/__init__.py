"""Redis carries one piece of news: the change log has grown. It holds nothing, so losing it costs only delay."""

from platform_core.bus.announcements import Announcer, Listener

__all__ = ["Announcer", "Listener"]
