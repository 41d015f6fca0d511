"""Object stores: the platform's, which holds file contents and bundles, and each project's for its backups."""

from platform_core.store.client import ObjectMissing, ObjectStore, Stored, StoreUnavailable

__all__ = ["ObjectMissing", "ObjectStore", "StoreUnavailable", "Stored"]
