"""The object store, which holds file contents and bundles."""

from platform_core.store.client import ObjectMissing, ObjectStore, StoreUnavailable

__all__ = ["ObjectMissing", "ObjectStore", "StoreUnavailable"]
